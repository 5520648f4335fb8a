"""A session's title, from a few of its rows."""

from rollbook.domain.features.title.rules import TitleSet
from rollbook.domain.log.entry import Facts
from rollbook.domain.log.events import EntryAmended, EntryPlaced, EntryVoided
from rollbook.infrastructure.logformat.codec import Codec, EntryRestated, Unreadable
from rollbook.infrastructure.storage.mapper import EntryLinked, read_outside
from rollbook.infrastructure.storage.recorder import Recorder

_MOVING = (EntryVoided, EntryAmended, EntryPlaced, EntryRestated)


def last_title_facts(recorder: Recorder, codec: Codec, session: str) -> Facts | None:
    """The fact that last gave it a title, if any did. None if a correction bears on that, so only a load can tell."""
    titles = recorder.rows_about(session, [TitleSet.topic], last=True)
    if not titles:
        return ()
    title, link = titles[0], [EntryLinked.topic]
    before = recorder.rows_about(session, link, below=title.originator_version, last=True)
    if not before:
        return None
    try:
        closing = read_outside(EntryLinked.topic, before[0].state)
        assert isinstance(closing, EntryLinked)
        for row in recorder.rows_about(session, [kind.topic for kind in _MOVING], above=before[0].originator_version):
            fact = codec.decode(row.topic, row.state)
            names_it = isinstance(fact, EntryVoided | EntryAmended) and fact.entry == closing.entry + 1
            if names_it or isinstance(fact, EntryPlaced) or row.originator_version < title.originator_version:
                return None
        return (codec.decode(title.topic, title.state),)
    except Unreadable:
        return ()
