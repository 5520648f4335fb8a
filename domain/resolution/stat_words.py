"""Which stat an `@word` stands for, and the term that it gives."""

from collections.abc import Mapping

from rollbook.domain.chance.tally import Term
from rollbook.domain.dice.expression import Stats
from rollbook.domain.kernel.messages import short, tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.spelling import match, suggestion
from rollbook.domain.table.results import check_in_sight, stat_term
from rollbook.domain.table.rules import RULES_VERSION
from rollbook.domain.table.state import GM, Character

WHOLE_NUMBERS_SINCE = 2
"""The rules version from which `@skill1` is not short for `skill10`."""


def stats_of(character: Character, own: Mapping[str, str], rules_version: int = RULES_VERSION) -> Stats:
    def look_up(word: str) -> Term:
        if character.id == GM:
            raise Refusal(tr("@{stat} needs a sheet. Say whose roll it is: roll WHO EXPRESSION", stat=short(word)))
        check_in_sight(character)
        if (stat := character.stats.get(word)) and stat.name == word:
            return stat_term(character, word, own)
        choices = stat_choices(character, own)
        key = stat_meant(word, choices, whole_numbers=rules_version >= WHOLE_NUMBERS_SINCE)
        if key is None:
            problem = tr("{name} has no {stat}.", name=character.name, stat=short(word))
            raise Refusal(f"{problem} {suggestion(word, choices)}".strip())
        return stat_term(character, key, own)

    return look_up


def stat_choices(character: Character, own: Mapping[str, str]) -> dict[str, str]:
    return {} if character.id == GM else {**own, **{stat.name: key for key, stat in character.stats.items()}}


def stat_meant(word: str, choices: Mapping[str, str], *, whole_numbers: bool = True) -> str | None:
    """The stat that `@word` stands for."""
    return match(word, choices, whole_numbers=whole_numbers) or match(
        word.replace("_", " "), choices, whole_numbers=whole_numbers
    )
