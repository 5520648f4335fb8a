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
from rollbook.domain.kernel.numbers import WHOLE, whole
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.spelling import fold, match, nearly_spells
from rollbook.domain.kernel.value import replace
from rollbook.domain.language.offers import checks_on, own_stats
from rollbook.domain.language.targets import EDGE_WORDS, TARGET_WORDS, TENS_WORDS, read_edges, read_goal
from rollbook.domain.protocol.buttons import Offer
from rollbook.domain.resolution.expressions import dice_for
from rollbook.domain.resolution.stat_words import stat_choices
from rollbook.domain.resolution.twenties import D20
from rollbook.domain.syntax.line import quote
from rollbook.domain.syntax.reader import Reader
from rollbook.domain.table.commands import SIGNED_DICE, Edge, Goal, Modifier, Setting, Side
from rollbook.domain.table.events import DIE
from rollbook.domain.table.results import check_in_sight
from rollbook.domain.table.state import GM, AnyTable, Character


def read_check(game: Definition, reader: Reader[None]) -> Check:
    reader.faces()
    return _read_side(game, reader, None)


def _read_side(game: Definition, reader: Reader[None], opposing: str | None) -> Check:
    """After the name, its parts come in any order. The second side is `opposing` the check of that name."""
    check_rule_of(game)
    roller = reader.who()
    name, tens, against = opposing or _take_name(game, reader, roller), 0, None
    rule = check_rule_of(game, name)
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
            if opposing is None and _is_opposed(game, rule, reader):
                reader.take("")
                against = replace(_read_side(game, reader, name), name="")
            else:
                goal = read_goal(reader, roller)
        elif rule.tens and word in TENS_WORDS and word not in roller.stats:
            tens += TENS_WORDS[fold(reader.take(""))]
        elif word in EDGE_WORDS and word not in roller.stats:
            edges.update(read_edges(reader))
        elif word == "with" and len(reader.words) > 1:
            reader.take("")
        elif re.fullmatch(SIGNED_DICE, word):
            dice.append(fold(reader.take("")))
        else:
            rest, reader.words = reader.words[1:], reader.words[:1]
            side, _ = reader.side(roller, stat=partial(_stat, reader, roller, rule))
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
    return Check(side, goal, edge, tuple(dice), name, tens, against)


def _take_name(game: Definition, reader: Reader[None], roller: Character) -> str:
    """Of the check, if it is a named one. A stat of that name comes first."""
    for at, word in enumerate(fold(each.text) for each in reader.words):
        if word in game.checks and word not in (*roller.stats, *roller.rolls):
            del reader.words[at]
            return word
    return ""


def _is_opposed(game: Definition, rule: CheckRule, reader: Reader[None]) -> bool:
    """`vs Bo stealth` is, but not `vs Bo @stealth`, nor a stat that the game holds to be a fixed number."""
    words = [each.text for each in reader.words[1:3]]
    if not (rule.opposed and words and reader.peek() == "vs") or WHOLE.fullmatch(words[0]) or "@" in words[0]:
        return False
    if fold(words[0]) != "gm" and match(words[0], reader.names) is None:
        return False
    stat = re.sub("[+-][0-9]+$", "", fold(words[1])) if len(words) > 1 else ""
    fixed = filter(None, (*rule.fixed, game.fights.defence))
    return "@" not in stat and not (stat and any(each.startswith(game.stats.get(stat, stat)) for each in fixed))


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


def _stat(reader: Reader[None], roller: Character, rule: CheckRule, typed: str) -> str:
    """A stat or a saved roll, by its folded name."""
    word = typed.removeprefix("+").removeprefix("@") or typed
    choices = stat_choices(roller, reader.own_stats) | {saved.name: key for key, saved in roller.rolls.items()}
    if (key := match(word, choices)) in roller.rolls:
        return str(key)
    usual = {name: name for name in rule.untrained} if isinstance(rule.untrained, tuple) and roller.id != GM else {}
    if (key is None or fold(word) in usual) and (name := match(word, usual)):
        return name
    if key is None and (count := re.fullmatch(r"([+-][0-9]{1,3})d", fold(typed))):
        raise Refusal(tr("A modifier is a plain number. Type {number}, without the d.", number=count[1]))
    if key is None and (fold(word) == "on" or re.match(r"[+-]?[0-9]*d[0-9%(]", fold(word))):
        raise Refusal(tr("A check rolls the game's own dice. Add more as +1d4. For other dice or a table, use roll."))
    is_a_word = re.fullmatch(r"[^\W\d_][^\W\d_]*(?:[ -][^\W\d_]+)*", word) and not reader.named_exactly(word)
    if (
        rule.untrained is True
        and key is None
        and is_a_word
        and roller.id != GM
        and not nearly_spells(fold(word), [*map(fold, choices), *reader.usage.words])
    ):
        check_in_sight(roller)
        reader.warn(tr("{name} has no {stat}, so it counts 0.", name=roller.name, stat=short(word)))
        return fold(word)
    return reader.stat(roller, word, [*usual, *(saved.name for saved in roller.rolls.values()), *reader.usage.words])


def completions(game: Definition, table: AnyTable, verb: str) -> Iterable[str]:
    if verb != "check":
        return ()
    saved = [each.name for one in table.cast.values() for each in one.rolls.values()]
    usual = game.check.untrained if game.check and isinstance(game.check.untrained, tuple) else ()
    return [*saved, *usual, *game.checks, *(TENS_WORDS if game.check and game.check.tens else ())]


def offers(game: Definition, table: AnyTable, character: Character) -> Iterator[Offer]:
    if game.check is None:
        return
    yield from checks_on(character, own_stats(character, but=(game.fights.defence, *game.check.fixed)))
    dice = dice_for(table, game.check.roll)
    if is_added(STAT, dice) or STAT not in words_in(dice) | set(
        re.findall(r"@(\w+)", (game.check.goal or Goal()).amount)
    ):
        yield Offer("check", tr("plain check"), f"check {quote(character.name)}")
    if any(each.die == D20 for each in dice_in(dice)):
        yield Offer("edge", tr("advantage"), "adv")
        yield Offer("edge", tr("disadvantage"), "dis")
    if game.check.tens:
        yield Offer("edge", tr("bonus die"), "bonus")
        yield Offer("edge", tr("penalty die"), "penalty")
    for name in game.checks:
        yield Offer("edge", name, name)
