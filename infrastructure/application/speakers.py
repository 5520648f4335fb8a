"""Which characters the speakers of another tool's log become."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import timedelta

from msgspec.structs import replace

from rollbook.domain.kernel.messages import short, tr
from rollbook.domain.kernel.printable import check_printable
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.spelling import fold, suggestion
from rollbook.domain.table.commands import Newcomer
from rollbook.domain.table.names import LONGEST_NAME, check_name, tidy_name
from rollbook.domain.table.state import THE_GM, AnyTable
from rollbook.infrastructure.chats.messages import Message

LONGEST_BREAK = timedelta(hours=6)
MOST_PLAYERS = 20


def renamed(messages: Sequence[Message], joins: Iterable[str]) -> list[Message]:
    """`joins` are as typed: `Old name=Ana`. The GM's messages are left with no speaker."""
    speakers = {fold(each.speaker): each.speaker for each in messages}
    names = {key: _as_a_name(name) for key, name in speakers.items()}
    for join in joins:
        old, equals, new = map(tidy_name, join.rpartition("="))
        if not (equals and new):
            raise Refusal(tr('--as takes a speaker and a name, as in: --as "Old name=Ana"'))
        if fold(old) not in speakers:
            hint = suggestion(old, speakers.values())
            raise Refusal(tr("Nobody in that log is called {name}. {hint}", name=short(old), hint=hint).strip())
        if fold(new) != THE_GM.name:
            check_printable(new)
            check_name(new)
        names[fold(old)] = _as_a_name(new)
    return [replace(each, speaker=names[fold(each.speaker)]) for each in messages]


def _as_a_name(speaker: str) -> str:
    name = tidy_name(speaker[: LONGEST_NAME - 2])
    if fold(name) in ("", THE_GM.name):
        return ""
    try:
        check_name(name)
    except Refusal:
        return f"({name})"
    return name


def evenings_of(messages: Iterable[Message]) -> list[list[Message]]:
    evenings: list[list[Message]] = []
    for message in messages:
        if not evenings or message.time - evenings[-1][-1].time >= LONGEST_BREAK:
            evenings.append([])
        evenings[-1].append(message)
    return evenings


class Speakers:
    """No log says who is a player. Those heard on the most evenings are taken for them."""

    def __init__(self, evenings: Sequence[Sequence[Message]]) -> None:
        heard = Counter(
            key
            for evening in evenings
            for key in dict.fromkeys(fold(each.speaker) for each in evening if each.speaker and not each.is_private)
        )
        self._players, self._public = dict(heard.most_common(MOST_PLAYERS)), set(heard)
        self._is_a_crowd = len({fold(each.speaker) for evening in evenings for each in evening}) > MOST_PLAYERS

    def newcomer(self, name: str) -> Newcomer:
        """Someone who only ever whispers is kept out of the players' sight."""
        is_unseen = fold(name) not in self._public
        return Newcomer(0, name, npc=fold(name) not in self._players, hidden=is_unseen, unseen=is_unseen)

    def leaving(self, table: AnyTable) -> tuple[int, ...]:
        """Or years of monsters would be carried from each evening to the next."""
        return tuple(each.id for each in table.cast.values() if self._is_a_crowd and each.npc and not each.removed)
