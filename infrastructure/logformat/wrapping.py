"""Entry 1 holds only the events that the first release knew.

That release then reads far enough to learn that it must be upgraded, and does not report damage. A newer event
travels there inside a `rule.set`, whose name is its topic and whose value is its bytes.
"""

from rollbook.domain.kernel.event import Event
from rollbook.domain.kernel.messages import tr
from rollbook.domain.table.events import RuleSet
from rollbook.infrastructure.logformat.codec import Codec, Unreadable


def wrapped(codec: Codec, event: Event) -> Event:
    if event.since == 1:
        return event
    topic, data = codec.encode(event)
    return RuleSet(topic, data.decode())


def unwrapped(codec: Codec, event: Event) -> Event:
    """No house rule has a `/` in its name."""
    if not (isinstance(event, RuleSet) and "/" in event.name):
        return event
    inner = codec.decode(event.name, str(event.value).encode())
    if wrapped(codec, inner) != event:
        raise Unreadable(tr("its events are not in canonical form"))
    return inner
