"""All the commands together, for click's parser, `--help` and shell completion. It imports nothing heavy."""

import re
from collections.abc import Mapping, Sequence

import click

from rollbook.domain.kernel.messages import short, tr
from rollbook.domain.kernel.refusal import Misuse
from rollbook.domain.kernel.spelling import fold, nearest
from rollbook.domain.syntax.usage import OTHER_VERBS, QUESTIONS, SHARED, Usage
from rollbook.infrastructure.commands.topics import grouped
from rollbook.infrastructure.locales import LANGUAGES

OwnUsages = Mapping[str, Sequence[Usage]]
"""Each game's own commands, by its name."""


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


class Commands(click.Group):
    def __init__(self, usages: OwnUsages) -> None:
        super().__init__(
            "rollbook", params=_options(), help=_ABOUT, context_settings={"help_option_names": ["--help", "-h"]}
        )
        click.version_option(package_name="rollbook", message="rollbook %(version)s")(self)
        self._usages = usages
        self._writing = list(dict.fromkeys([*SHARED, *(usage.verb for own in usages.values() for usage in own)]))

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*self._writing, *QUESTIONS, *OTHER_VERBS]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        verb = fold(cmd_name)
        if verb in OTHER_VERBS:
            from rollbook.infrastructure.commands.declared import DECLARED

            return DECLARED[verb]
        forms = {"": shared} if (shared := SHARED.get(verb) or QUESTIONS.get(verb)) else {}
        forms |= {game: usage for game, own in self._usages.items() for usage in own if usage.verb == verb}
        return _Spoken(verb, forms) if forms else None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(
                [(name, " ".join(verbs)) for name, verbs in grouped(self.list_commands(ctx), self._usages[""]).items()]
            )
        formatter.write_paragraph()
        formatter.write_text('For more: "rollbook help GROUP", or "rollbook COMMAND --help".')

    def root(self) -> click.Context:
        return click.Context(self, info_name="rollbook", help_option_names=["--help", "-h"])

    def find(self, verb: str) -> click.Command:
        if command := self.get_command(root := self.root(), verb):
            return command
        if re.match(r"[0-9]*d[0-9%]", verb):
            raise Misuse(tr("Dice alone are a roll only in the console. Here, type: roll {dice}", dice=short(verb)))
        if close := nearest(verb, self.list_commands(root)):
            raise Misuse(tr("There is no command {verb}. Did you mean {close}?", verb=short(verb), close=close))
        raise Misuse(tr("There is no command {verb}. Type help to list them.", verb=short(verb)))

    def help_text(self, verb: str | None = None) -> str:
        command = self.find(verb) if verb else self
        context = click.Context(command, self.root(), fold(verb)) if verb else self.root()
        return command.get_help(context).strip("\n")


_ABOUT = """Record a tabletop evening, one short line for each thing that happens.

New here? Try "rollbook demo", then "rollbook play". The options below work before or after any command,
and --why TEXT gives any entry a reason. --after N puts a forgotten line of play after entry N,
with --rejudge if that changes later results.
"""


def _options() -> list[click.Parameter]:
    return [
        click.Option(["--db"], metavar="PATH|URL", help="The book; also ROLLBOOK_DB. Default: your data folder."),
        click.Option(["--session"], metavar="NAME", help="Use this session, not the current one."),
        click.Option(["--from"], metavar="EXPORT", type=click.Path(), help="Look at an export, with no database."),
        click.Option(["--players"], is_flag=True, help="Show only what the players may see."),
        click.Option(["--lang"], metavar="|".join(LANGUAGES), help="The language of replies; also ROLLBOOK_LANG."),
        click.Option(["--json"], is_flag=True, help="Print one JSON object on one line."),
    ]
