"""The evening's title."""

from rollbook.domain.chance.chance import Chance
from rollbook.domain.kernel.event import Event
from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.printable import check_printable
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.value import replace
from rollbook.domain.table.commands import NewerCommand
from rollbook.domain.table.rules import EntryFacts, FeatureRules

LONGEST_TITLE = 200


class SetTitle(NewerCommand, tag="title"):
    title: str


class TitleSet(Event):
    topic = "title.set/1"
    since = 2
    title: str


def _set(facts: EntryFacts, command: SetTitle, chance: Chance) -> None:
    title = command.title
    check_printable(title)
    if not 1 <= len(title) <= LONGEST_TITLE or title != " ".join(title.split()):
        raise Refusal(
            tr("A title is one line of at most {longest} characters. Put more in a note.", longest=LONGEST_TITLE)
        )
    facts.state(TitleSet(title))


RULES = FeatureRules(
    decide={SetTitle: _set},
    evolve={TitleSet: lambda table, event: replace(table, title=event.title)},
)
