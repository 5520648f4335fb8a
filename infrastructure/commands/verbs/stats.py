"""`stats`."""

from typing import TYPE_CHECKING

import click

from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.infrastructure.commands.declaring import CAMPAIGN, FILE, Declared, flag, optional

if TYPE_CHECKING:
    from rollbook.infrastructure.application.results import Result
    from rollbook.infrastructure.commands.workspace import Workspace


def _run(
    workspace: "Workspace",
    who: str | None,
    campaign: bool,
    language: bool,
    output: str | None,
    format: str | None,
    separator: str | None,
    force: bool,
) -> "Result":
    app, access = workspace.app, workspace.access()
    if (output, format, separator) == (None, None, None):
        return (app.class_report if language else app.luck)(access, who=who, campaign=campaign)
    if not language:
        raise Refusal(tr("Only the class report can be saved. Add --language, as in: stats --language -o class.html"))
    return app.save_class_report(
        access, output, format=format, who=who, campaign=campaign, separator=separator, force=force
    )


command = Declared(
    "stats",
    "Show how the dice and cards have run, or a class's answers.",
    "stats Ana",
    _run,
    optional("who"),
    CAMPAIGN,
    flag("--language", "The class report: each pupil's language questions."),
    click.Option(["-o", "--output"], metavar="FILE", type=FILE, help="Save the class report as .csv or .html."),
    click.Option(
        ["--format"], type=click.Choice(["csv", "html"], case_sensitive=False), help="Default: by the file's ending."
    ),
    click.Option(["--separator"], metavar="MARK", help="For CSV: comma (the default), semicolon, tab or pipe."),
    flag("--force", "Replace the file, whatever it holds."),
)
