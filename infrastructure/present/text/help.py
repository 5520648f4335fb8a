"""The commands, on one small screen."""

import textwrap
from collections.abc import Iterator

from rollbook.domain.kernel.messages import tr
from rollbook.infrastructure.present.json.results import CommandList

_WIDTH = 79
_SHOWN = ("add", "roll", "check", "damage", "amend")


def command_lines(commands: CommandList) -> Iterator[str]:
    for name, verbs in commands.groups:
        yield from textwrap.wrap(" ".join(verbs), _WIDTH, initial_indent=f"  {name:<13}", subsequent_indent=" " * 15)
    examples = dict(commands.examples)
    yield tr("For example:")
    yield from (f"  {examples[verb]}" for verb in _SHOWN if verb in examples)
    yield tr("Faces from real dice or cards follow a lone =. Without it they are generated.")
    yield tr('A reason follows " # ". --after N puts a forgotten line after entry N.')
    if commands.in_console:
        yield tr("Dice alone are a roll, as in d20+5, and r is short for roll.")
    yield tr('"help GROUP" and "help COMMAND" say more, as in: help rolls')
