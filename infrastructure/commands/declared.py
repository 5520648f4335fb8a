"""The commands that click parses. `COMMAND --help` imports this, so their handlers are only named here."""

from typing import Any

import click

from rollbook.domain.kernel.messages import short, tr

FOR_THE_SHELL = None
"""The handler of a command that takes over a terminal, which only `cli` can run."""


class Declared(click.Command):
    def __init__(self, verb: str, does: str, example: str, handler: str | None, *params: click.Parameter) -> None:
        """`handler` is the module in `verbs` whose `run_VERB` takes the workspace, then each parameter by name."""
        super().__init__(verb, params=list(params), help=does, epilog=f"Example: {example}")
        self.example, self.handler = example, handler

    @property
    def options(self) -> list[str]:
        return [name for param in self.params for name in param.opts if name.startswith("--")]


class _EntryNumber(click.ParamType):  # type: ignore[type-arg]
    name = "N"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> int:
        text = str(value).removeprefix("#")
        if not (text.isascii() and text.isdigit() and len(text) < 12):
            self.fail(tr("{text} is not an entry number, such as 12", text=short(str(value))))
        return int(text)


ENTRY = _EntryNumber()
FILE = click.Path()


def optional(name: str, kind: Any = None) -> click.Argument:
    return click.Argument([name], required=False, type=kind)


def flag(name: str, does: str) -> click.Option:
    return click.Option([name], is_flag=True, help=does)


CAMPAIGN = flag("--campaign", "Cover every evening of the campaign.")
_REACH = (
    click.Option(["--host"], metavar="ADDRESS", help="This machine's address for the phones, if not the one chosen."),
    click.Option(["--public-url"], metavar="URL", help="The https address of a proxy or tunnel on this machine."),
)

_ALL = (
    Declared(
        "state",
        "Show the table, or one sheet.",
        "state Ana --at 12",
        "looking",
        optional("who"),
        click.Option(["--at"], type=ENTRY, help="As it stood just after this entry."),
    ),
    Declared(
        "log",
        "List the entries, voided ones too.",
        "log --who Ana --kind check",
        "looking",
        optional("name"),
        click.Option(["--who"], metavar="NAME", help="Only what concerns this character."),
        click.Option(["--scene"], metavar="TITLE", help="Only this scene: a part of its title, or its number."),
        click.Option(["--kind", "kinds"], metavar="COMMAND", multiple=True, help="Only entries made by this command."),
        click.Option(["--range", "span"], metavar="A-B", help="Only these entries. Either end may be left out."),
        click.Option(["--last"], metavar="N", type=click.IntRange(min=1), help="Only the last N of those."),
        click.Option(["--find"], metavar="WORDS", help="Only those with all these words, in any case or accent."),
        CAMPAIGN,
    ),
    Declared(
        "explain",
        "Show why an entry came out as it did.",
        "explain 12",
        "looking",
        click.Argument(["entry"], type=ENTRY),
    ),
    Declared(
        "history",
        "List each change to a Joker, chips, damage or a stat.",
        "history Ana joker",
        "looking",
        click.Argument(["who"]),
        optional("thing"),
        CAMPAIGN,
    ),
    Declared(
        "stats",
        "Show how the dice and cards have run, or a class's answers.",
        "stats Ana",
        "stats",
        optional("who"),
        CAMPAIGN,
        flag("--language", "The class report: each pupil's language questions."),
        click.Option(["-o", "--output"], metavar="FILE", type=FILE, help="Save the class report as .csv or .html."),
        click.Option(
            ["--format"],
            type=click.Choice(["csv", "html"], case_sensitive=False),
            help="Default: by the file's ending.",
        ),
        click.Option(["--separator"], metavar="MARK", help="For CSV: comma (the default), semicolon, tab or pipe."),
        flag("--force", "Replace the file, whatever it holds."),
    ),
    Declared(
        "replay",
        "Run the session again from its seed.",
        "replay --to 12",
        "replay",
        click.Option(["--to"], type=ENTRY, help="Stop after this entry."),
        flag("--step", "Walk forward and back, at a terminal."),
    ),
    Declared("receipt", "Print a receipt for the players to keep.", "receipt", "looking", optional("entry", ENTRY)),
    Declared(
        "verify",
        "Audit the session, or an export with no database.",
        "verify night.jsonl --receipt 42-GEJ5-0MMQ-GCHR-RQME",
        "verify",
        optional("file", FILE),
        click.Option(
            ["--receipt", "receipts"],
            metavar="RECEIPT|FILE",
            multiple=True,
            help="A receipt, or a file of pasted chat. Repeatable.",
        ),
        CAMPAIGN,
        flag("--record", "Of a page, audit the record inside it, and not what it shows."),
    ),
    Declared("sessions", "List the sessions, campaign by campaign.", "sessions", "sessions"),
    Declared("use", "Choose the current session.", "use crypt", "sessions", click.Argument(["name"])),
    Declared(
        "library",
        "Find, add, show or remove the monsters, tables, decks and encounters that you prepare.",
        "library add monsters.json",
        "library",
        click.Argument(["words"], nargs=-1, metavar="[WORDS | add FILE | show NAME | remove NAME]"),
        click.Option(
            ["--as", "kind"],
            type=click.Choice(["sheet", "table", "deck", "encounter"], case_sensitive=False),
            help="What a spreadsheet or a text holds, if it is taken for another.",
        ),
        click.Option(["--encoding"], metavar="NAME", help="The file's encoding, such as windows-1251."),
    ),
    Declared(
        "run",
        "Play an encounter of the library: all its lines, or none.",
        "run ambush",
        "library",
        click.Argument(["name"], nargs=-1, required=True),
    ),
    Declared(
        "export",
        "Write the session out, safe for players.",
        "export -o night.html",
        "export",
        click.Option(["-o", "--output"], metavar="FILE", type=FILE, help="Where to. Default: standard output."),
        click.Option(
            ["--format"],
            type=click.Choice(["jsonl", "markdown", "html", "csv"], case_sensitive=False),
            help="Default: by the file's ending.",
        ),
        click.Option(["--separator"], metavar="MARK", help="For CSV: comma (the default), semicolon, tab or pipe."),
        flag("--story", "An abridgement to post, in Markdown (the default) or HTML."),
        click.Option(
            ["--max", "most"], metavar="N", type=click.IntRange(min=400), help="Fit the story in N characters."
        ),
        flag("--gm", "Include the secrets and the seeds."),
        CAMPAIGN,
        flag("--force", "Replace the file, whatever it holds."),
    ),
    Declared(
        "import",
        "Store a GM's export in this book, or a chat log of Foundry VTT or Roll20.",
        "import night.jsonl",
        "importing",
        click.Argument(["file"], type=FILE),
        click.Option(["--as", "joins"], metavar="OLD=NEW", multiple=True, help="Another name for a log's speaker."),
        flag("--secret", "Seal every message of a log."),
        click.Option(["--encoding"], metavar="NAME", help="The file's encoding, such as windows-1251."),
    ),
    Declared(
        "post",
        "Post the players' entries to a Discord webhook, or see how that stands.",
        "post --story",
        "post",
        click.Argument(["address"], nargs=-1, metavar="[ADDRESS]"),
        flag("--story", "Send the evening's story."),
        flag("--stop", "Forget the webhook."),
    ),
    Declared(
        "backup",
        "Copy a SQLite book, even during play.",
        "backup safe.db",
        "backups",
        click.Argument(["file"], type=FILE),
        flag("--force", "Replace the file if it is there."),
    ),
    Declared(
        "restore",
        "Put a backup in the book's place, keeping what it replaces.",
        "restore safe.db",
        "backups",
        click.Argument(["file"], type=FILE),
        flag("--force", "Take a backup even if a session in it fails its audit."),
    ),
    Declared(
        "play",
        "Open the console, or run a script from a file or pipe.",
        "play evening.txt",
        FOR_THE_SHELL,
        optional("file", FILE),
        flag("--keep-going", "Go on after a refused line."),
        click.Option(["--encoding"], metavar="NAME", help="The script's encoding, such as windows-1251."),
    ),
    Declared(
        "serve",
        "Show a live page on the players' phones.",
        "serve --lan --play",
        FOR_THE_SHELL,
        flag("--lan", "Listen on the local network, not only on this machine."),
        flag("--play", "Let each player take a character, and roll from their phone."),
        click.Option(
            ["--port"], metavar="N", type=click.IntRange(0, 65535), help="Default: 8420, or any that is free."
        ),
        flag("--new-token", "Change the address, which shuts out those who have the old one."),
        *_REACH,
    ),
    Declared(
        "screen",
        "Run an evening from a browser, with the players' page.",
        "screen --lan",
        FOR_THE_SHELL,
        flag("--lan", "Let phones on the local network reach the players' page. The screen stays on this machine."),
        click.Option(
            ["--port"],
            metavar="N",
            type=click.IntRange(0, 65535),
            help="The screen's. Default: 8421, or any that is free.",
        ),
        flag("--no-browser", "Only print the address."),
        flag("--new-token", "Change the players' address, which shuts out those who have the old one."),
        click.Option(
            ["--players-port"], metavar="N", type=click.IntRange(0, 65535), help="Default: 8420, or any that is free."
        ),
        *_REACH,
    ),
    Declared(
        "invite", "Print the pass that gives a player their seat back.", "invite Ana", "invite", click.Argument(["who"])
    ),
    Declared(
        "join",
        "Play at a served table, or watch it, and check every entry.",
        "join http://192.168.1.20:8420/TOKEN/ --as Ana",
        FOR_THE_SHELL,
        click.Argument(["address"]),
        click.Option(["--as", "who"], metavar="WHO", help="The character to play. Without it, you watch."),
        click.Option(["--pass", "its_pass"], metavar="CODE", help="From the GM's invite, to get a taken seat back."),
        flag("--keep-going", "Go on after a refused line from a pipe."),
    ),
    Declared(
        "demo",
        "Play a short tour in a book of its own.",
        "demo",
        FOR_THE_SHELL,
        click.Option(["--folder"], type=FILE, help="Where to leave the exports. Default: a new temporary folder."),
    ),
    Declared(
        "help", "List this game's commands, or explain a group or one.", "help check", "help", optional("command")
    ),
)
DECLARED = {str(command.name): command for command in _ALL}
