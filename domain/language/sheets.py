"""Reading `add` and `set`."""

import re
from typing import Any

from rollbook.domain.games.protocol import AnyGame
from rollbook.domain.language.party_file import newcomers_in
from rollbook.domain.language.reader import Reader, spread_range
from rollbook.domain.language.settings import read_name, read_settings, stat_key
from rollbook.domain.messages import short, tr
from rollbook.domain.numbers import WHOLE
from rollbook.domain.refusal import Refusal
from rollbook.domain.table.commands import Change, Newcomer, Set
from rollbook.domain.table.names import LONGEST_NAME as LONGEST_NAME
from rollbook.domain.table.names import STAT_NAME as STAT_NAME
from rollbook.domain.table.validity import check_newcomer_count

_SETTING = re.compile(rf"({STAT_NAME})=(.*)", re.DOTALL)
_SLIP = re.compile(r"-?npc|-new|-file|=[+-]?[0-9]*|\w+[:+=][+-]?[0-9]+", re.IGNORECASE)


def read_newcomers(reader: Reader[Any], game: AnyGame) -> list[Newcomer]:
    """The characters of an `add`, still without ids."""
    npc, new, path = reader.flag("--npc"), reader.flag("--new"), reader.option("--file")
    if path is not None:
        found = newcomers_in(reader, reader.rows(path), game, npc, new)
    else:
        names: list[str] = []
        pairs: list[tuple[str, str]] = []
        while reader or not names:
            quoted = bool(reader) and reader.words[0].quoted
            word = reader.take(tr("a name"))
            if setting := _SETTING.fullmatch(word):
                pairs.append((setting[1], setting[2]))
            elif pairs or (not quoted and _SLIP.fullmatch(word)):
                reader.misuse(
                    tr("{word} is not a stat or an option, and does not look meant as a name", word=short(word))
                )
            elif quoted:
                names.append(word)
            else:
                parts = word.split(",") if re.fullmatch(r"[\w,'.-]+", word) else [word]
                names += [name for part in parts if part for name in spread_range(part) or [part]]
        settings = read_settings(pairs, game, reader.warn, {}, new)
        found = [Newcomer(0, read_name(name), npc, settings) for name in names]
    check_newcomer_count(len(found))
    return found


def read_set(reader: Reader[Any], game: AnyGame) -> Set:
    new = reader.flag("--new")
    who = reader.several(stop=lambda word: "=" in word or WHOLE.fullmatch(word))
    pairs: list[tuple[str, str]] = []
    while reader or not pairs:
        setting = _SETTING.fullmatch(reader.take(tr("a stat"))) or reader.misuse(tr("A stat is typed as STAT=N"))
        if relative := re.match(r"\+([0-9]{1,9})", setting[2]):
            stats = reader.table.character(who[0]).stats
            now = reader.table.character(who[0]).number(stat_key(setting[1], game, stats) or "")
            raise Refusal(_set_or_raise(short(setting[0]), setting[1], relative[1], now))
        pairs.append((setting[1], setting[2]))
    return Set(
        tuple(
            Change(each, read_settings(pairs, game, reader.warn, reader.table.sheet(each).stats, new)) for each in who
        )
    )


def _set_or_raise(typed: str, stat: str, digits: str, now: int) -> str:
    plain = f"{stat}={digits}"
    if not now:
        return tr("{typed} could set it or raise it. Type {plain} to set it.", typed=typed, plain=plain)
    return tr(
        "{typed} could set it or raise it. Type {plain} to set it, or {raised} to raise it.",
        typed=typed,
        plain=plain,
        raised=f"{stat}={now + int(digits)}",
    )
