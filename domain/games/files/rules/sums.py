"""`@stat` and `@mod`: the sums of what a check's line names."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache

from rollbook.domain.chance.tally import Term, total_of
from rollbook.domain.dice.expression import StatName, Stats, Sum, nodes_in
from rollbook.domain.games.files.definition import MOD, STAT
from rollbook.domain.kernel.spelling import fold
from rollbook.domain.kernel.value import Value, replace

_WORD = r"\[[^\[\]]*\]|(\+\s*)?@(stat|mod)(?!\w)"
_KINDS = (f"@{STAT}", f"@{MOD}")


@lru_cache(maxsize=256)
def words_in(expression: Sum) -> frozenset[str]:
    return frozenset(fold(node.name) for node in nodes_in(expression) if isinstance(node, StatName))


@lru_cache(maxsize=256)
def is_added(word: str, expression: Sum) -> bool:
    """Whether it is a term of its own, and so shows in the working."""
    return any(
        isinstance(node, StatName) and fold(node.name) == word
        for summand in expression.summands
        if len(summand.factors) == 1
        for _, node in summand.factors
    )


def sizes_a_die(roll: str) -> bool:
    """Whether a check's stat is the size of a die."""
    return re.search(rf"d\s*\(\s*@{STAT}\s*\)", fold(roll)) is not None


class Sums(Value):
    parts: Mapping[str, Sequence[Term]]
    """What went into each of the two."""
    sheet: Stats
    """For any other `@word`."""

    def look_up(self, word: str) -> Term:
        if (key := fold(word)) in self.parts:
            return Term(f"@{key}", total_of(self.parts[key]))
        return self.sheet(word)

    def itemised(self, terms: Sequence[Term]) -> tuple[Term, ...]:
        """A working, with each stat and modifier in place of its sum."""
        found: list[Term] = []
        for term in terms:
            if term.kind in _KINDS:
                parts = self.parts[term.kind[1:]]
                sign = 1 if term.value == total_of(parts) else -1
                found += [replace(part, value=sign * part.value) for part in parts]
            else:
                found.append(replace(term, label=self.named(term.label)))
        return tuple(found)

    def named(self, text: str) -> str:
        """An expression with the stats by name, so with no number from a sheet."""
        return self._written(text, lambda term: f"+{term.label}" if term.kind == "stat" else f"{term.value:+}")

    def valued(self, text: str) -> str:
        return self._written(text, lambda term: f"{term.value:+}" + (f"[{term.label}]" if term.label else ""))

    def _written(self, text: str, signed: Callable[[Term], str]) -> str:
        return with_sums(text, tuple(map(signed, self.parts[STAT])), tuple(map(signed, self.parts[MOD])))


@lru_cache(maxsize=1024)
def with_sums(text: str, stats: tuple[str, ...], modifiers: tuple[str, ...]) -> str:
    def written(found: re.Match[str]) -> str:
        if not found[2]:
            return found[0]
        parts = stats if fold(found[2]) == STAT else modifiers
        inner = "".join(parts)
        ends = text[found.end() :].lstrip()[:1] in ("", "+", "-", ")", ",")
        if ends and found[1]:
            return inner
        inner = inner.removeprefix("+") or "0"
        starts = text[: found.start()].rstrip()[-1:] in ("", "(", ",")
        is_plain = (starts and ends) or (len(parts) < 2 and inner[0] != "-")
        return (found[1] or "") + (inner if is_plain else f"({inner})")

    return re.sub(_WORD, written, text, flags=re.IGNORECASE).removeprefix("0+")
