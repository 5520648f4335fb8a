"""`stats`."""

from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.infrastructure.application import looking
from rollbook.infrastructure.commands.workspace import Workspace
from rollbook.infrastructure.results import ClassReport, Luck


def run_stats(
    workspace: Workspace,
    who: str | None,
    campaign: bool,
    language: bool,
    output: str | None,
    format: str | None,
    separator: str | None,
    force: bool,
) -> Luck | ClassReport:
    app, access, saves = workspace.app, workspace.access(), (output, format, separator) != (None, None, None)
    if not language:
        if saves:
            raise Refusal(
                tr("Only the class report can be saved. Add --language, as in: stats --language -o class.html")
            )
        return looking.luck(app, access, who, campaign)
    from rollbook.infrastructure.application import classroom

    if not saves:
        return classroom.report(app.sessions, access, who, campaign)
    return classroom.saved(
        app.sessions, access, output, format=format, who=who, campaign=campaign, separator=separator, force=force
    )
