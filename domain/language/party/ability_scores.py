"""Abilities in a party sheet, which stat blocks print as scores and the game keeps as modifiers."""

from collections.abc import Sequence

from rollbook.domain.kernel.messages import short, tr
from rollbook.domain.kernel.patterns import lazy_pattern
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.syntax.cells import Row, cell_value, naming

LARGEST_MODIFIER = 10
_BOTH = lazy_pattern(
    r"([0-9]{1,2}) ?(?:\( ?|/ ?| )([+-][0-9]{1,2}|0(?= ?\)))(?: ?\))?|([+-][0-9]{1,2}) ?\(([0-9]{1,2})\)"
)
_SCORE = lazy_pattern(r"0?[1-9][0-9]?")
_MODIFIER = lazy_pattern(r"[+-][0-9]+|0")


def as_modifiers(cells: Sequence[tuple[Row, str]], are_scores: bool) -> dict[str, str]:
    """What to read in place of each cell. One ability over 10, or one such as `8 (-1)`, shows that all are scores."""
    texts = {cell: cell_value(cell) for _, cell in cells}
    both = {cell: found[2] or found[3] for cell, text in texts.items() if (found := _BOTH.fullmatch(text))}
    scores = {cell: int(text) for cell, text in texts.items() if _SCORE.fullmatch(text)}
    if not (are_scores or both or max(scores.values(), default=0) > LARGEST_MODIFIER):
        return {}
    for row, cell in cells:
        if scores and _MODIFIER.fullmatch(texts[cell]):
            with naming(row):
                raise Refusal(
                    tr(
                        "{cell} is a modifier, but other abilities are scores. Give them all one way, or as 8 (-1).",
                        cell=short(cell),
                    )
                )
    return both | {cell: str((score - 10) // 2) for cell, score in scores.items()}
