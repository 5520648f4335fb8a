"""Reading Jaun Zuria's lines."""

from collections.abc import Callable, Collection, Iterable

from rollbook.domain.features.health.reading import read_blow
from rollbook.domain.games.zuria import answers, basque
from rollbook.domain.games.zuria.commands import (
    Attack,
    Check,
    Defence,
    Effort,
    EndOrder,
    Hurt,
    Initiative,
    NextTurn,
    Revive,
    Wake,
)
from rollbook.domain.games.zuria.gear import named_weapon, read_equip
from rollbook.domain.games.zuria.lists import (
    DIFFICULTIES,
    HARDNESSES,
    KINDS,
    KNOWN_WEAPONS,
    SIZES,
    STATS,
)
from rollbook.domain.games.zuria.rules.equipment import (
    PIECES,
)
from rollbook.domain.games.zuria.rules.initiative import everyone_able
from rollbook.domain.games.zuria.rules.sheets import SETTINGS
from rollbook.domain.games.zuria.rules.validity import check_unaware
from rollbook.domain.games.zuria.state import ZuriaState, ZuriaTable
from rollbook.domain.kernel.messages import short, tr
from rollbook.domain.kernel.numbers import WHOLE, whole
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.spelling import fold, keyword, match, suggestion
from rollbook.domain.kernel.value import replace
from rollbook.domain.language.play import read_grant
from rollbook.domain.language.respelling import respell_next, respell_sides
from rollbook.domain.language.rolls import is_amount
from rollbook.domain.resolution.stat_words import stat_choices
from rollbook.domain.syntax.reader import GM_WORDS, MODIFIER, Reader, spread_range
from rollbook.domain.table.commands import Command, Heal, Modifier, Setting
from rollbook.domain.table.sheet import looks_like_a_roll
from rollbook.domain.table.state import Character

_POINTS = ("help=", "hinder=", "language=")
_FIGHTING = (*_POINTS, "weapon=", "guard", "covered", "ranged")
_DEFENCES = ("direct", "guard", "covered")


def _points(own: dict[str, str], key: str) -> Modifier | None:
    if key not in own:
        return None
    number, _, trait = own[key].partition(":")
    return Modifier(whole(number, key), trait)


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
    language = answers.answers_on_a_roll(reader.table, own["language"]) if "language" in own else None
    weapon = named_weapon(reader, character, own["weapon"]) if "weapon" in own else None
    return Effort(side, _points(own, "help"), _points(own, "hinder"), language, weapon, _defence(own)), own


def _begin_roll(reader: Reader[ZuriaState]) -> None:
    reader.faces()
    respell_sides(reader, basque.KEYS, basque.ON_A_SIDE)


def _rung(word: str) -> int | None:
    return DIFFICULTIES.get(basque.RUNGS.english(word) or fold(word))


def read_check(reader: Reader[ZuriaState]) -> Command:
    _begin_roll(reader)
    effort, _ = _effort(reader, reader.who())
    against, target = _opposition(reader) if reader.accept("vs") else (None, None)
    effort, *others = answers.for_the_pupil(reader.table, [effort, against] if against else [effort])
    return Check(effort, others[0] if others else None, target, reader.line.secret)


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
    if not named and match(word, reader.names) is None and fold(word) not in GM_WORDS:
        if (rung := _rung(word)) is not None:
            return None, reader.last_number(rung)
        hint = suggestion(word, [*reader.names, *DIFFICULTIES])
        problem = tr("{word} is not a number, a ladder word or a name.", word=short(word))
        raise Refusal(f"{problem} {hint}")
    return _effort(reader, reader.find(word))[0], None


def read_attack(reader: Reader[ZuriaState]) -> Command:
    _begin_roll(reader)
    attacker, first = _effort(reader, reader.who(), _FIGHTING)
    if not reader.accept("vs") or WHOLE.fullmatch(reader.peek()):
        reader.misuse(tr("An attack needs vs and a defender"))
    defender, second = _effort(reader, reader.who(), (*_FIGHTING, "unaware="))
    attacker, defender = answers.for_the_pupil(reader.table, [attacker, defender])
    unaware = None
    if "unaware" in second:
        rung = _rung(second["unaware"])
        unaware = whole(second["unaware"], "unaware") if rung is None else rung
        check_unaware(defender)
    return Attack(attacker, defender, "ranged" in first or "ranged" in second, unaware)


def read_initiative(reader: Reader[ZuriaState]) -> Command:
    if reader.flag("--end"):
        return EndOrder()
    join = reader.flag("--join")
    _begin_roll(reader)
    if not reader and not join:
        return everyone_able(reader.table)
    efforts: list[Effort] = []
    while reader or not efforts:
        group = reader.group()
        effort, _ = _effort(reader, group[0], ends=_starts_a_side(reader, group[0]))
        efforts += [replace(effort, side=replace(effort.side, who=each.id)) for each in group]
    return Initiative(tuple(answers.for_the_pupil(reader.table, efforts)), join)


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
    words = []
    while reader:
        respell_next(reader, basque.DEFENCES)
        words.append(keyword(reader.take(""), _DEFENCES, tr("a word for damage")))
    return Hurt(who, amount, _defence(words))


def read_setting(name: str, text: str) -> Setting | None:
    return Setting(name, text) if name in SETTINGS else None


def completions(table: ZuriaTable, verb: str) -> Iterable[str]:
    sheets = table.game.sheets.values()
    traits = ["", *(f":{trait}" for sheet in sheets for trait in sheet.traits)]
    sizes = {"help": (2, 3), "hinder": (1, 2)}
    points = [
        f"{key}={size}{trait}"
        for meant in sizes
        for key in _with_basque(meant)
        for size in sizes[meant]
        for trait in traits
    ]
    asking = [f"{key}=" for key in _with_basque("language")]
    held = [weapon.name for sheet in sheets for weapon in sheet.weapons]
    match verb:
        case "check":
            return [*points, *asking, *DIFFICULTIES]
        case "attack":
            weapons = [f"weapon={name}" for name in ("", *KNOWN_WEAPONS, *held)]
            weapons += [f"arma={name}" for name in (*basque.WEAPONS.offered(), *held)]
            bare = ("guard", "covered", "ranged")
            unaware = [f"{key}=" for key in _with_basque("unaware")]
            return [*points, *asking, *bare, *basque.ON_A_SIDE.offered(bare), *unaware, *weapons]
        case "initiative":
            return points
        case "damage":
            return [*_DEFENCES, *basque.DEFENCES.offered()]
        case "language":
            return answers.offered()
        case "equip":
            english = ["weapon", "armour", "firearm", *KNOWN_WEAPONS, *held, *PIECES, *SIZES, *HARDNESSES, *KINDS]
            lists = (basque.WEAPONS, basque.PIECES, basque.COLUMNS)
            return [*english, *basque.EQUIPMENT.offered(english), *(word for each in lists for word in each.offered())]
    return ()


def _with_basque(key: str) -> list[str]:
    return [key, *basque.KEYS.offered([key])]


def not_rolled(verb: str, dice: str) -> Refusal:
    return Refusal(
        tr(
            "In this game {verb} takes a whole number, not {dice}. Type roll {dice}, then {verb} WHO N with the total.",
            verb=verb,
            dice=short(dice),
        )
    )


def read_heal(reader: Reader[ZuriaState]) -> Command:
    blow = read_blow(reader, tr("the healing"))
    if not isinstance(blow.amount, int):
        raise not_rolled("heal", blow.amount)
    return Heal(blow.who, blow.amount)


VERBS: dict[str, Callable[[Reader[ZuriaState]], Command]] = {
    "check": read_check,
    "attack": read_attack,
    "initiative": read_initiative,
    "next": lambda reader: NextTurn(),
    "damage": read_damage,
    "heal": read_heal,
    "revive": lambda reader: Revive(reader.who().id),
    "wake": lambda reader: Wake(reader.who().id),
    "language": answers.read_language,
    "equip": read_equip,
    "grant": read_grant,
}
