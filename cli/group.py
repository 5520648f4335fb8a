"""How every command is typed, for click's parser, `--help` and shell completion. No work is done here."""

import keyword
import os
from collections.abc import Callable, Sequence
from importlib import import_module
from typing import TYPE_CHECKING, Any

import click

from rollbook.cli import terminal
from rollbook.cli.reply import Reply
from rollbook.domain.games.shipped import SHIPPED_USAGES, tmp_usages
from rollbook.domain.games.usage import QUESTIONS, SHARED, Usage
from rollbook.domain.messages import short
from rollbook.domain.refusal import Misuse
from rollbook.domain.spelling import fold, suggestion

if TYPE_CHECKING:
    from rollbook.cli.desk import Desk

_IN_EVERY_GAME = {usage.verb: usage for usage in (*SHARED.values(), *QUESTIONS.values())}
SHELL_ONLY = ("play", "serve", "demo")
EXAMPLES = {usage.verb: usage.example for usage in QUESTIONS.values()}


class _Spoken(click.Command):
    """A command whose words the domain reads. click only shows its help."""

    def __init__(self, verb: str, forms: dict[str, Usage]) -> None:
        self.forms = forms
        games = "" if "" in forms else f" ({', '.join(forms)})"
        does = _IN_SEVERAL.get(verb) or next(iter(forms.values())).does
        super().__init__(verb, short_help=does.removesuffix(".") + games + ".", context_settings=_RAW)

    def format_help(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for system, usage in self.forms.items():
            formatter.write_paragraph()
            prefix = f"Usage{f' in {system}' if system else ''}: "
            formatter.write(click.wrap_text(f"{prefix}rollbook {usage.shape}", formatter.width, "", " " * 8) + "\n")
            with formatter.indentation():
                formatter.write_text(f"{usage.does} {usage.more}")
                formatter.write_text(f"Example: {usage.example}")


_RAW = {"ignore_unknown_options": True, "allow_extra_args": True}
_IN_SEVERAL = {"check": "Make the game's own test.", "grant": "Give or take chips or help points."}


class _Rollbook(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*tmp_usages(), *QUESTIONS, *self.commands]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        verb = fold(cmd_name)
        forms = {"": _IN_EVERY_GAME[verb]} if verb in _IN_EVERY_GAME else {}
        forms |= {
            system: {u.verb: u for u in SHIPPED_USAGES.get(system, ())}[verb]
            for system in (*SHIPPED_USAGES, "dice")
            if verb in {u.verb: u for u in SHIPPED_USAGES.get(system, ())}
        }
        return _Spoken(verb, forms) if forms else self.commands.get(verb)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, writes in (("Commands that write an entry", True), ("Other commands", False)):
            commands = (
                self.get_command(ctx, verb) for verb in self.list_commands(ctx) if (verb in tmp_usages()) == writes
            )
            with formatter.section(title):
                formatter.write_dl([(each.name or "", each.get_short_help_str(70)) for each in commands if each])


@click.group("rollbook", cls=_Rollbook, context_settings={"help_option_names": ["--help", "-h"]})
@click.option("--db", metavar="PATH|URL", help="The book; also ROLLBOOK_DB. Default: your data folder.")
@click.option("--session", metavar="NAME", help="Use this session, not the current one.")
@click.option("--from", metavar="EXPORT", type=click.Path(), help="Look at an export, with no database.")
@click.option("--players", is_flag=True, help="Show only what the players may see.")
@click.option("--json", is_flag=True, help="Print one JSON object on one line.")
@click.version_option(package_name="rollbook", message="rollbook %(version)s")
def rollbook(**options: object) -> None:
    """Record a tabletop evening, one short line for each thing that happens.

    New here? Try "rollbook demo", then "rollbook play". The options below work before or after any command,
    and --why TEXT gives any entry a reason.
    """


def _command(name: str, module: str, does: str, example: str, *params: click.Parameter) -> None:
    """Declare a command that the function of its name in `cli/commands/<module>.py` carries out."""

    def call(**values: Any) -> Reply:
        handler = f"{name}_" if keyword.iskeyword(name) or name == "help" else name
        function: Callable[..., Reply] = getattr(import_module(f"rollbook.cli.{module}"), handler)
        return function(click.get_current_context().obj, **values)

    EXAMPLES[name] = example
    rollbook.add_command(
        click.Command(name, callback=call, params=list(params), help=does, epilog=f"Example: {example}")
    )


class _EntryNumber(click.ParamType):  # type: ignore[type-arg]
    name = "N"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> int:
        text = str(value).removeprefix("#")
        if not (text.isascii() and text.isdigit() and len(text) < 12):
            self.fail(f"{short(str(value))} is not an entry number, such as 12")
        return int(text)


ENTRY = _EntryNumber()
FILE = click.Path()


def _optional(name: str, kind: Any = None) -> click.Argument:
    return click.Argument([name], required=False, type=kind)


def _flag(name: str, does: str) -> click.Option:
    return click.Option([name], is_flag=True, help=does)


_CAMPAIGN = _flag("--campaign", "Cover every evening of the campaign.")

_command(
    "state",
    "commands.looking",
    "Show the table, or one sheet.",
    "state Ana --at 12",
    _optional("who"),
    click.Option(["--at"], type=ENTRY, help="As it stood just after this entry."),
)
_command(
    "log",
    "commands.looking",
    "List the entries, voided ones too.",
    "log --who Ana --kind check",
    _optional("name"),
    click.Option(["--who"], metavar="NAME", help="Only what concerns this character."),
    click.Option(["--scene"], metavar="TITLE", help="Only this scene: a part of its title, or its number."),
    click.Option(["--kind", "kinds"], metavar="COMMAND", multiple=True, help="Only entries made by this command."),
    click.Option(["--range", "span"], metavar="A-B", help="Only these entries. Either end may be left out."),
    click.Option(["--last"], metavar="N", type=click.IntRange(min=1), help="Only the last N of those."),
)
_command(
    "explain",
    "commands.looking",
    "Show why an entry came out as it did.",
    "explain 12",
    click.Argument(["entry"], type=ENTRY),
)
_command(
    "history",
    "commands.looking",
    "List each change to a Joker, chips, damage or a stat.",
    "history Ana joker",
    click.Argument(["who"]),
    _optional("thing"),
)
_command(
    "stats", "commands.questions", "Show how the dice and cards have run.", "stats Ana", _optional("who"), _CAMPAIGN
)
_command(
    "replay",
    "commands.replaying",
    "Run the session again from its seed.",
    "replay --to 12",
    click.Option(["--to"], type=ENTRY, help="Stop after this entry."),
    _flag("--step", "Walk forward and back, at a terminal."),
)
_command("receipt", "commands.trust", "Print a receipt for the players to keep.", "receipt", _optional("entry", ENTRY))
_command(
    "verify",
    "commands.trust",
    "Audit the session, or an export with no database.",
    "verify night.jsonl --receipt 42-GEJ5-0MMQ-GCHR-RQME",
    _optional("file", FILE),
    click.Option(
        ["--receipt", "receipts"],
        metavar="RECEIPT|FILE",
        multiple=True,
        help="A receipt, or a file of pasted chat. Repeatable.",
    ),
    _CAMPAIGN,
)
_command("sessions", "commands.books", "List the sessions, campaign by campaign.", "sessions")
_command("use", "commands.books", "Choose the current session.", "use crypt", click.Argument(["name"]))
_command(
    "export",
    "commands.books",
    "Write the session out, safe for players.",
    "export -o night.html",
    click.Option(["-o", "--output"], metavar="FILE", type=FILE, help="Where to. Default: standard output."),
    click.Option(
        ["--format"],
        type=click.Choice(["jsonl", "markdown", "html", "csv"], case_sensitive=False),
        help="Default: by the file's ending.",
    ),
    _flag("--gm", "Include the secrets and the seeds."),
    _CAMPAIGN,
)
_command(
    "import",
    "commands.books",
    "Audit a GM's export, and store it in this book.",
    "import night.jsonl",
    click.Argument(["file"], type=FILE),
)
_command(
    "backup",
    "commands.books",
    "Copy a SQLite book, even during play.",
    "backup safe.db",
    click.Argument(["file"], type=FILE),
    _flag("--force", "Replace the file if it is there."),
)
_command(
    "play",
    "commands.hosting",
    "Open the console, or run a script from a file or pipe.",
    "play evening.txt",
    _optional("file", FILE),
    _flag("--keep-going", "Go on after a refused line."),
)
_command(
    "serve",
    "commands.hosting",
    "Show a live page on the players' phones.",
    "serve --lan",
    _flag("--lan", "Listen on the local network, not only on this machine."),
    click.Option(["--port"], metavar="N", type=click.IntRange(0, 65535), help="Default: 8420, or any that is free."),
    _flag("--new-token", "Change the address, which shuts out those who have the old one."),
)
_command(
    "demo",
    "demo.tour",
    "Play a short tour in a book of its own.",
    "demo",
    click.Option(["--folder"], type=FILE, help="Where to leave the exports. Default: a new temporary folder."),
)
_command("help", "commands.helping", "List this game's commands, or explain one.", "help check", _optional("command"))


def find(verb: str) -> tuple[click.Context, click.Command]:
    root = click.Context(rollbook, info_name="rollbook", help_option_names=["--help", "-h"])
    command = rollbook.get_command(root, verb)
    if command is None:
        close = suggestion(verb, rollbook.list_commands(root))
        raise Misuse(
            f"There is no command {short(verb)}. {close if close.endswith('?') else 'Type help to list them.'}"
        )
    return root, command


def help_text(verb: str | None = None) -> str:
    root, command = find(verb or "help")
    return (command.get_help(click.Context(command, root, fold(verb))) if verb else rollbook.get_help(root)).strip("\n")


def invoke(desk: "Desk", arguments: Sequence[str]) -> Reply:
    verb, *words = arguments
    root, command = find(verb)
    try:
        with command.make_context(verb, words, root, obj=desk, help_option_names=[]) as context:
            reply: Reply = command.invoke(context)
    except click.ClickException as error:
        problem = error.format_message()
        raise Misuse(
            f"{problem}{'' if problem.endswith(('.', '?', ')')) else '.'} For example: {EXAMPLES[verb]}"
        ) from None
    return reply


def run_for_help(words: Sequence[str], as_json: bool) -> int:
    """`--help`, `--version` and shell completion, none of which opens a book."""
    if "_ROLLBOOK_COMPLETE" in os.environ or words[:1] == ["--version"]:
        return int(rollbook.main(list(words), "rollbook", standalone_mode=False) or 0)
    if words and words[0] not in ("--help", "-h") and words[0].startswith("-"):
        raise Misuse(f"There is no option {short(words[0])} before a command. See: rollbook --help")
    text = help_text(words[0] if words and not words[0].startswith("-") else None)
    terminal.show(Reply(lambda: {"help": text}, text.splitlines), as_json)
    return 0
