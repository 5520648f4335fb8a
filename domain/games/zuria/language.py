"""Reading Jaun Zuria's lines."""

import re
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import cast

from rollbook.domain.games.zuria.commands import (
    Answers,
    AskLanguage,
    Attack,
    Check,
    Defence,
    Effort,
    EndOrder,
    EquipArmour,
    EquipWeapon,
    Hurt,
    Initiative,
    NextTurn,
    Piece,
    Revive,
    Wake,
)
from rollbook.domain.games.zuria.lists import (
    DIFFICULTIES,
    HARDNESSES,
    KINDS,
    KNOWN_WEAPONS,
    SIZES,
    STATS,
    Weapon,
    weapons_by_name,
)
from rollbook.domain.games.zuria.rules.equipment import (
    PIECES,
    UNRATED,
    WEAPON_KINDS,
    described_weapon,
    is_weapon_name,
    rated_weapon,
)
from rollbook.domain.games.zuria.rules.initiative import everyone_able
from rollbook.domain.games.zuria.rules.sheets import SETTINGS
from rollbook.domain.games.zuria.rules.validity import check_unaware
from rollbook.domain.games.zuria.state import ZuriaState, ZuriaTable
from rollbook.domain.language.mechanisms.health import not_rolled
from rollbook.domain.language.play import read_grant
from rollbook.domain.language.reader import MODIFIER, Reader, spread_range
from rollbook.domain.language.rolls import is_amount
from rollbook.domain.messages import short, tr
from rollbook.domain.numbers import WHOLE, whole
from rollbook.domain.refusal import Refusal
from rollbook.domain.spelling import fold, keyword, match, suggestion
from rollbook.domain.table.commands import Command, Modifier, Setting
from rollbook.domain.table.mechanisms.saved_rolls import looks_like_a_roll
from rollbook.domain.table.rolls import stat_choices
from rollbook.domain.table.state import Character
from rollbook.domain.value import replace

_POINTS = ("help=", "hinder=", "language=")
_FIGHTING = (*_POINTS, "weapon=", "guard", "covered", "ranged")
_DEFENCES = ("direct", "guard", "covered")
_EQUIPMENT = ("weapon", "armour", "armor")


def _answers(text: str) -> Answers:
    found = re.fullmatch("([0-9]{1,3})/([0-9]{1,3})", text)
    if not text:
        raise Refusal(tr("Language is right answers out of those asked, such as 4/5, not nothing."))
    if not found:
        raise Refusal(tr("Language is right answers out of those asked, such as 4/5, not {text}.", text=short(text)))
    return Answers(int(found[1]), int(found[2]))


def _points(own: dict[str, str], key: str) -> Modifier | None:
    if key not in own:
        return None
    number, _, trait = own[key].partition(":")
    return Modifier(whole(number, key), trait)


def _weapon(reader: Reader[ZuriaState], character: Character, word: str) -> str | int:
    if WHOLE.fullmatch(word):
        return whole(word, "weapon")
    held = [weapon.name for weapon in reader.table.game.sheet(character.id).weapons]
    names = {name: fold(name) for name in (*KNOWN_WEAPONS, *held)}
    if key := match(word, names):
        return key
    if word:
        problem = tr("{name} has no weapon called {word}.", name=character.name, word=short(word))
    else:
        problem = tr("{name} has no weapon called that.", name=character.name)
    raise Refusal(f"{problem} {suggestion(word, names)}")


def _defence(words: Collection[str]) -> Defence | None:
    defence = Defence("guard" in words, "covered" in words, "direct" in words)
    return None if defence == Defence() else defence


def _effort(
    reader: Reader[ZuriaState],
    character: Character,
    keywords: Collection[str] = _POINTS,
    ends: Callable[[str], bool] = lambda word: False,
) -> tuple[Effort, dict[str, str]]:
    side, own = reader.side(character, keywords, ends=ends, can_oppose=True)
    if not own:
        return Effort(side), own
    language = _answers(own["language"]) if "language" in own else None
    weapon = _weapon(reader, character, own["weapon"]) if "weapon" in own else None
    return Effort(side, _points(own, "help"), _points(own, "hinder"), language, weapon, _defence(own)), own


def read_check(reader: Reader[ZuriaState]) -> Command:
    reader.faces()
    effort, _ = _effort(reader, reader.who())
    against, target = _opposition(reader) if reader.accept("vs") else (None, None)
    return Check(effort, against, target, reader.line.secret)


def _opposition(reader: Reader[ZuriaState]) -> tuple[Effort | None, int | None]:
    word = reader.take(tr("a number, a ladder word or a name after vs"))
    if WHOLE.fullmatch(word):
        return None, reader.last_number(whole(word, tr("The target")))
    rung, named = DIFFICULTIES.get(fold(word)), reader.named_exactly(word)
    if rung is not None and not named:
        return None, reader.last_number(rung)
    if rung is not None and not reader:
        raise Refusal(
            tr(
                "{word} is both a name and a difficulty. Type vs {rung} for the one, or vs {word} +0 for them.",
                word=word,
                rung=rung,
            )
        )
    if not named and match(word, reader.names) is None:
        hint = suggestion(word, [*reader.names, *DIFFICULTIES])
        problem = tr("{word} is not a number, a ladder word or a name.", word=short(word))
        raise Refusal(f"{problem} {hint}")
    return _effort(reader, reader.find(word))[0], None


def read_attack(reader: Reader[ZuriaState]) -> Command:
    reader.faces()
    attacker, first = _effort(reader, reader.who(), _FIGHTING)
    if not reader.accept("vs") or WHOLE.fullmatch(reader.peek()):
        reader.misuse(tr("An attack needs vs and a defender"))
    defender, second = _effort(reader, reader.who(), (*_FIGHTING, "unaware="))
    unaware = None
    if "unaware" in second:
        rung = DIFFICULTIES.get(fold(second["unaware"]))
        unaware = whole(second["unaware"], "unaware") if rung is None else rung
        check_unaware(defender)
    return Attack(attacker, defender, "ranged" in first or "ranged" in second, unaware)


def read_initiative(reader: Reader[ZuriaState]) -> Command:
    if reader.flag("--end"):
        return EndOrder()
    join = reader.flag("--join")
    reader.faces()
    if not reader and not join:
        return everyone_able(reader.table)
    efforts: list[Effort] = []
    while reader or not efforts:
        group = reader.group()
        effort, _ = _effort(reader, group[0], ends=_starts_a_side(reader, group[0]))
        efforts += [replace(effort, side=replace(effort.side, who=each.id)) for each in group]
    return Initiative(tuple(efforts), join)


def _starts_a_side(reader: Reader[ZuriaState], current: Character) -> Callable[[str], bool]:
    stats = {name: name for name in stat_choices(current, STATS)}

    def starts(word: str) -> bool:
        if reader.named_exactly(word):
            return True
        if MODIFIER.fullmatch(word) or "=" in word:
            return False
        return bool(spread_range(word)) or match(word, stats | {name: name for name in reader.names}) not in stats

    return starts


def read_damage(reader: Reader[ZuriaState]) -> Command:
    who = reader.several(is_amount)
    if looks_like_a_roll(reader.peek()):
        raise not_rolled("damage", reader.peek())
    amount = reader.number(tr("the damage"))
    words = [keyword(reader.take(""), _DEFENCES, tr("a word for damage")) for _ in range(len(reader.words))]
    return Hurt(who, amount, _defence(words))


def read_equip(reader: Reader[ZuriaState]) -> Command:
    who = reader.several(lambda word: word in _EQUIPMENT)
    if keyword(reader.take(tr("weapon or armour")), _EQUIPMENT, tr("equipment")) == "weapon":
        weapon = _new_weapon(reader, reader.take(tr("the weapon's name")), reader.table.game.sheet(who[0]).weapons)
        if MODIFIER.fullmatch(reader.peek()):
            weapon = replace(weapon, modifier=reader.number(tr("the modifier")))
        if reader.peek() in WEAPON_KINDS and not weapon.kind:
            weapon = replace(weapon, kind=fold(reader.take("")))
        return EquipWeapon(who, weapon)
    piece = cast(Piece, keyword(reader.take(tr("the kind of armour")), PIECES, tr("a kind of armour")))
    return EquipArmour(who, piece, reader.number(tr("the armour's value")) if piece == "full" else None)


def _new_weapon(reader: Reader[ZuriaState], name: str, held: Sequence[Weapon]) -> Weapon:
    if not is_weapon_name(name):
        reader.misuse(tr("A weapon needs a name before its damage"))
    known = weapons_by_name(held).get(fold(name))
    if re.fullmatch("[0-9]+", reader.peek()):
        damage = reader.number(tr("the weapon's damage"))
        kind = fold(reader.take("")) if reader.peek() in WEAPON_KINDS else ""
        return rated_weapon(name, damage, kind, known)
    if known and (not reader or MODIFIER.fullmatch(reader.peek())):
        return known
    if reader.words and WHOLE.fullmatch(reader.words[-1].text) and len(reader.words) < 3:
        raise Refusal(tr('A weapon is a name, quoted if it has spaces, then its damage with no sign: "long sword" 3'))
    if not reader or UNRATED & {fold(word.text) for word in reader.words}:
        raise Refusal(
            tr("That weapon needs a number for its damage, as in: equip WHO weapon {weapon} 3", weapon=short(name))
        )
    size = keyword(reader.take(tr("a size")), SIZES, tr("a size"))
    hardness = keyword(reader.take(tr("a hardness")), HARDNESSES, tr("a hardness"))
    kind = keyword(reader.take(tr("a kind")), KINDS, tr("a kind of weapon"))
    return described_weapon(name, size, hardness, kind)


def read_setting(name: str, text: str) -> Setting | None:
    return Setting(name, text) if name in SETTINGS else None


def completions(table: ZuriaTable, verb: str) -> Iterable[str]:
    sheets = table.game.sheets.values()
    traits = ["", *(f":{trait}" for sheet in sheets for trait in sheet.traits)]
    points = [f"{key}{trait}" for key in ("help=2", "help=3", "hinder=1", "hinder=2") for trait in traits]
    weapons = [*KNOWN_WEAPONS, *(weapon.name for sheet in sheets for weapon in sheet.weapons)]
    return {
        "check": [*points, "language=", *DIFFICULTIES],
        "attack": [*points, *_FIGHTING[2:], "unaware=", *(f"weapon={name}" for name in weapons)],
        "initiative": points,
        "damage": _DEFENCES,
        "equip": ["weapon", "armour", "firearm", *weapons, *PIECES, *SIZES, *HARDNESSES, *KINDS],
    }.get(verb, ())


VERBS: dict[str, Callable[[Reader[ZuriaState]], Command]] = {
    "check": read_check,
    "attack": read_attack,
    "initiative": read_initiative,
    "next": lambda reader: NextTurn(),
    "damage": read_damage,
    "revive": lambda reader: Revive(reader.who().id),
    "wake": lambda reader: Wake(reader.who().id),
    "language": lambda reader: AskLanguage(reader.who().id, _answers(reader.take(tr("the answers")))),
    "equip": read_equip,
    "grant": read_grant,
}
