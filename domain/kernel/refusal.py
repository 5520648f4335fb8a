"""The ways a line is turned down. A refused line writes nothing and uses no counter."""

from typing import Literal, NamedTuple


class Keypad(NamedTuple):
    """What a missing face can be."""

    kind: Literal["number", "fate", "card", "named"] = "number"
    words: tuple[str, ...] = ()
    """Each as it is typed. Empty where they are too many to list."""


_ANY = Keypad()


class Refusal(Exception):
    """Says what was wrong, and what to type instead."""

    def __init__(self, message: str, **fields: object) -> None:
        super().__init__(message)
        self.fields = fields
        """More for a JSON reply to hold."""


class Misuse(Refusal):
    """The line does not have the shape of any command."""


class MissingFace(Refusal):
    """The entered faces ran out. The console asks for `wanted` and tries the line again."""

    def __init__(self, message: str, wanted: str, *, new_side: bool, keypad: Keypad = _ANY) -> None:
        super().__init__(message)
        self.wanted = wanted
        self.new_side = new_side
        self.keypad = keypad


class SpareFaces(Refusal):
    """One side was given more entered faces than it rolls."""


class NotOnRecord(Refusal):
    """An entry that is judged again needs a face that was never drawn."""


class NeedsDraw(Refusal):
    """A correction would leave an entry short of dice, and `--draw` would roll them."""


class FacesMustStay(Refusal):
    """A correction tried to swap the faces on record for others."""


class OutOfSight(Refusal):
    """The players' copy lacks something that the line needs."""


class NewerFormat(Refusal):
    """A book or export that only a later Rollbook can read."""


class InternalError(RuntimeError):
    """A fault in Rollbook itself or in a game's code, and never in what the user gave it."""


class ConnectionLost(Refusal):
    """The book's server went away. A commit that was under way may still have got through."""
