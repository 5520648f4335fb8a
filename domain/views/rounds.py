"""A fight in a story: its plain blows are summed up, a round at a time."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import groupby

from rollbook.domain.kernel.event import Personal
from rollbook.domain.kernel.messages import listed, tr, trn
from rollbook.domain.kernel.text import joined
from rollbook.domain.kernel.value import replace
from rollbook.domain.table.events import DamageHealed, DamageMarked, WentDown
from rollbook.domain.table.state import GM
from rollbook.domain.views.passages import Passage, Sequel, dealers

FEWEST_BLOWS = 4
"""That are summed up where no order of turns is running."""


def by_rounds(passages: Sequence[Passage], kept: Collection[int]) -> Iterator[Passage]:
    """The entries in `kept` are told by themselves, and so is any with a reason, a ruling or a second try."""
    named = 0
    for (is_plain, round), run in groupby(
        passages, lambda each: (_is_plain(each) and each.entry.number not in kept, each.round)
    ):
        blows = list(run)
        if not is_plain or (not round and len(blows) < FEWEST_BLOWS):
            yield from blows
        elif text := _summed_up(blows):
            text = tr("Round {number}: {text}", number=round, text=text) if round not in (0, named) else text
            named = round
            entries = [each.entry for each in blows]
            yield replace(blows[0], entries=entries, sequels=[Sequel(text)], is_summary=True)
        named = named if round else 0


def _is_plain(passage: Passage) -> bool:
    entry = passage.entry
    if passage.why or passage.tries or len(passage.entries) > 1 or entry.note or entry.secret_line or entry.mended:
        return False
    told = [each for each in entry.effects if each.story == "always" and not each.leads]
    is_a_blow = all(isinstance(each.fact, DamageMarked | DamageHealed | WentDown) for each in told)
    return is_a_blow and bool(told or passage.round)


def _summed_up(blows: Sequence[Passage]) -> str:
    hurt, healed, by, down = Counter[str](), Counter[str](), dict[str, list[str]](), list[str]()
    for entry in (each.entry for each in blows):
        for effect in entry.effects:
            fact = effect.fact
            if isinstance(fact, DamageMarked) and fact.amount:
                hurt[entry.people[fact.who]] += fact.amount
                dealt = [entry.people[who] for who in dealers(entry) if who not in (GM, fact.who)][:1]
                by.setdefault(entry.people[fact.who], []).extend(dealt)
            elif isinstance(fact, DamageHealed) and fact.amount:
                healed[entry.people[fact.who]] += fact.amount
            if effect.fells and isinstance(fact, Personal):
                down.append(entry.people[fact.who])
    words = [
        tr("{name} takes {amount} from {dealer}", name=name, amount=amount, dealer=listed(dict.fromkeys(by[name])))
        if by[name]
        else tr("{name} takes {amount}", name=name, amount=amount)
        for name, amount in hurt.items()
    ]
    words += [tr("{name} heals {amount}", name=name, amount=amount) for name, amount in healed.items()]
    down = list(dict.fromkeys(down))
    return joined(
        "; ", [*words, trn("{names} goes down", "{names} go down", len(down), names=listed(down)) if down else ""]
    )
