"""`export`."""

from typing import TYPE_CHECKING

import click

from rollbook.infrastructure.commands.declaring import CAMPAIGN, FILE, Declared, flag

if TYPE_CHECKING:
    from rollbook.infrastructure.application.results import Result
    from rollbook.infrastructure.commands.workspace import Workspace


def _run(
    workspace: "Workspace",
    output: str | None,
    format: str | None,
    separator: str | None,
    story: bool,
    gm: bool,
    campaign: bool,
    force: bool,
) -> "Result":
    return workspace.app.export(
        workspace.access(),
        output,
        format=format,
        gm=gm,
        campaign=campaign,
        separator=separator,
        force=force,
        story=story,
    )


command = Declared(
    "export",
    "Write the session out, safe for players.",
    "export -o night.html",
    _run,
    click.Option(["-o", "--output"], metavar="FILE", type=FILE, help="Where to. Default: standard output."),
    click.Option(
        ["--format"],
        type=click.Choice(["jsonl", "markdown", "html", "csv"], case_sensitive=False),
        help="Default: by the file's ending.",
    ),
    click.Option(["--separator"], metavar="MARK", help="For CSV: comma (the default), semicolon, tab or pipe."),
    flag("--story", "An abridgement to post, in Markdown (the default) or HTML."),
    flag("--gm", "Include the secrets and the seeds."),
    CAMPAIGN,
    flag("--force", "Replace the file, whatever it holds."),
)
