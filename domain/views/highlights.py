"""The few moments with which a story opens. Each is given only if it happened."""

from collections import Counter
from collections.abc import Iterator, Sequence

from rollbook.domain.kernel.event import Personal
from rollbook.domain.kernel.messages import listed, tr, trn
from rollbook.domain.kernel.value import Value
from rollbook.domain.table.events import DamageMarked
from rollbook.domain.table.results import Resolved
from rollbook.domain.table.state import GM
from rollbook.domain.views.luck import LuckReport
from rollbook.domain.views.passages import Passage, dealers, follows_its_margin, is_only_dice
from rollbook.domain.views.rolls import RollView

MOST_HIGHLIGHTS = 6
MOST_NAMES = 5
LEAST_FACES = 6
"""With fewer, rolling low or high is no tale."""


class Highlight(Value):
    title: str
    text: str
    passage: Passage | None = None


_Roll = tuple[Passage, RollView]


def highlights(passages: Sequence[Passage], luck: LuckReport) -> tuple[Highlight, ...]:
    rolls = [(passage, passage.roll) for passage in passages if passage.roll]
    by_players = [roll for roll in rolls if _roller(roll[1]) in luck.players]
    found = [
        *(list(_closest_call(by_players)) or _closest_call(rolls)),
        *_biggest_blow(passages),
        *_turned_around(by_players),
        *_rare(
            tr("Critical"),
            tr("Criticals"),
            [roll for roll in rolls if roll[1].result.critical and roll[1].result.flags_matter],
        ),
        *_rare(
            tr("Fumble"),
            tr("Fumbles"),
            [roll for roll in rolls if roll[1].result.fumble and roll[1].result.flags_matter],
        ),
        *_fallen(passages),
        *_run_of_the_dice(luck),
    ]
    return tuple(found[:MOST_HIGHLIGHTS])


def _roller(roll: RollView) -> str:
    return roll.sides[0].who


def _roll_text(roll: RollView) -> str:
    name, label = _roller(roll), roll.label
    if is_only_dice(roll.result) or not label:
        return tr("{name}'s roll", name=name)
    return tr("{name}'s {roll}", name=name, roll=label)


def _deciding_margin(passage: Passage, result: Resolved) -> int | None:
    """None where something else decided the roll, such as a ruling, a fumble or a Joker."""
    margin = result.margin
    if margin is None or result.outcome is None or passage.entry.ruled_by or result.fumble:
        return None
    return abs(margin) if follows_its_margin(result) else None


def _closest_call(rolls: Sequence[_Roll]) -> Iterator[Highlight]:
    """Of equals, one with a reason, and then the latest."""
    judged = [
        (margin, *roll) for roll in reversed(rolls) if (margin := _deciding_margin(roll[0], roll[1].result)) is not None
    ]
    if not judged:
        return
    margin, passage, view = min(judged, key=lambda each: (each[0], not each[1].why))
    roll, result = _roll_text(view), view.result
    if result.outcome == "failure":
        text = (
            tr("{roll} missed by {margin}", roll=roll, margin=margin)
            if margin
            else tr("{roll} failed on a tie", roll=roll)
        )
    elif result.outcome == "partial":
        text = tr("{roll} was {margin} away from failing outright", roll=roll, margin=margin + 1)
    elif margin:
        text = tr("{roll} made it with {margin} to spare", roll=roll, margin=margin)
    else:
        text = tr("{roll} made it with nothing to spare", roll=roll)
    yield Highlight(tr("Closest call"), text, passage)


def _biggest_blow(passages: Sequence[Passage]) -> Iterator[Highlight]:
    blows = [
        (fact, entry, passage)
        for passage in passages
        for entry in passage.entries
        for fact in entry.facts
        if isinstance(fact, DamageMarked) and fact.amount
    ]
    if not blows:
        return
    blow, entry, passage = max(blows, key=lambda each: each[0].amount)
    name = entry.people[blow.who]
    if by := next((who for who in dealers(entry) if who not in (blow.who, GM)), None):
        text = tr("{dealer} dealt {amount} to {name}", dealer=entry.people[by], amount=blow.amount, name=name)
    else:
        text = tr("{name} took {amount}", name=name, amount=blow.amount)
    yield Highlight(tr("Biggest blow"), text, passage)


def _turned_around(rolls: Sequence[_Roll]) -> Iterator[Highlight]:
    for passage, roll in reversed(rolls):
        first = passage.opening
        if first and first.result.outcome == "failure" and roll.result.outcome == "success":
            text = tr("{roll} went from failure to success", roll=_roll_text(roll))
            yield Highlight(tr("Turned around"), text, passage)
            return


def _rare(one: str, many: str, rolls: Sequence[_Roll]) -> Iterator[Highlight]:
    if len(rolls) == 1:
        yield Highlight(one, _roll_text(rolls[0][1]), rolls[0][0])
    elif rolls:
        counts = Counter(_roller(roll[1]) for roll in rolls).most_common()
        yield Highlight(many, _some([tr("{count} for {name}", count=count, name=name) for name, count in counts]))


def _fallen(passages: Sequence[Passage]) -> Iterator[Highlight]:
    down = [
        entry.people[effect.fact.who]
        for passage in passages
        for entry in passage.entries
        for effect in entry.effects
        if effect.fells and isinstance(effect.fact, Personal)
    ]
    if names := [*dict.fromkeys(down)]:
        yield Highlight(tr("Went down"), _some(names))


def _some(words: Sequence[str]) -> str:
    more = len(words) - MOST_NAMES
    return listed([*words[:MOST_NAMES], trn("{count} more", "{count} more", more)] if more > 0 else words)


def _run_of_the_dice(luck: LuckReport) -> Iterator[Highlight]:
    marked = [
        each
        for each in luck.standings
        if each.who in luck.players and each.reading != "middling" and each.count >= LEAST_FACES
    ]
    if marked:
        furthest = max(marked, key=lambda each: abs(each.percentile - 50))
        yield Highlight(furthest.headline, furthest.comparison(luck.of_campaign))
