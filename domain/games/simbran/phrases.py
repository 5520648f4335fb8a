"""Simbran's facts, in words."""

from collections.abc import Collection, Sequence

from rollbook.domain.chance.tally import Term
from rollbook.domain.games.simbran import labels
from rollbook.domain.games.simbran.commands import Ability, Check, Improve, SetTable
from rollbook.domain.games.simbran.events import (
    CheckResolved,
    ImprovementEarned,
    ImprovementsLapsed,
    ImprovementUsed,
    TableSet,
)
from rollbook.domain.games.simbran.lists import FUMBLE_KINDS, GENERAL, GENERAL_IN_THE_BOOK
from rollbook.domain.games.simbran.state import SimbranTable
from rollbook.domain.kernel.event import Event
from rollbook.domain.kernel.messages import meaning, tr, translatable, trn
from rollbook.domain.kernel.spelling import fold, nearly_spells
from rollbook.domain.kernel.text import joined, worded
from rollbook.domain.protocol.wording import TermWords
from rollbook.domain.table.commands import Command
from rollbook.domain.table.results import Names, Resolved
from rollbook.domain.table.rules import AnyRules

RULES = {
    "talent": translatable("An owned talent needs no roll."),
    "fumble": translatable("A first die in the fumble range fails, whatever the total."),
    "unowned": translatable("With an unowned ability, a first die under 96 fails, whatever the modifiers."),
    "table": translatable("The total is read from the ability's own table, else from the general one."),
    "unjudged": translatable("With no target and no table, the total stands until the GM gives a ruling."),
}


FUMBLES = {
    "physical-owned": translatable("trained physical ability"),
    "physical-unowned": translatable("untrained physical ability"),
    "mental-owned": translatable("trained mental ability"),
    "mental-unowned": translatable("untrained mental ability"),
    "owned": translatable("trained ability"),
    "unowned": translatable("untrained ability"),
}
_FUMBLES_AS_TYPED = {
    "physical-owned": translatable("physical-owned"),
    "physical-unowned": translatable("physical-unowned"),
    "mental-owned": translatable("mental-owned"),
    "mental-unowned": translatable("mental-unowned"),
    "owned": translatable("owned"),
    "unowned": translatable("unowned"),
}


def _fumble_word(kind: str | None) -> str | None:
    return worded(tr(_FUMBLES_AS_TYPED[kind]), tr(FUMBLES[kind])) if kind in FUMBLES else kind


def table_title(name: str) -> str:
    return worded(name, tr("“fumbles: {kind}”", kind=tr(FUMBLES[name]))) if name in FUMBLES else name


def tell(event: Event, names: Names) -> str | None:
    match event:
        case CheckResolved(rule="talent"):
            return tr("a talent")
        case CheckResolved(fumble_kind=kind, result=result):
            return joined(": ", [_fumble_word(kind), result]) or None
        case ImprovementEarned(who, ability):
            return tr("{name} earns an improvement roll in {ability}", name=names[who], ability=ability.name)
        case ImprovementUsed(who):
            return tr("{name} uses an improvement roll", name=names[who])
        case ImprovementsLapsed():
            return tr("unused improvement rolls lapse")
        case TableSet(name, rows):
            return trn(
                "table {name} has {count} row", "table {name} has {count} rows", len(rows), name=table_title(name)
            )
    return None


def label(result: Resolved) -> str:
    if isinstance(result, CheckResolved) and result.label.endswith(labels.UNOWNED_SUFFIX):
        ability = result.label.removesuffix(labels.UNOWNED_SUFFIX)
        return worded(tr("{ability} (unowned)", ability=ability), tr("{ability} (untrained)", ability=ability))
    return result.label


def term(term: Term) -> TermWords | None:
    if term.kind == labels.HIDDEN:
        hidden = tr(meaning("a modifier that only the GM knows", "hidden"))
        return TermWords(tr("hidden: {label}", label=term.label) if term.label else hidden, hidden)
    if (term.kind, term.label) == ("faces", labels.DICE):
        return TermWords(tr("dice"), "")
    return None


def warnings(rules: AnyRules, table: SimbranTable, command: Command, events: Sequence[Event]) -> list[str]:
    match command:
        case Improve(who, ability) if not any(isinstance(event, ImprovementUsed) for event in events):
            return [
                tr(
                    "{name} had earned no improvement roll in {ability}.",
                    name=table.character(who).name,
                    ability=ability.name,
                )
            ]
        case Check(side, Ability(name), unowned=True):
            owned = table.character(side.who).stats
            if close := _slip_for(name, owned):
                return [
                    tr(
                        "{ability} was rolled as unowned, though the sheet has {close}.",
                        ability=name,
                        close=owned[close].name,
                    )
                ]
        case Check() if any(name in table.game.tables for name in GENERAL_IN_THE_BOOK):
            if any(isinstance(event, CheckResolved) and event.rule == "unjudged" for event in events):
                return [tr("The table on record as T-8 is not read. Enter it again to make it the general table.")]
        case SetTable(name):
            known = {GENERAL, *FUMBLE_KINDS, *(key for each in table.cast.values() for key in each.stats)}
            if close := _slip_for(name, sorted(known)):
                return [
                    tr("This table serves only an ability called {name}. Did you mean {close}?", name=name, close=close)
                ]
    return []


def _slip_for(word: str, known: Collection[str]) -> str | None:
    if fold(word) in known:
        return None
    return next((name for name in known if name.startswith(fold(word))), None) or nearly_spells(word, known)
