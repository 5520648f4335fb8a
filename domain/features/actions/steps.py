"""An action's text, read into its steps. They are data, and nothing in them is run as code."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import NoReturn

from rollbook.domain.dice.doubts import check_plain
from rollbook.domain.dice.expression import dice_in
from rollbook.domain.dice.parser import parses
from rollbook.domain.dice.spellings import respell
from rollbook.domain.features.lists.rules import list_setting
from rollbook.domain.features.tags.words import Lasting, read_lasting
from rollbook.domain.kernel.messages import short, tr
from rollbook.domain.kernel.numbers import whole
from rollbook.domain.kernel.patterns import lazy_pattern
from rollbook.domain.kernel.printable import check_printable
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.spelling import fold, keyword, nearly_spells
from rollbook.domain.kernel.value import Value, replace
from rollbook.domain.resolution.expressions import expression_of
from rollbook.domain.syntax.line import quote, split
from rollbook.domain.table.commands import Setting
from rollbook.domain.table.effects import Share, is_effect, shares_in
from rollbook.domain.table.names import STAT_NAME, check_stat_name, tidy_name
from rollbook.domain.table.rules import RULES_VERSION
from rollbook.domain.table.sheet import counter_in, looks_like_a_roll

MOST_STEPS = 12
LONGEST_ACTION = 1000
VERBS = ("attack", "check", "save", "damage", "heal", "tag", "untag", "set", "rest", "spend")
_STEP = lazy_pattern(r"""(?:(?<=[=\s])(?:"[^"]*"|'[^']*')|[^;])+""")
_IF = lazy_pattern(r"(.+?) +if +([\w ,-]+)", re.IGNORECASE)
_EXAMPLES = {
    "attack": "attack d20+5",
    "check": "check shoot vs 2",
    "save": "save dex vs 15",
    "damage": "damage 2d6[fire] half",
    "heal": "heal d8+3",
    "tag": "tag prone 1",
    "untag": "untag prone",
    "set": "set temp=d4+4",
    "rest": "rest hp slots",
    "spend": "spend slots 1",
}


class _Conditional(Value, kw_only=True):
    only: tuple[str, ...] = ()
    """The grades or outcomes that it is for, if it names any."""


class Step(_Conditional):
    text: str


class AttackStep(Step):
    roll: str
    against: str
    """A stat or a number. Empty for the game's defence."""
    far: bool


class CheckStep(AttackStep):
    """An attack with the game's own check. Its `roll` holds the stats."""


class SaveStep(Step):
    stat: str
    roll: str
    """In place of a stat."""
    against: str


class AmountStep(Step):
    roll: str


class DamageStep(AmountStep):
    half: bool
    shares: Mapping[str, Share]
    """By grade."""


class HealStep(AmountStep):
    pass


class SetStep(AmountStep):
    name: str
    sign: str


class WriteStep(Step):
    """A `set` of a list or a counter."""

    setting: Setting


class TagStep(Step):
    name: str
    lasting: Lasting


class UntagStep(Step):
    name: str


class RestStep(Step):
    counters: tuple[str, ...]
    half: bool


class SpendStep(Step):
    counter: str
    amount: int


RollingStep = AttackStep | SaveStep | AmountStep


def is_an_action(text: str) -> bool:
    """Or was meant as one."""
    first, space, _ = fold(text.strip()).partition(" ")
    return (
        ";" in text
        or (bool(space) and first in VERBS)
        or (bool(space) and not parses(text) and nearly_spells(first, VERBS) is not None)
    )


@contextmanager
def in_step(number: int, text: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Refusal(
            tr("Step {number}, {step}: {problem}", number=number, step=short(text), problem=refusal)
        ) from None


@lru_cache(maxsize=512)
def steps_in(action: str) -> tuple[Step, ...]:
    if len(action) > LONGEST_ACTION:
        raise Refusal(tr("An action holds at most {limit:,} characters.", limit=LONGEST_ACTION))
    check_printable(action)
    steps: list[Step] = []
    for number, text in enumerate(filter(None, map(str.strip, _STEP.findall(action))), 1):
        with in_step(number, text):
            bare, only = found.groups() if (found := _IF.fullmatch(text)) else (text, "")
            grades = tuple(fold(only).replace(" or ", ",").replace(",", " ").split())
            steps += [replace(each, text=each.text + if_words(grades), only=grades) for each in _read(bare)]
    if not 1 <= len(steps) <= MOST_STEPS:
        raise Refusal(tr("An action has from 1 to {limit} steps, with ; between them.", limit=MOST_STEPS))
    return tuple(steps)


def if_words(grades: Sequence[str]) -> str:
    return f" if {','.join(grades)}" if grades else ""


def _read(text: str) -> list[Step]:
    verb, _, rest = " ".join(text.split()).partition(" ")
    verb = keyword(verb, VERBS, tr("a step"))
    words = split(text).words if verb in VERBS[5:] else ()
    names = [fold(tidy_name(word.text)) for word in words]

    def shaped(pattern: str) -> re.Match[str]:
        return re.fullmatch(pattern, rest, re.IGNORECASE) or misshapen()

    def misshapen() -> NoReturn:
        raise Refusal(tr("Type it as in: {example}", example=_EXAMPLES[verb]))

    match verb:
        case "attack":
            found = shaped(r"(.+?)( ranged)?(?: vs ([^\W\d][\w -]*?|[0-9]{1,6}))?( ranged)?")
            return [AttackStep(text, _dice(found[1], needed=True), fold(found[3] or ""), bool(found[2] or found[4]))]
        case "check":
            found = shaped(r"((?:[^\W\d][\w-]*)(?: [^\W\d][\w-]*)*?)(?: vs ([^\W\d][\w -]*?|[0-9]{1,6}))?")
            return [CheckStep(text, fold(found[1]), fold(found[2] or ""), False)]
        case "save":
            found = shaped(r"(.+?)(?: (?:vs dc|vs|dc) (\S+))?")
            against = found[2] and _dice(found[2], needed=False)
            if re.fullmatch(r"[^\W\d][\w-]*", found[1]) and not parses(found[1]):
                return [SaveStep(text, fold(found[1]), "", against or "")]
            return [SaveStep(text, "", _dice(found[1], needed=True), against or misshapen())]
        case "damage":
            found = shaped(r"(.+?)( half)?((?: [^\W\d][\w-]*=[^\W\d]+)*)")
            return [DamageStep(text, _dice(found[1]), bool(found[2]), shares_in(found[3]))]
        case "heal":
            return [HealStep(text, _dice(shaped(".+")[0]))]
        case "set" if words:
            return [_set_step(word.text) or misshapen() for word in words]
        case "tag" if words and len((lasting := read_lasting(words, 1)).rest) == 1 and not is_effect(names[0]):
            return [TagStep(text, tidy_name(words[0].text), lasting)]
        case "untag" if len(words) == 1:
            return [UntagStep(text, names[0])]
        case "rest" if counters := tuple(name for name in names if name != "half"):
            return [RestStep(text, counters, "half" in names)]
        case "spend":
            counter, amounts = (
                [each for each in names if not each.isdigit()],
                [each for each in names if each.isdigit()],
            )
            if len(counter) == 1 and len(amounts) <= 1 and (amount := whole((amounts or ["1"])[0], tr("The amount"))):
                return [SpendStep(text, counter[0], amount)]
    return misshapen()


def _set_step(word: str) -> Step | None:
    if not (found := re.fullmatch(rf"({STAT_NAME}?)([+-]?)=(.+)", word)):
        return None
    name, sign, value = found.groups()
    text = f"set {quote(word)}"
    check_stat_name(name, ())
    if setting := list_setting(name, sign, value) or (Setting(name, value) if counter_in(value) and not sign else None):
        return WriteStep(text, setting)
    return SetStep(text, _dice(value), name, sign)


def _dice(typed: str, *, needed: bool | None = None) -> str:
    """`needed` says whether it must have dice, or must have none."""
    text = respell(typed)
    has_dice = bool(dice_in(expression_of(text, RULES_VERSION)))
    check_plain(text)
    if needed and not has_dice and "@" not in text:
        raise Refusal(tr("It has no dice in it. Write some, as in d20+5."))
    if needed is False and has_dice:
        raise Refusal(tr("A target has no dice. Roll those first, then use their total: vs 12"))
    return text


def may_roll(step: Step) -> bool:
    """An `@word` could be a saved roll."""
    return isinstance(step, AttackStep | SaveStep) or (isinstance(step, AmountStep) and looks_like_a_roll(step.roll))
