"""Reading `check`."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from rollbook.domain.dice.expression import dice_in
from rollbook.domain.games.files.commands import Check
from rollbook.domain.games.files.definition import MOD, STAT, CheckRule, Definition
from rollbook.domain.games.files.rules.checks import check_rule_of
from rollbook.domain.games.files.rules.sums import is_added, sizes_a_die, with_sums, words_in
from rollbook.domain.kernel.messages import short, tr
from rollbook.domain.kernel.numbers import whole
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.spelling import fold, match
from rollbook.domain.kernel.value import replace
from rollbook.domain.language.offers import checks_on, own_stats
from rollbook.domain.language.targets import EDGE_WORDS, TARGET_WORDS, read_edges, read_goal
from rollbook.domain.protocol.buttons import Offer
from rollbook.domain.resolution.expressions import dice_for
from rollbook.domain.resolution.stat_words import stat_choices
from rollbook.domain.resolution.twenties import D20
from rollbook.domain.syntax.line import quote
from rollbook.domain.syntax.reader import Reader
from rollbook.domain.table.commands import SIGNED_DICE, Edge, Goal, Modifier, Setting, Side
from rollbook.domain.table.events import DIE
from rollbook.domain.table.state import AnyTable, Character


def read_check(game: Definition, reader: Reader[None]) -> Check:
    """After the name, its parts come in any order."""
    rule = check_rule_of(game)
    reader.faces()
    roller = reader.who()
    stats: list[str] = []
    modifiers: list[Modifier] = []
    dice: list[str] = []
    edges: set[Edge] = set()
    goal: Goal | None = None
    while reader:
        word = reader.peek()
        if word in TARGET_WORDS:
            if goal:
                raise Refusal(tr("A roll has one target. Leave out the other."))
            goal = read_goal(reader, roller)
        elif word in EDGE_WORDS and word not in roller.stats:
            edges.update(read_edges(reader))
        elif word == "with" and len(reader.words) > 1:
            reader.take("")
        elif re.fullmatch(SIGNED_DICE, word):
            dice.append(fold(reader.take("")))
        else:
            rest, reader.words = reader.words[1:], reader.words[:1]
            side, _ = reader.side(roller, stat=partial(_stat, reader, roller))
            reader.words = rest
            stats += side.stats
            modifiers += side.modifiers
    aim = goal or rule.goal or Goal()
    if stats and roller.rolls.keys().isdisjoint(stats) and f"@{STAT}" not in fold(f"{rule.roll} {aim.amount}"):
        reader.warn(tr("{stat} only names this check: it counts in neither the roll nor the target.", stat=stats[0]))
    side = Side(roller.id, tuple(stats), tuple(modifiers))
    if dice and roller.rolls.keys().isdisjoint(stats):
        _check_dice_are_added(reader.table, replace(rule, goal=goal or rule.goal), side, dice)
    edge = edges.pop() if len(edges) == 1 else ""
    return Check(side, goal, edge, tuple(dice))


def _check_dice_are_added(table: AnyTable, rule: CheckRule, side: Side, dice: Sequence[str]) -> None:
    """Where modifiers go into a pool or a target, `+1d6` could mean that too."""
    expression, aim = dice_for(table, rule.roll), rule.goal or Goal()
    in_pool = MOD in words_in(expression)
    if is_added(MOD, expression) or not (in_pool or aim.under or f"@{MOD}" in fold(aim.amount)):
        return
    stats = tuple("+@" + re.sub(r"\W", "_", key) for key in side.stats)
    modifiers = tuple(f"{each.value:+}" for each in side.modifiers)
    words = ["roll", quote(table.character(side.who).name), with_sums(rule.roll, stats, modifiers) + "".join(dice)]
    if aim.amount and not aim.stat and aim.of is None:
        bands = "" if aim.success_at is None else f"/{aim.success_at}"
        words += ["under" if aim.under else "vs", with_sums(aim.amount, stats, modifiers) + bands]
    if in_pool:
        sign, count = dice[0][0], dice[0][1:].partition("d")[0] or "1"
        raise Refusal(
            tr(
                "{dice} could change the pool or the total. For the pool, type {number}. For the total, type: {line}",
                dice=short(dice[0]),
                number=short(sign + count),
                line=" ".join(words),
            )
        )
    raise Refusal(
        tr(
            "{dice} could change the target or the roll. For the target, roll it first and type its total, as in +3. "
            "For the roll, type: {line}",
            dice=short(dice[0]),
            line=" ".join(words),
        )
    )


def plain_value(game: Definition, text: str) -> str:
    found = re.fullmatch("[dD]([0-9]+)", text.strip())
    return f"{found[1]}:{DIE}" if found and game.check and sizes_a_die(game.check.roll) else text


def read_die_size(name: str, text: str) -> Setting | None:
    size, _, tag = text.partition(":")
    return Setting(name, whole(size, name), DIE) if tag == DIE else None


def _stat(reader: Reader[None], roller: Character, typed: str) -> str:
    """A stat or a saved roll, by its folded name."""
    word = typed.removeprefix("+").removeprefix("@") or typed
    choices = stat_choices(roller, reader.own_stats) | {saved.name: key for key, saved in roller.rolls.items()}
    if (key := match(word, choices)) in roller.rolls:
        return str(key)
    if key is None and (count := re.fullmatch(r"([+-][0-9]{1,3})d", fold(typed))):
        raise Refusal(tr("A modifier is a plain number. Type {number}, without the d.", number=count[1]))
    if key is None and (fold(word) == "on" or re.match(r"[+-]?[0-9]*d[0-9%(]", fold(word))):
        raise Refusal(tr("A check rolls the game's own dice. Add more as +1d4. For other dice or a table, use roll."))
    return reader.stat(roller, word, [*(saved.name for saved in roller.rolls.values()), *reader.usage.words])


def completions(table: AnyTable, verb: str) -> Iterable[str]:
    if verb != "check":
        return ()
    return [saved.name for each in table.cast.values() for saved in each.rolls.values()]


def offers(game: Definition, table: AnyTable, character: Character) -> Iterator[Offer]:
    if game.check is None:
        return
    yield from checks_on(character, own_stats(character))
    dice = dice_for(table, game.check.roll)
    if is_added(STAT, dice) or STAT not in words_in(dice) | set(
        re.findall(r"@(\w+)", (game.check.goal or Goal()).amount)
    ):
        yield Offer("check", tr("plain check"), f"check {quote(character.name)}")
    if any(each.die == D20 for each in dice_in(dice)):
        yield Offer("edge", tr("advantage"), "adv")
        yield Offer("edge", tr("disadvantage"), "dis")
