"""Saying which stat a shortened `@word` was taken for."""

from collections.abc import Iterator, Mapping

from rollbook.domain.dice.expression import StatName, Sum, nodes_in
from rollbook.domain.kernel.messages import short, tr
from rollbook.domain.kernel.spelling import fold
from rollbook.domain.resolution.stat_words import stat_choices, stat_meant
from rollbook.domain.table.state import Character


def shortened_stats(expression: Sum, roller: Character, own: Mapping[str, str]) -> Iterator[str]:
    choices = stat_choices(roller, own)
    spelt_out = set(map(fold, choices))
    for node in nodes_in(expression):
        if isinstance(node, StatName) and spelt_out.isdisjoint({fold(node.name), fold(node.name.replace("_", " "))}):
            key = stat_meant(node.name, choices)
            if key is not None and key not in own.values():
                yield tr("@{word} was taken for {stat}.", word=short(node.name), stat=roller.stats[key].name)
