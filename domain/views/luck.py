"""How the dice and cards have run, against what was to be expected."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import pairwise
from statistics import fmean

from rollbook.domain.chance.faces import (
    FACE_RANKS,
    FATE,
    JOKER,
    NUMBER_RANKS,
    CardsDrawn,
    DiceRolled,
    Die,
    Drawn,
    faces_of,
    rank,
    take,
)
from rollbook.domain.chance.tally import Face
from rollbook.domain.kernel.messages import meaning, tr, translatable
from rollbook.domain.kernel.value import Value, replace
from rollbook.domain.log.corrections.top_up import faces_for
from rollbook.domain.log.entry import draws_in
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.log.repeats import result_on
from rollbook.domain.table.results import Names
from rollbook.domain.views.grades import grade_of, grade_word
from rollbook.domain.views.latest_names import latest_names
from rollbook.domain.views.phrases import face_text
from rollbook.domain.views.standings import Standing, card_value, standing, values_left

LEAST_EXPECTED = 5
UNUSUAL_BELOW = 0.01
MOST_BARS = 20
CARDS = "cards"
_VERDICTS = {
    "too few": translatable("too few"),
    "unusual": translatable("unusual"),
    "ordinary": meaning("luck that is nothing unusual", "ordinary"),
}


class Bar(Value):
    label: str
    seen: int
    expected: float


class Run(Value):
    """One person's faces on one kind of die or deck, from one source."""

    who: str
    die: str
    source: str
    count: int
    bars: tuple[Bar, ...]
    p_value: float | None
    """None while there are too few."""
    mean: float
    expected_mean: float

    def verdict(self, groups: int) -> str:
        """A code, which `verdict_word` puts into words."""
        if self.p_value is None:
            return "too few"
        return "unusual" if self.p_value * groups < UNUSUAL_BELOW else "ordinary"


class LuckReport(Value):
    """Two questions apart: whether each person rolled low or high, and whether each kind of die looks fair."""

    runs: tuple[Run, ...]
    standings: tuple[Standing, ...]
    players: frozenset[str]
    of_campaign: bool
    grades: Mapping[str, Mapping[str, int]] = {}
    """How often each person rolled each grade, best first."""

    @property
    def verdicts(self) -> set[str]:
        return {run.verdict(len(self.runs)) for run in self.runs}

    def only(self, who: str) -> "LuckReport":
        return replace(
            self,
            runs=tuple(run for run in self.runs if run.who == who),
            standings=tuple(each for each in self.standings if each.who == who),
            grades={name: counts for name, counts in self.grades.items() if name == who},
        )

    def grades_text(self, who: str) -> str:
        return ", ".join(f"{grade_word(grade)} ×{count}" for grade, count in self.grades.get(who, {}).items())


def verdict_word(code: str) -> str:
    return tr(_VERDICTS[code])


def die_word(code: str) -> str:
    """What a run was rolled on. Dice notation is the same in every language."""
    if code == f"d{FATE}":
        return tr("Fate dice")
    return tr("cards") if code == CARDS else code


def chi_square_tail(statistic: float, freedom: int) -> float:
    """The chance of a statistic this large: the closed form for whole degrees of freedom."""
    half = statistic / 2
    if half <= 0:
        return 1.0
    odd = freedom % 2 / 2
    terms = (math.exp((k + odd) * math.log(half) - half - math.lgamma(k + odd + 1)) for k in range(freedom // 2))
    return min(1.0, math.fsum(terms) + (math.erfc(math.sqrt(half)) if odd else 0))


def p_value(bars: Sequence[Bar]) -> float | None:
    if len(bars) < 2 or any(bar.expected < LEAST_EXPECTED - 1e-9 for bar in bars):
        return None
    return chi_square_tail(sum((bar.seen - bar.expected) ** 2 / bar.expected for bar in bars), len(bars) - 1)


def luck_report(ledgers: Sequence[Ledger]) -> LuckReport:
    """Every face counts once, voided or not. A sum entered without its faces does not count.

    Nor do cards from a deck on record: they stay out once drawn, so over a deck each comes up once whatever the luck.
    """
    draws: dict[str, list[DiceRolled | CardsDrawn]] = {}
    players = set()
    for ledger, names in latest_names(ledgers):
        players |= {names[each.id] for each in ledger.table.cast.values() if each.is_player}
        for who, own in _by_roller(ledger, names).items():
            draws.setdefault(who, []).extend(own)
    people = sorted(draws)
    return LuckReport(
        tuple(run for who in people for run in _runs(who, draws[who])),
        tuple(standing(who, draws[who]) for who in people),
        frozenset(players),
        of_campaign=len(ledgers) > 1,
        grades=_grades(ledgers),
    )


def standings_by_evening(ledgers: Sequence[Ledger]) -> list[tuple[str, dict[str, Standing]]]:
    """The players' alone."""
    found = []
    for ledger, names in latest_names(ledgers):
        players = {names[each.id] for each in ledger.table.cast.values() if each.is_player}
        draws = _by_roller(ledger, names)
        found.append((ledger.start.name, {who: standing(who, draws[who]) for who in draws if who in players}))
    return found


def _by_roller(ledger: Ledger, names: Names) -> dict[str, list[DiceRolled | CardsDrawn]]:
    draws: dict[str, list[DiceRolled | CardsDrawn]] = {}
    for who, drawn in _draws(ledger):
        if (isinstance(drawn, DiceRolled) and drawn.faces) or (isinstance(drawn, CardsDrawn) and drawn.cards):
            draws.setdefault(names[who], []).append(drawn)
    return draws


def _grades(ledgers: Sequence[Ledger]) -> dict[str, dict[str, int]]:
    """As they were rolled, whatever was then ruled, undone or rolled again."""
    order = dict.fromkeys(name for ledger in ledgers for each in ledger.game.rules.grades.values() for name in each)
    found: dict[str, Counter[str]] = defaultdict(Counter)
    for ledger, names in latest_names(ledgers) if order else ():
        draws = ((entry.number, each) for entry in ledger.plays() for each in draws_in(ledger.facts(entry.number)))
        for number, drawn in draws:
            roll = result_on(ledger, number, drawn.side)
            if roll and roll.side.who == drawn.who and (grade := grade_of(roll)) and roll.rule != "ruled":
                found[names[roll.side.who]][grade] += 1
    return {who: {grade: counts[grade] for grade in order if grade in counts} for who, counts in sorted(found.items())}


def _runs(who: str, draws: Sequence[DiceRolled | CardsDrawn]) -> list[Run]:
    dice: dict[tuple[Die, str], Counter[int]] = {}
    cards: dict[str, list[CardsDrawn]] = {}
    for drawn in draws:
        if isinstance(drawn, CardsDrawn):
            cards.setdefault(drawn.source, []).append(drawn)
        else:
            for die, face in zip(drawn.dice, drawn.faces, strict=False):
                dice.setdefault((die, drawn.source), Counter())[face] += 1
    found = [_dice_run(who, *key, seen) for key, seen in dice.items()]
    found += [_card_run(who, source, hands) for source, hands in cards.items()]
    return sorted(found, key=lambda run: (len(run.die), run.die, run.source))


def _draws(ledger: Ledger) -> Iterator[tuple[int, Drawn]]:
    for entry in ledger.plays():
        rollers = {drawn.side: drawn.who for drawn in draws_in(ledger.facts(entry.number))}
        first, added = faces_for(ledger, entry, ledger.amendments(entry.number))
        undone = [each for each in ledger.all_amendments(entry.number) if ledger.is_voided(each.number)]
        for drawn in (*first, *added, *(drawn for each in undone for drawn in draws_in(each.own_facts))):
            yield rollers.get(drawn.side, drawn.who), drawn


def _dice_run(who: str, die: Die, source: str, seen: Counter[int]) -> Run:
    faces, count = faces_of(die), seen.total()
    enough = count >= LEAST_EXPECTED * len(faces)
    tail = p_value([Bar("", seen[face], count / len(faces)) for face in faces]) if enough else None
    shown = len(faces) if len(faces) <= MOST_BARS else MOST_BARS // 2
    edges = [faces[0] + len(faces) * step // shown for step in range(shown + 1)]
    bars = [
        Bar(
            face_text(Face(die, low)) if die == FATE or high == low + 1 else f"{low}-{high - 1}",
            sum(times for face, times in seen.items() if low <= face < high),
            count * (high - low) / len(faces),
        )
        for low, high in pairwise(edges)
    ]
    mean = sum(face * times for face, times in seen.items()) / count
    return Run(who, f"d{die}", source, count, tuple(bars), tail, mean, (faces[0] + faces[-1]) / 2)


@cache
def _cell(card: str) -> str:
    """Face cards come and go, and would seldom fill a cell of their own, so they count with the 10s."""
    return "10" if card in FACE_RANKS else rank(card)


def _card_run(who: str, source: str, draws: Sequence[CardsDrawn]) -> Run:
    seen: Counter[str] = Counter()
    expected: dict[str, float] = dict.fromkeys((*NUMBER_RANKS, JOKER), 0.0)
    for drawn in draws:
        left = drawn.deck.without(drawn.out)
        for card in drawn.cards:
            for cell, copies in Counter(map(_cell, left)).items():
                expected[cell] += copies / len(left)
            seen[_cell(card)] += 1
            take(card, left)
    labels: Mapping[str, str] = {"10": "10+"} if any(drawn.deck.faces for drawn in draws) else {}
    bars = [Bar(labels.get(cell, cell), seen[cell], share) for cell, share in expected.items() if share]
    mean = fmean(card_value(card) for drawn in draws for card in drawn.cards)
    decks = [fmean(values_left(drawn.deck, drawn.out)) for drawn in draws]
    expected_mean = fmean(decks, [len(drawn.cards) for drawn in draws])
    return Run(who, CARDS, source, seen.total(), tuple(bars), p_value(bars), mean, expected_mean)
