"""Reading `add`, `set` and `unset`."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any

from rollbook.domain.kernel.messages import short, tr
from rollbook.domain.kernel.numbers import WHOLE, whole
from rollbook.domain.kernel.patterns import lazy_pattern
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.spelling import fold, match
from rollbook.domain.kernel.value import replace
from rollbook.domain.language.likeness import ROLL, copied, take_likeness, with_hit_dice
from rollbook.domain.language.settings import known_stat, read_dice, read_name, read_settings, stat_key
from rollbook.domain.language.sheet_words import in_english, setting_for
from rollbook.domain.protocol.game import AnyGame
from rollbook.domain.syntax.line import quote
from rollbook.domain.syntax.reader import Reader, spread_range
from rollbook.domain.table.commands import Adjust, Adjustment, Change, Erasure, Newcomer, Set, Setting, Step, Unset
from rollbook.domain.table.names import LONGEST_NAME as LONGEST_NAME
from rollbook.domain.table.names import STAT_NAME as STAT_NAME
from rollbook.domain.table.rules import check_newer_rules
from rollbook.domain.table.sheet import looks_like_a_roll
from rollbook.domain.table.state import AnyTable, Character
from rollbook.domain.table.stats import stepped
from rollbook.domain.table.validity import check_newcomer_count
from rollbook.domain.table.versions import ACTIONS_SINCE, STEPS_SINCE

_SETTING = lazy_pattern(rf"({STAT_NAME})=(.*)", re.DOTALL)
_STEP = lazy_pattern(rf"({STAT_NAME})([+-]) *=(.*)", re.DOTALL)
_SLIP = lazy_pattern(r"-?npc|-?pej|-new|-file|=[+-]?[0-9]*|\w+(?:[:+=]|[*/:]=)[+-]?[0-9]+", re.IGNORECASE)


def read_newcomers(reader: Reader[Any], game: AnyGame) -> list[Newcomer]:
    """The characters of an `add`, still without ids."""
    npc, new, path = reader.flag("--npc"), reader.flag("--new"), reader.option("--file")
    _take_faces(reader)
    if path is not None:
        from rollbook.domain.language.party.stats import newcomers_in

        found = newcomers_in(reader, reader.rows(path), game, npc, new)
    else:
        names: list[str] = []
        pairs: list[tuple[str, str]] = []
        like = take_likeness(reader, game)
        while reader or not names:
            quoted = bool(reader) and reader.words[0].quoted
            word = reader.take(tr("a name"))
            if _STEP.fullmatch(word):
                raise Refusal(
                    tr("{typed} changes a stat, and a new character has none yet. Type STAT=N.", typed=short(word))
                )
            if names and not quoted and word in ("secret", "hidden"):
                raise Refusal(
                    tr(
                        "To keep someone unseen, type --secret. If {word} is a name, give it a capital.",
                        word=word,
                    )
                )
            if setting := _SETTING.fullmatch(word):
                pairs.append((setting[1], setting[2]))
            elif pairs or (not quoted and _SLIP.fullmatch(word)):
                reader.misuse(
                    tr("{word} is not a stat or an option, and does not look meant as a name", word=short(word))
                )
            elif quoted:
                names.append(word)
            elif re.fullmatch("[0-9]+-[0-9]+", word):
                joined = f"{names[-1] if names else 'Goblin'}{short(word)}"
                raise Refusal(tr("A range is joined to its name, as in: add {names}", names=quote(joined)))
            elif names and (times := re.fullmatch("[x×]([0-9]{1,3})", word)):
                joined = quote(f"{names[-1]}1-{times[1]}")
                raise Refusal(tr("A range is joined to its name, as in: add {names}", names=joined))
            else:
                parts = word.split(",") if re.fullmatch(r"[\w,'.-]+", word) else [word]
                names += [name for part in parts if part for name in spread_range(part) or [part]]
        settings = _settings(reader, game, None, with_hit_dice(reader, like, pairs) if like else pairs, new)
        each = copied(reader, like, settings) if like else Newcomer(0, "", npc, settings)
        found = [replace(each, name=read_name(name)) for name in names]
    check_newcomer_count(len(found))
    return found


def _take_faces(reader: Reader[Any]) -> None:
    """Elsewhere, a lone `=` is a slip in typing a stat."""
    values = [word.text.partition("=")[2] for word in reader.words]
    if any(looks_like_a_roll(value) or value == ROLL for value in values):
        reader.faces()


def read_set(reader: Reader[Any], game: AnyGame) -> Set | Adjust:
    new = reader.flag("--new")
    _take_faces(reader)
    cast = [reader.table.to_edit(who) for who in reader.several(stop=lambda word: "=" in word or WHOLE.fullmatch(word))]
    pairs: list[tuple[str, str]] = []
    amounts: list[tuple[str, int]] = []
    others: list[Setting] = []
    while reader or not (pairs or amounts or others):
        word = reader.take(tr("a stat"))
        if (step := _STEP.fullmatch(word)) and (
            other := _by_words_or_dice(reader, game, *map(str.strip, step.groups()))
        ):
            others.append(other)
            continue
        if step:
            amount = whole(step[3].strip(), tr("The amount"))
            amounts.append((step[1].strip(), amount if step[2] == "+" else -amount))
            continue
        setting = _SETTING.fullmatch(word) or reader.misuse(tr("A stat is typed as STAT=N, STAT+=N or STAT-=N"))
        relative = re.match(r"\+([0-9]{1,9})", setting[2])
        if relative and not looks_like_a_roll(setting[2]):
            raise Refusal(_set_or_raise(reader, game, cast[0], setting[1], relative[1]))
        pairs.append((setting[1], setting[2]))
    adjustments = tuple(
        Adjustment(
            each.id,
            tuple(Step(_stat(reader, game, each, word, whole_word=new), amount) for word, amount in amounts),
            (
                *_settings(reader, game, each, pairs, new),
                *(_named_for(reader, game, each, one) for one in _merged(others)),
            ),
        )
        for each in cast
    )
    if not amounts:
        return Set(tuple(Change(each.who, each.settings) for each in adjustments))
    if reader.table.rules_version < STEPS_SINCE:
        raise Refusal(_set_plainly(game, reader.table, cast[0], adjustments[0].steps[0]))
    return Adjust(adjustments)


def _by_words_or_dice(reader: Reader[Any], game: AnyGame, name: str, sign: str, text: str) -> Setting | None:
    """A `+=` or `-=` of something other than a number."""
    if own := game.sheet_entry(name, sign, text):
        return own
    if not looks_like_a_roll(text):
        return None
    check_newer_rules(reader.table, ACTIONS_SINCE)
    return Setting(name, read_dice(name, text), sign)


def _merged(settings: Iterable[Setting]) -> Iterator[Setting]:
    """`gear+=rope gear+=lamp` is `gear+=rope,lamp`. Dice are never joined."""
    for (name, tag), alike in groupby(settings, lambda each: (each.name, each.tag)):
        if tag in ("+", "-"):
            yield from alike
        else:
            yield Setting(name, ",".join(str(each.value) for each in alike), tag)


def _named_for(reader: Reader[Any], game: AnyGame, character: Character, setting: Setting) -> Setting:
    return replace(setting, name=_stat(reader, game, character, setting.name)) if setting.tag in ("+", "-") else setting


def _settings(
    reader: Reader[Any], game: AnyGame, character: Character | None, pairs: list[tuple[str, str]], new: bool
) -> tuple[Setting, ...]:
    who, sheet = (character.id, character.stats) if character else (None, {})
    return read_settings(in_english(game, reader.table, who, pairs, reader.warn, new), game, reader.warn, sheet, new)


def read_unset(reader: Reader[Any], game: AnyGame) -> Unset:
    cast = reader.group()
    while len(reader.words) > 1 and _is_a_name(reader, game, cast[0], reader.words[0].text):
        cast += reader.group()
    words = [reader.take(tr("a stat")) for _ in range(len(reader.words) or 1)]
    erasures = {each.id: Erasure(each.id, tuple(_stat(reader, game, each, word) for word in words)) for each in cast}
    return Unset(tuple(erasures.values()))


def _is_a_name(reader: Reader[Any], game: AnyGame, first: Character, word: str) -> bool:
    """A stat beats the start of a name."""
    if reader.named_exactly(word):
        return True
    on_a_sheet = any(fold(word) in each.stats or fold(word) in each.rolls for each in reader.table.cast.values())
    if on_a_sheet or stat_key(setting_for(game, reader.table, word), game, first.stats):
        return False
    return bool(spread_range(word)) or match(word, reader.names) is not None


def _stat(reader: Reader[Any], game: AnyGame, character: Character, word: str, *, whole_word: bool = False) -> str:
    """A word that names no stat is left for the table to refuse."""
    word = setting_for(game, reader.table, word)
    if whole_word or fold(word) in character.rolls:
        return game.rules.stats.get(fold(word), word)
    return known_stat(word, game, character.stats) or word


def _set_plainly(game: AnyGame, table: AnyTable, character: Character, step: Step) -> str:
    setting = stepped(game.rules, table, character, step)
    return tr(
        "+= and -= need newer rules than this session was started under. For {name}, type {plain}. "
        "They work from the next evening on: new --after SESSION",
        name=character.name,
        plain=quote(f"{setting.name}={setting.value}"),
    )


def _set_or_raise(reader: Reader[Any], game: AnyGame, character: Character, word: str, digits: str) -> str:
    stat, key = short(word), stat_key(word, game, character.stats) or ""
    typed, plain = f"{stat}=+{digits}", f"{stat}={digits}"
    if not character.number(key):
        return tr("{typed} could set it or raise it. Type {plain} to set it.", typed=typed, plain=plain)
    choice = tr(
        "{typed} could set it or raise it. Type {plain} to set it, or {raised} to raise it.",
        typed=typed,
        plain=plain,
        raised=f"{stat}={character.number(key) + int(digits)}",
    )
    if reader.table.rules_version < STEPS_SINCE:
        return choice
    shorter = tr("{step} raises it too.", step=f"{stat}+={digits}")
    return f"{choice} {shorter}"
