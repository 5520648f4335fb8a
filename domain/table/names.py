"""What a character or a stat may be called."""

import re
import unicodedata
from collections.abc import Collection

from rollbook.domain.kernel.messages import short, tr
from rollbook.domain.kernel.patterns import lazy_pattern
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.spelling import fold

LONGEST_NAME = 80
RESERVED = ("gm", "vs", "auto")
STAT_NAME = r"[^\W\d][\w '.-]*"
_STAT_NAME = lazy_pattern(STAT_NAME)
_NUMBER_OR_MODIFIER = lazy_pattern(r"[+-]?[0-9]+|[+-][0-9]+:.*", re.DOTALL)


def tidy_name(text: str) -> str:
    return unicodedata.normalize("NFC", " ".join(text.split()))


def check_name(name: str) -> None:
    folded = fold(name)
    if not folded or len(name) > LONGEST_NAME:
        raise Refusal(tr("A name has from 1 to {longest} characters.", longest=LONGEST_NAME))
    if name != tidy_name(name):
        raise Refusal(tr("A name has single spaces between its words, none around them, and composed accents (NFC)."))
    if folded in RESERVED or folded == "=" or _NUMBER_OR_MODIFIER.fullmatch(name):
        raise Refusal(
            tr(
                "{name} cannot be a name, since it means something else on a line. Stats are typed as luck=2.",
                name=name,
            )
        )


def spells_a_stat(word: str) -> bool:
    return _STAT_NAME.fullmatch(word) is not None


def check_stat_name(name: str, given: Collection[str]) -> None:
    """`given` holds the folded names that the same command has already set on this sheet."""
    folded = fold(name)
    if folded in given:
        raise Refusal(tr("{stat} is given twice.", stat=short(name)))
    if folded in RESERVED or len(name) > LONGEST_NAME or not spells_a_stat(name):
        raise Refusal(tr("{stat} cannot be a stat's name.", stat=short(name)))
