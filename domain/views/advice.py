"""A message for someone who cannot type its advice: a player, or a GM who pressed a button.

Commands stay in English in every language, so they can be told from the prose around them.
"""

import re
from collections.abc import Callable, Collection
from itertools import takewhile

from rollbook.domain.kernel.messages import tr, translatable
from rollbook.domain.kernel.patterns import lazy_pattern
from rollbook.domain.protocol.buttons import Button
from rollbook.domain.protocol.game import AnyGame
from rollbook.domain.syntax.usage import OTHER_VERBS, QUESTIONS

_SENTENCE_END = lazy_pattern(r"(?<=[^.][.?]) (?=[^a-z])")
_TYPED = lazy_pattern(r"\b(?:WHO|STAT|NAME|FILE|SESSION|LINE|FACES|COUNTER)\b|(?<!\w)--[a-z]|\w=(?:N\b|[0-9])")
_REMEDY = lazy_pattern(
    r"""[:,] (undo (?:--to )?[0-9]+|answer all|initiative --end|(?:return|reveal|rest) [^,.:]+?"""
    r"""|set [^:]+ --rejudge)(?=$|[,.])"""
)
_LABELS = {
    "undo": translatable("Undo entry {what}"),
    "undo --to": translatable("Undo all after entry {what}"),
    "answer": translatable("Roll them all"),
    "initiative": translatable("End the order"),
    "return": translatable("Bring back {what}"),
    "reveal": translatable("Reveal {what}"),
    "set": translatable("Apply it"),
    "rest": translatable("Fill {what}"),
}


def _names_a_command(sentence: str, verbs: Collection[str]) -> bool:
    found = re.finditer(r"(: |\b[Tt]ype )?(?<![\w-])([a-z]+)(?=( (?:[0-9]|[A-Z]{2}|--|\S+=))?)", sentence)
    return any(each[2] in verbs and (each[1] or each[3]) for each in found)


def _without(text: str, is_advice: Callable[[str], object]) -> str:
    first, *more = _SENTENCE_END.split(text)
    return " ".join([first, *takewhile(lambda sentence: not is_advice(sentence), more)])


def for_a_seat(game: AnyGame, text: str) -> str:
    barred = {*OTHER_VERBS, *QUESTIONS, *(verb for verb, usage in game.usages.items() if not usage.for_seats)}
    plain = _without(text, lambda sentence: _names_a_command(sentence, barred) or "--" in sentence)
    return plain if plain == text else f"{plain} {tr('Ask the GM.')}"


def for_a_button(verbs: Collection[str], text: str) -> tuple[str, list[Button]]:
    """With a button for each piece of advice that can be followed as it stands."""
    buttons = []
    for line in (found[1] for found in _REMEDY.finditer(text) if not re.search("[A-Z]{3}", found[1])):
        verb = next(each for each in sorted(_LABELS, reverse=True) if line.startswith(each))
        label = tr("Reveal their sheets") if line == "reveal fallen" else tr(_LABELS[verb], what=line[len(verb) + 1 :])
        buttons.append(Button(label, line))
    return _without(text, lambda sentence: _names_a_command(sentence, verbs) or _TYPED.search(sentence)), buttons
