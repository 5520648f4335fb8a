"""Reading `initiative` and `next`."""

from collections.abc import Sequence
from typing import Any

from rollbook.domain.chance.chance import Typed
from rollbook.domain.dice.expression import StatName, Sum, dice_in, nodes_in
from rollbook.domain.features.decks.cards import entered_cards, take_faces
from rollbook.domain.features.decks.reading import take_deck
from rollbook.domain.features.decks.rules import pile_of
from rollbook.domain.features.turns.initiative import BY_CARDS
from rollbook.domain.features.turns.rules import TURNS, EndTurns, Entrant, PassTurn, SetTurns, way_of
from rollbook.domain.kernel.messages import short, tr
from rollbook.domain.kernel.numbers import WHOLE, whole
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.spelling import fold, match, nearly_spells
from rollbook.domain.kernel.value import replace
from rollbook.domain.language.rolls import is_amount, read_expression
from rollbook.domain.language.shortened import shortened_stats
from rollbook.domain.protocol.game import Language
from rollbook.domain.resolution.expressions import expression_of
from rollbook.domain.resolution.stat_words import stat_choices, stat_meant
from rollbook.domain.resolution.writing_out import starts_with_saved_roll
from rollbook.domain.syntax.line import Word
from rollbook.domain.syntax.reader import Reader
from rollbook.domain.syntax.words import is_option
from rollbook.domain.table.commands import Command
from rollbook.domain.table.versions import ACTIONS_SINCE


def read_initiative(reader: Reader[Any]) -> Command:
    if reader.flag("--end"):
        return EndTurns()
    join, faces = reader.flag("--join"), take_faces(reader)
    deck = take_deck(reader)
    entrants: list[Entrant] = []
    grouped = 0
    while reader and (reader.peek() != "with" or reader.named_exactly("with")):
        entrants += (last := _entrants(reader))
        if not reader.named_exactly("together") and reader.accept("together"):
            group = last if len(last) > 1 else entrants[grouped:]
            entrants[len(entrants) - len(group) + 1 :] = [
                replace(each, total=group[0].total, leader=group[0].who) for each in group[1:]
            ]
            grouped = len(entrants)
    by = None
    if reader.accept("with"):
        reader.unquote()
        by = BY_CARDS if reader.accept(BY_CARDS) else _read_dice(reader)
    command = SetTurns(tuple(entrants or _everyone(reader, join=join)), by, deck, join)
    if reader.called is not None and len(entrants) == 1 and not join and reader.table.rules_version >= ACTIONS_SINCE:
        command = replace(command, called=True)
    way, deck = way_of(reader.table, command)
    if faces and way == BY_CARDS:
        reader.typed = entered_cards(
            faces, pile_of(reader.table, deck), sum(not each.leader for each in command.entrants), 1
        )
    elif way and way != BY_CARDS:
        expression = expression_of(way, reader.table.rules_version)
        rolling = [entrant for entrant in command.entrants if entrant.total is None and not entrant.leader]
        reader.typed = _one_each(reader.typed, expression, len(rolling))
        _doubt_stats(reader, expression, rolling, typed=bool(by))
    return command


def _read_dice(reader: Reader[Any]) -> str:
    """A saved roll needs no `@`, as in `roll` and `damage`. A stat alone could be the total or a bonus."""
    word, cast = reader.peek(), reader.table.cast.values()
    if word and not is_amount(word):
        if any(starts_with_saved_roll(word, each) for each in cast):
            reader.words[0] = Word(f"@{reader.words[0].text}")
        elif any(word in each.stats for each in cast):
            raise Refusal(
                tr("To order by {stat} alone, type with @{stat}. To roll too, type with d20+@{stat}.", stat=short(word))
            )
    return read_expression(reader)


def _one_each(typed: Typed, expression: Sum, sides: int) -> Typed:
    """Where each rolls a single die, `/` may be left out."""
    dice = list(dice_in(expression))
    if len(typed) == 1 and len(typed[0]) == sides > 1 and len(dice) == 1 and dice[0].is_plain and dice[0].count == 1:
        return typed if typed[0][0] == "sum" or dice[0].digits else tuple((word,) for word in typed[0])
    return typed


def _entrants(reader: Reader[Any]) -> list[Entrant]:
    """A name or a range, perhaps with the total that they all have."""
    word, total = reader.words[0].text, None
    if not reader.named_exactly(word):
        if WHOLE.fullmatch(word):
            raise Refusal(tr("A total is joined to its name, as in: initiative Ana=17 Bo=12"))
        if (is_amount(fold(word)) or fold(word) == BY_CARDS) and match(word, reader.names) is None:
            raise Refusal(tr("Put with before it: initiative with {word}", word=short(word)))
        name, equals, number = word.rpartition("=")
        if equals and not is_option(reader.words[0]):
            total = whole(number, tr("The total"))
            reader.words[0] = Word(name)
    return [Entrant(character.id, total) for character in reader.group()]


def _everyone(reader: Reader[Any], *, join: bool) -> list[Entrant]:
    """Everyone present; or to join, those who are not yet in the order."""
    turns = TURNS.of(reader.table)
    placed = turns.order if join and turns else ()
    found = [Entrant(who) for who, each in reader.table.cast.items() if not each.removed and who not in placed]
    if placed and not found:
        raise Refusal(tr("Everyone is in the order already. Add the newcomer first, then: initiative --join WHO"))
    return found


def _doubt_stats(reader: Reader[Any], expression: Sum, entrants: Sequence[Entrant], *, typed: bool) -> None:
    """A lacking stat counts 0, so a misspelt one would otherwise pass unseen.

    The house rule may well name a stat that nobody here has, so it is doubted only for a near miss.
    """
    cast = [reader.table.character(each.who) for each in entrants]
    sheets = [
        stat_choices(each, reader.own_stats) | {saved.name: key for key, saved in each.rolls.items()} for each in cast
    ]
    if typed:
        shortened = (said for each in cast for said in shortened_stats(expression, each, reader.own_stats))
        for doubt in dict.fromkeys(shortened):
            reader.warn(doubt)
    for node in nodes_in(expression):
        if isinstance(node, StatName) and sheets and not any(stat_meant(node.name, sheet) for sheet in sheets):
            if close := _slip_for(node.name, [name for sheet in sheets for name in sheet]):
                raise Refusal(
                    tr(
                        "None of them has {stat}. Did you mean {word}? Say what to roll, as in: "
                        "initiative with d20+@{word}",
                        stat=short(node.name),
                        word=close,
                    )
                )
            if typed:
                reader.warn(tr("None of them has {stat}, so it counts 0.", stat=short(node.name)))


def _slip_for(word: str, names: Sequence[str]) -> str | None:
    """A name about one letter out, one with the same letters, or one that `word` spells at more length."""
    key = fold(word)
    alike = (
        name for name in names if sorted(fold(name)) == sorted(key) or (len(name) > 2 and key.startswith(fold(name)))
    )
    return nearly_spells(word, names) or next(alike, None)


LANGUAGE: Language[Any] = Language(verbs={"initiative": read_initiative, "next": lambda reader: PassTurn()})
