"""How each command that writes an entry is typed. Help, completion and the reference all read this."""

import re
from functools import cache
from typing import NamedTuple


class Usage(NamedTuple):
    shape: str
    does: str
    example: str
    more: str = ""

    @property
    def verb(self) -> str:
        return self.shape.split()[0]

    @property
    def options(self) -> tuple[str, ...]:
        """A command takes an option only if its shape names it."""
        return _options_in(self.shape)


@cache
def _options_in(shape: str) -> tuple[str, ...]:
    return tuple(re.findall("--[a-z]+", shape))


SHARED = (
    Usage(
        "new [NAME] (--system GAME | --after SESSION) [--seed TEXT] [--rule KEY=VALUE]...",
        "Start a session, or a campaign's next evening.",
        "new crypt --system athkri",
    ),
    Usage(
        "add (NAME... [STAT=N]... | --file SHEET) [--npc] [--new]",
        "Add characters. Goblin1-5 makes five.",
        "add Goblin1-3 stealth=2 --npc",
    ),
    Usage("set WHO... STAT=N... [--new]", "Change a character's stats.", "set Ana stealth=8"),
    Usage("rule KEY=VALUE...", "Change a house rule from now on.", "rule faces=entered"),
    Usage("rename OLD NEW", "Mend a misspelt name.", "rename Anna Ana"),
    Usage("remove WHO...", "Take out the dead or the absent.", "remove Goblin1-2"),
    Usage("return WHO...", "Bring back someone who was removed.", "return Goblin1"),
    Usage(
        "roll [WHO] EXPRESSION [vs N] [= FACES] [--secret]",
        "Roll any dice. No game rule applies.",
        "roll Ana 2d6+3 vs 9",
    ),
    Usage("damage WHO... N", "Mark damage.", "damage Ana 3"),
    Usage("heal WHO... N", "Clear damage.", "heal Ana 2"),
    Usage("note TEXT [--secret]", "Write down what happened.", "note The door isn't locked"),
    Usage("scene TITLE", "Start a scene.", "scene The crypt"),
    Usage(
        "undo [N | --to N] [--rejudge] [--yes]",
        "Void the latest entry, entry N, or all after N.",
        "undo 12",
    ),
    Usage("redo", "Reverse the last undo, with its faces.", "redo"),
    Usage(
        "amend N LINE [--rejudge]",
        "Restate an entry and keep its faces.",
        "amend 12 roll Ana 2d6+4 vs 9",
    ),
    Usage(
        "dispute N [--by WHO]",
        "Put a dispute on record, and show the evidence.",
        'dispute 12 --by Ana --why "the lamp was lit"',
    ),
    Usage("ruling N stands|success|failure", "Record the GM's word on a roll.", "ruling 12 stands"),
    Usage("cut WHO WORD", "Stir a player's word into every later roll.", "cut Ana walrus"),
    Usage("reveal N|all", "Open a secret; after the end, all of them.", "reveal 12"),
    Usage("end [--yes]", "Close the session and reveal its table seed.", "end"),
)

_QUESTIONS = (
    Usage("odds LINE", "Exact chances of a line, as the table stands.", "odds roll 2d20kh vs 15"),
    Usage(
        "whatif (N LINE | --rule KEY=VALUE...)",
        "What would have changed, with the same faces.",
        "whatif 12 roll Ana 2d6+4 vs 9",
    ),
)
QUESTIONS = {usage.verb: usage for usage in _QUESTIONS}
"""Commands that take a line of play, and write nothing."""
