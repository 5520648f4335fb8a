"""Reading Simbran's lines, and its tables."""

from collections.abc import Iterable, Sequence

from rollbook.domain.features.result_tables.rows import read_result_table
from rollbook.domain.features.result_tables.rules import spanning_dice
from rollbook.domain.games.simbran import italian
from rollbook.domain.games.simbran.commands import Ability, Check, Improve, SetTable, TableRow
from rollbook.domain.games.simbran.lists import (
    CHARACTERISTICS,
    FUMBLE_KINDS,
    GENERAL,
    GENERAL_IN_THE_BOOK,
    RANGES,
    TALENT,
)
from rollbook.domain.games.simbran.rules.validity import check_ability_name, check_nothing_seems_hidden
from rollbook.domain.games.simbran.state import SimbranState, SimbranTable
from rollbook.domain.kernel.messages import listed, short, tr
from rollbook.domain.kernel.numbers import whole
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.spelling import fold, keyword, match, nearly_spells, suggestion
from rollbook.domain.kernel.value import replace
from rollbook.domain.language.respelling import respell_sides
from rollbook.domain.language.rolls import read_expression
from rollbook.domain.protocol.own_words import NO_SYNONYMS
from rollbook.domain.syntax.line import plain_signs
from rollbook.domain.syntax.reader import Reader
from rollbook.domain.table.commands import Command, Modifier, Setting
from rollbook.domain.table.results import check_in_sight
from rollbook.domain.table.state import GM, Character
from rollbook.domain.table.versions import TABLE_DICE_SINCE

_SPELLINGS = {fold(name): name for name in CHARACTERISTICS}


def _characteristic(text: str) -> str:
    if meant := italian.CHARACTERISTICS.english(text):
        return meant
    return _SPELLINGS[keyword(text.strip(), _SPELLINGS, tr("a characteristic"))] if text else ""


def _ability(word: str) -> Ability:
    name, _, characteristic = word.partition(":")
    check_ability_name(name)
    return Ability(name, _characteristic(characteristic))


def _abilities(character: Character) -> dict[str, str]:
    return {stat.name: stat.name for key, stat in character.stats.items() if key not in RANGES}


def read_setting(name: str, text: str) -> Setting:
    value, _, tag = (part.strip() for part in text.partition(":"))
    if name in RANGES:
        return Setting(name, whole(value, name), tag)
    is_talent = TALENT in (fold(value), italian.VALUES.english(value))
    return Setting(name, TALENT if is_talent else whole(value, name), _characteristic(tag))


def _one_ability(character: Character, words: Sequence[str]) -> str:
    if not words:
        return tr("A check names one ability, as in: check {name} climb +10", name=character.name)
    named = words[0]
    for word in words[1:]:
        named = listed([named, word])
    return tr(
        "A check names one ability, not {words}, as in: check {name} climb +10", words=short(named), name=character.name
    )


def read_check(reader: Reader[SimbranState]) -> Command:
    reader.faces()
    respell_sides(reader, NO_SYNONYMS, italian.ON_A_SIDE)
    character = reader.who()
    side, own = reader.side(character, ("unowned", "hidden="), stat=lambda word: word)
    if len(side.stats) > 1 or not (side.stats or character.id == GM):
        if any(nearly_spells(word, ["unowned"]) for word in side.stats):
            raise Refusal(tr("A check names one ability. For one that is not on the sheet, the word is unowned."))
        raise Refusal(_one_ability(character, side.stats))
    ability = _ability(side.stats[0]) if side.stats else None
    if ability and "unowned" not in own:
        name = match(ability.name, _abilities(character))
        if name is None:
            check_in_sight(character)
            hint = suggestion(ability.name, _abilities(character)) or tr("A modifier needs no sheet: +70.")
            raise Refusal(
                tr(
                    "{name} has no {ability}. {hint} If it is not owned, add the word unowned.",
                    name=character.name,
                    ability=short(ability.name),
                    hint=hint,
                )
            )
        ability = replace(ability, name=name)
    check_nothing_seems_hidden(side)
    hidden = None
    if "hidden" in own:
        number, _, label = own["hidden"].partition(":")
        hidden = Modifier(whole(number, "hidden"), label)
    target = reader.target()
    return Check(replace(side, stats=()), ability, "unowned" in own, hidden, target, reader.line.secret)


def read_improve(reader: Reader[SimbranState]) -> Command:
    new = reader.flag("--new")
    reader.faces()
    character = reader.who()
    ability = _ability(reader.take(tr("an ability")))
    known = {each.name: each.name for each in reader.table.game.earned.get(character.id, ())} | _abilities(character)
    name = None if new else match(ability.name, known)
    if not name and not new and (close := nearly_spells(ability.name, known)):
        raise Refusal(
            tr(
                "{word} nearly spells {close}. Type {close}, or add --new for another ability.",
                word=short(ability.name),
                close=close,
            )
        )
    return Improve(character.id, replace(ability, name=name or ability.name), read_expression(reader, character))


def read_table(reader: Reader[SimbranState]) -> Command:
    name = reader.take(tr("a name"))
    is_ability = any(fold(name) in character.stats for character in reader.table.cast.values())
    if fold(plain_signs(name)) in GENERAL_IN_THE_BOOK and not is_ability:
        name = GENERAL
    elif not is_ability and fold(name) not in reader.table.game.tables:
        name = italian.TABLES.english(name) or name
    printed = read_result_table(reader)
    rows = tuple(TableRow(row.start, row.result, row.success) for row in printed.rows)
    says_more = reader.table.rules_version >= TABLE_DICE_SINCE and printed.dice != spanning_dice(
        [row.start for row in rows]
    )
    return SetTable(name, rows, printed.dice if says_more else "")


def completions(table: SimbranTable, verb: str) -> Iterable[str]:
    if verb == "roll":
        return [each.name for each in table.game.tables.values()]
    return {
        "check": ["unowned", "hidden=", *italian.ON_A_SIDE.offered()],
        "table": [GENERAL, *FUMBLE_KINDS, *italian.TABLES.offered()],
    }.get(verb, ())


VERBS = {"check": read_check, "improve": read_improve, "table": read_table}
