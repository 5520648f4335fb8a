"""How each command that writes an entry is typed. Help, completion and the reference all read this."""

from importlib import import_module
from typing import Literal, NamedTuple

Takes = Literal[
    "nothing", "text", "rules", "names", "removed", "sides", "dice", "newcomers", "settings", "stats", "actions"
]
"""What follows a verb, so that Tab can offer it. `sides` are names with their stats, and `dice` have `@stats`."""


class Usage(NamedTuple):
    shape: str
    does: str
    example: str
    more: str = ""
    options: tuple[str, ...] = ()
    """The options that it takes, `--secret` and `--on` among them."""
    faces: bool = False
    """Whether real faces can follow a lone `=`."""
    takes: Takes = "names"
    words: tuple[str, ...] = ()
    """Its fixed words, for Tab."""
    each: bool = False
    """Whether several names at its start make an entry for each."""
    each_called: bool = False
    """Whether they do so only under `ask`."""
    for_seats: bool = False
    """Whether a seat may type it."""
    on_turn: bool = False
    """Whether a seat may do so only on its own turn."""
    topic: str = ""
    """The group that help lists a feature's command in."""

    @property
    def verb(self) -> str:
        return self.shape.partition(" ")[0]


def usages_in(package: str) -> tuple[Usage, ...]:
    """A feature's. They are in its `__init__`, apart from its rules, so that `--help` stays quick."""
    return getattr(import_module(package), "USAGES", ())


_SHARED = (
    Usage(
        "new [NAME] (--system GAME | --game FILE | --after SESSION) [--lang CODE] [--seed TEXT] [--rule KEY=VALUE]...",
        "Start a session, or a campaign's next evening.",
        "new crypt --system athkri",
        "--game takes a game of your own, written as a TOML file. --lang makes a language the session's own.",
        options=("--system", "--game", "--after", "--seed", "--rule"),
        takes="nothing",
    ),
    Usage(
        "add (NAME... [like SHEET] [STAT=N]... | --file SHEET [--encoding NAME]) [--npc] [--open | --secret] [--new]",
        "Add characters. Goblin1-5 makes five.",
        "add Goblin1-3 stealth=2 --npc",
        "like copies a sheet of the library, or someone at the table, as a GM's character. hp=roll rolls hit dice. "
        "The sheet of an --npc is hidden until reveal NAME, unless it is --open. "
        "--secret also keeps the name from the players, until show NAME or the first open entry about it.",
        options=("--file", "--encoding", "--npc", "--new", "--open", "--secret"),
        faces=True,
        takes="newcomers",
    ),
    Usage(
        "set WHO... STAT=N... [--new]",
        "Change a character's stats.",
        "set Ana stealth=8",
        "STAT+=N and STAT-=N change one by an amount, as in hp-=5 or gold+=2d6. gear+=rope adds to a list.",
        options=("--new",),
        faces=True,
        takes="settings",
    ),
    Usage("unset WHO... STAT...", "Take stats off a sheet.", "unset Ana stealth", takes="stats"),
    Usage("rule KEY=VALUE...", "Change a house rule from now on.", "rule faces=entered", takes="rules"),
    Usage("rename OLD NEW", "Mend a misspelt name.", "rename Anna Ana"),
    Usage("remove WHO...", "Take out the dead or the absent.", "remove Goblin1-2"),
    Usage("return WHO...", "Bring back someone who was removed.", "return Goblin1", takes="removed"),
    Usage(
        "note TEXT [--secret]",
        "Write down what happened.",
        "note The door isn't locked",
        options=("--secret",),
        takes="text",
    ),
    Usage("scene TITLE", "Start a scene.", "scene The crypt", takes="text"),
    Usage(
        "undo [N | --to N] [--rejudge] [--draw] [--yes]",
        "Void the latest line, entry N, or all after N.",
        "undo 12",
        options=("--to", "--rejudge", "--draw", "--yes"),
        takes="nothing",
    ),
    Usage("redo", "Reverse the last undo, with its faces.", "redo", takes="nothing"),
    Usage(
        "amend N LINE [--draw] [--rejudge]",
        "Restate an entry and keep its faces.",
        "amend 12 roll Ana 2d6+4 vs 9",
        "--draw generates the faces that the new line or a later one lacks, such as a forgotten advantage.",
        options=("--draw", "--rejudge"),
    ),
    Usage(
        "dispute N [--by WHO]",
        "Put a dispute on record, and show the evidence.",
        'dispute 12 --by Ana --why "the lamp was lit"',
        options=("--by",),
        for_seats=True,
    ),
    Usage(
        "ruling N stands|success|partial|failure|GRADE [WHO] [attack|save] [--draw]",
        "Record the GM's word on a roll, and carry it through.",
        "ruling 12 stands",
        "WHO picks one of an action's targets. --draw rolls any dice that are then needed, such as a hit's damage.",
        options=("--draw", "--rejudge"),
        takes="nothing",
        words=("stands", "success", "partial", "failure"),
    ),
    Usage(
        "reroll N [WHO] [attack|save|damage] [DIE...] [spend COUNTER [N]] [= FACES] [--draw]",
        "Roll an entry's dice again. The new roll takes over.",
        "reroll 12 spend luck",
        "A DIE is a place among the faces, counted from 1. WHO picks one of an entry's several rolls.",
        options=("--draw",),
        faces=True,
        takes="nothing",
        words=("spend",),
        for_seats=True,
    ),
    Usage(
        "push N [WHO] [spend COUNTER [N]] [= FACES] [--draw]",
        "Roll again by the game's own rule.",
        "push 12",
        options=("--draw",),
        faces=True,
        takes="nothing",
        words=("spend",),
        for_seats=True,
    ),
    Usage(
        "ask [--by WHO] LINE",
        "Call for a roll: put it on record, and on the roller's phone.",
        "ask roll party d20 vs 12",
        "--by names the player whose phone rolls, as for a monster's attack. Withdraw a call with: undo N",
        options=("--by",),
        each=True,
    ),
    Usage(
        "answer [[N] [WHO] | all] [MODIFIERS | skip] [= FACES]",
        "Roll what a call asks for.",
        "answer 12",
        "all answers every open call but those of seated players, oldest first, with a / between their faces. "
        "MODIFIERS are such as adv or +2, or help=2 in Jaun Zuria. skip drops a roll that the rules called for.",
        faces=True,
        takes="nothing",
        for_seats=True,
    ),
    Usage(
        "propose LINE",
        "From a seat: ask the GM to allow a line.",
        "propose heal 2d4+2",
        "It changes nothing, and rolls nothing, until the GM accepts it.",
        takes="nothing",
        for_seats=True,
    ),
    Usage("accept [N]", "Play a seat's proposal. If it needs dice, it becomes a call.", "accept 12", takes="nothing"),
    Usage("decline [N]", "Close a seat's proposal.", "decline 12", takes="nothing"),
    Usage("unseat WHO...", "Take a seat from the phone that has it.", "unseat Ana"),
    Usage("cut WHO WORD", "Stir a player's word into every later roll.", "cut Ana walrus", for_seats=True),
    Usage(
        "reveal (N | WHO... | fallen | all) [--yes]",
        "Open a secret or a hidden sheet.",
        "reveal 12",
        "fallen opens the sheets of those who are down or removed. "
        "all, after the end, opens every secret and each sheet that does not carry over.",
        options=("--yes",),
        words=("fallen", "all"),
    ),
    Usage("end [--yes]", "Close the session and reveal its table seed.", "end", options=("--yes",), takes="nothing"),
)

SHARED = {usage.verb: usage for usage in _SHARED}

_QUESTIONS = (
    Usage("odds LINE", "Exact chances of a line, as the table stands.", "odds roll 2d20kh vs 15"),
    Usage(
        "whatif (N LINE | --rule KEY=VALUE...)",
        "What would have changed, with the same faces.",
        "whatif 12 roll Ana 2d6+4 vs 9",
        options=("--rule",),
    ),
)
QUESTIONS = {usage.verb: usage for usage in _QUESTIONS}
"""Commands that take a line of play, and write nothing."""


REPEATS = ("reroll", "push")
OF_THE_LOG = frozenset(
    {
        *REPEATS,
        "propose",
        "accept",
        "decline",
        "new",
        "undo",
        "redo",
        "amend",
        "dispute",
        "ruling",
        "cut",
        "reveal",
        "end",
        "ask",
        "answer",
        "unseat",
    }
)
"""The shared commands that are about the log. A game may word any other its own way."""

OTHER_VERBS = (
    *("state", "log", "explain", "history", "stats", "replay", "receipt", "verify"),
    *(
        "sessions",
        "use",
        "library",
        "run",
        "export",
        "import",
        "post",
        "backup",
        "restore",
        "play",
        "serve",
        "screen",
        "invite",
        "join",
        "demo",
        "help",
    ),
)
"""The commands that the domain does not read, in the order of `--help`."""

LEAVING = ("quit", "exit")

FILE_GAMES = "game files"
"""What help calls the games that are written as files, where it would give a system's name."""
