"""Which effects a condition may have."""

import re
from collections.abc import Sequence

from rollbook.domain.kernel.messages import short, tr
from rollbook.domain.kernel.printable import check_printable
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.spelling import nearly_spells
from rollbook.domain.table.effects import ATTACKED, DEFENCES, ROLLS, SWITCHES, TRIGGERS
from rollbook.domain.table.rules import AnyRules
from rollbook.domain.table.state import Effect

MOST_EFFECTS = 20
_KEYS = (*ROLLS, *ATTACKED, *DEFENCES, *TRIGGERS, *SWITCHES)
_NUMBER, _AMOUNT = "[0-9]{1,6}", "[0-9]{1,6}|[1-9]?[0-9]?d[1-9][0-9]{0,2}"


def _shapes(key: str) -> tuple[str, str, str]:
    """What may follow a `+=` or `-=`, what may follow a plain `=`, and an example."""
    if key == "damage":
        return rf"(?:{_AMOUNT})(?:\[[^\[\]]+\])?", "", "damage+=d6[fire]"
    if key == "save" or key.startswith("save-"):
        return _AMOUNT, "adv|dis|fail", f"{key}+=d4, {key}=adv, {key}=fail"
    if key in ROLLS:
        return _AMOUNT, "adv|dis", f"{key}+=d4, {key}=dis"
    if key in ATTACKED:
        return "", "adv|dis|critical", f"{key}=adv"
    if key in DEFENCES:
        return ".+", ".+", f"{key}+=fire"
    if key in TRIGGERS:
        return "", ".+", 'each-turn="damage d6", ends="save wis vs 13"'
    return ("", "off", f"{key}=off") if key in SWITCHES else (_NUMBER, "", f"{key}+=2")


def check_effects(effects: Sequence[Effect]) -> None:
    if len(effects) > MOST_EFFECTS:
        raise Refusal(tr("A condition has at most {limit} effects.", limit=MOST_EFFECTS))
    for each in effects:
        check_printable(each.key, each.value)
        signed, plain, example = _shapes(each.key)
        if not (each.value and re.fullmatch(signed if each.sign else plain, each.value, re.DOTALL)):
            if each.key not in _KEYS and (close := nearly_spells(each.key, _KEYS)):
                example = _shapes(close)[2]
            raise Refusal(tr("{word} is not an effect. Type it as in: {example}", word=_typed(each), example=example))


def check_fits_the_game(rules: AnyRules, effect: Effect) -> None:
    """None may be taken, and then count for nothing."""
    key, is_flat = effect.key, effect.sign and effect.value.isdigit()
    if key not in (*_KEYS, *rules.stats) and not key.startswith("save-") and (close := nearly_spells(key, _KEYS[:4])):
        raise Refusal(
            tr("{word} is not an effect. Type it as in: {example}", word=_typed(effect), example=_shapes(close)[2])
        )
    is_cards_edge = rules.own_rolls == "cards" and key == "check" and not effect.sign
    needs_our_rolls = key in ATTACKED or key.startswith("save") or (key in ROLLS and not (is_flat or is_cards_edge))
    if (rules.own_rolls and needs_our_rolls) or (rules.blow and key in DEFENCES):
        raise Refusal(
            tr(
                "{game} has its own rolls, so {word} would count for nothing. A plain number will do, as in check+=1.",
                game=tr(rules.title),
                word=_typed(effect),
            )
        )


def _typed(effect: Effect) -> str:
    return short(f"{effect.key}{effect.sign}={effect.value}")
