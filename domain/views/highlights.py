"""The few moments with which a story opens. Each is given only if it happened."""

from collections import Counter
from collections.abc import Iterator, Sequence

from rollbook.domain.features.health.rules import WentDown
from rollbook.domain.games.protocol import AnyGame
from rollbook.domain.kernel.messages import listed, tr, trn
from rollbook.domain.kernel.value import Value
from rollbook.domain.table.events import DamageMarked
from rollbook.domain.table.results import Names, Resolved
from rollbook.domain.views.beats import Beat
from rollbook.domain.views.luck import LuckReport
from rollbook.domain.views.passages import follows_its_margin, is_only_dice
from rollbook.domain.views.phrases import label_text

MOST_HIGHLIGHTS = 6
MOST_NAMES = 5
LEAST_FACES = 6
"""With fewer, rolling low or high is no tale."""


class Moment(Value):
    """A beat, and where it is."""

    beat: Beat
    game: AnyGame
    names: Names
    place: str
    """Its scene, and in a campaign its evening."""


class Highlight(Value):
    title: str
    text: str
    moment: Moment | None = None


_Roll = tuple[Moment, Resolved]


def highlights(moments: Sequence[Moment], luck: LuckReport) -> tuple[Highlight, ...]:
    rolls = [(moment, moment.beat.result) for moment in moments if moment.beat.result]
    by_players = [roll for roll in rolls if _roller(*roll) in luck.players]
    found = [
        *(list(_closest_call(by_players)) or _closest_call(rolls)),
        *_biggest_blow(moments),
        *_turned_around(by_players),
        *_rare(tr("Critical"), tr("Criticals"), [roll for roll in rolls if roll[1].critical]),
        *_rare(tr("Fumble"), tr("Fumbles"), [roll for roll in rolls if roll[1].fumble]),
        *_fallen(moments),
        *_run_of_the_dice(luck),
    ]
    return tuple(found[:MOST_HIGHLIGHTS])


def _roller(moment: Moment, result: Resolved) -> str:
    return moment.names[result.side.who]


def _roll_text(moment: Moment, result: Resolved) -> str:
    name, label = _roller(moment, result), label_text(moment.game, result)
    if is_only_dice(result) or not label:
        return tr("{name}'s roll", name=name)
    return tr("{name}'s {roll}", name=name, roll=label)


def _deciding_margin(moment: Moment, result: Resolved) -> int | None:
    """None where something else decided the roll, such as a ruling, a fumble or a Joker."""
    margin = result.margin
    if margin is None or result.outcome is None or moment.beat.ruled or result.fumble:
        return None
    return abs(margin) if follows_its_margin(result) else None


def _closest_call(rolls: Sequence[_Roll]) -> Iterator[Highlight]:
    """Of equals, one with a reason, and then the latest."""
    judged = [(margin, *roll) for roll in reversed(rolls) if (margin := _deciding_margin(*roll)) is not None]
    if not judged:
        return
    margin, moment, result = min(judged, key=lambda each: (each[0], not each[1].beat.why))
    roll = _roll_text(moment, result)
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
    yield Highlight(tr("Closest call"), text, moment)


def _biggest_blow(moments: Sequence[Moment]) -> Iterator[Highlight]:
    blows = [(blow, moment) for moment in moments for blow in moment.beat.blows]
    if not blows:
        return
    blow, moment = max(blows, key=lambda each: each[0].amount)
    name = moment.names[blow.who]
    if blow.by is None:
        text = tr("{name} took {amount}", name=name, amount=blow.amount)
    else:
        text = tr("{dealer} dealt {amount} to {name}", dealer=moment.names[blow.by], amount=blow.amount, name=name)
    yield Highlight(tr("Biggest blow"), text, moment)


def _turned_around(rolls: Sequence[_Roll]) -> Iterator[Highlight]:
    for moment, result in reversed(rolls):
        if moment.beat.first_outcome == "failure" and result.outcome == "success":
            text = tr("{roll} went from failure to success", roll=_roll_text(moment, result))
            yield Highlight(tr("Turned around"), text, moment)
            return


def _rare(one: str, many: str, rolls: Sequence[_Roll]) -> Iterator[Highlight]:
    if len(rolls) == 1:
        yield Highlight(one, _roll_text(*rolls[0]), rolls[0][0])
    elif rolls:
        counts = Counter(_roller(*roll) for roll in rolls).most_common()
        yield Highlight(many, _some([tr("{count} for {name}", count=count, name=name) for name, count in counts]))


def _fallen(moments: Sequence[Moment]) -> Iterator[Highlight]:
    facts = ((moment, fact) for moment in moments for effect in moment.beat.effects for fact in effect.facts)
    down = [
        moment.names[fact.who]
        for moment, fact in facts
        if isinstance(fact, WentDown) or (isinstance(fact, DamageMarked) and fact.fells)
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
