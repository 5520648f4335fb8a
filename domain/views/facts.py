"""The view of each fact, and the sentence that they make together."""

from collections.abc import Sequence

from rollbook.domain.chance.faces import CardsDrawn, DiceRolled
from rollbook.domain.chance.tally import Term
from rollbook.domain.kernel.event import Event, Personal
from rollbook.domain.kernel.messages import tr, translatable
from rollbook.domain.kernel.text import in_words, joined, reference, worded
from rollbook.domain.kernel.value import Value, replace
from rollbook.domain.log.events import (
    ChanceRenewed,
    CutMade,
    DisputeOpened,
    EntryMended,
    ProposalDeclined,
    ProposalMade,
    RollSpoiled,
    RulingGiven,
    SeedRevealed,
)
from rollbook.domain.log.hidden_index import changed_by_hand
from rollbook.domain.protocol.game import AnyGame
from rollbook.domain.protocol.wording import Cells, FactView
from rollbook.domain.table import events
from rollbook.domain.table.hidden import NameSealed, SheetSealed
from rollbook.domain.table.order import Turn
from rollbook.domain.table.results import FurtherRoll, Names, Resolved
from rollbook.domain.views.grades import verdict_words
from rollbook.domain.views.notation import dice_text
from rollbook.domain.views.phrases import for_readers
from rollbook.domain.views.rolls import roll_view
from rollbook.domain.views.settings import rule_words, stat_setting, stat_value

_SEEDS_REVEALED = {
    "table": translatable("the table seed is revealed"),
    "screen": translatable("the secret seed is revealed"),
}
_RULINGS = {
    "stands": translatable("ruling on entry {entry}: it stands"),
    "success": translatable("ruling on entry {entry}: success"),
    "partial": translatable("ruling on entry {entry}: partial"),
    "failure": translatable("ruling on entry {entry}: failure"),
    "sealed": translatable("ruling on entry {entry}: sealed"),
}

_PROVISOS = {
    "if-immune": translatable("immune to {what}, not applied"),
    "if-resist": translatable("resists {what}, not applied"),
    "if-vulnerable": translatable("vulnerable to {what}, not applied"),
}


def fact_views(game: AnyGame, facts: Sequence[Event], names: Names, but: Event | None = None) -> tuple[FactView, ...]:
    """Of one entry's facts. Faces are shown by their roll, and a newcomer's sealed name is part of adding them."""
    shown = [fact for fact in facts if fact is not but and not isinstance(fact, (DiceRolled, CardsDrawn))]
    if not shown:
        return ()
    names = for_readers(names)
    unseen = {fact.who for fact in shown if isinstance(fact, events.CharacterAdded) and not fact.name}
    return tuple(
        [_view(game, fact, names, facts) for fact in shown if not (isinstance(fact, NameSealed) and fact.who in unseen)]
    )


def _view(game: AnyGame, fact: Event, names: Names, facts: Sequence[Event]) -> FactView:
    if isinstance(fact, Resolved):
        return FactView(fact, roll_view(game, fact, names, facts).text)
    if isinstance(fact, FurtherRoll):
        return FactView(fact)  # It is told as a part of its entry.
    if isinstance(fact, EntryMended):
        old, line = f"{fact.name}:{fact.entry}", fact.line.partition(" #")[0].partition(" --why")[0]
        phrase = tr("entry {entry} is mended", entry=old) + (f" ({dice_text(line)})" if line else "")
        return FactView(fact, phrase, "always", [{"kind": "mended", "what": old, "result": fact.line}])
    if isinstance(fact, SheetSealed) and changed_by_hand(tuple(facts), [fact.who]):
        return FactView(fact, tr("{name}'s hidden sheet was changed", name=names[fact.who]))
    for wording in game.wordings:
        if show := wording.facts.get(type(fact)):
            return show(fact, names)
    view = _of_a_character(game, fact, names) if isinstance(fact, Personal) else None
    view = view or FactView(fact, _bookkeeping(game, fact, names))
    if own := game.wording.tell(fact, names):
        is_placed = view.story == "always" or isinstance(fact, Turn)
        return replace(view, phrase=own, story=view.story if is_placed else "with a reason")
    return view


def _of_a_character(game: AnyGame, fact: Personal, names: Names) -> FactView | None:
    match fact:
        case events.StatSet(who, stat, value):
            stat, value = game.stat_word(stat), stat_value(game, value)
            prose = tr("{name}'s {stat} is now {value}", name=names[who], stat=stat, value=value)
            return FactView(fact, story="with a reason", prose=prose, setting=stat_setting(game, fact))
        case events.DamageMarked(who, amount):
            phrase = tr("{name} takes {amount}", name=names[who], amount=amount)
            if provisos := [proviso_text(term) for term in fact.working if term.kind in _PROVISOS]:
                phrase += f" ({'; '.join(provisos)})"
            rows: list[Cells] = [{"kind": "damage", "what": tr("damage"), "total": amount}]
            return FactView(fact, phrase, "always", rows, fells=fact.fells)
        case events.DamageHealed(who, amount):
            phrase = tr("{name} heals {amount}", name=names[who], amount=amount)
            return FactView(fact, phrase, "always", [{"kind": "heal", "what": tr("heal"), "total": amount}])
        case events.CharacterRenamed(_, old, name) if old:
            return FactView(fact, tr("{old} is now called {name}", old=old, name=name), "with a reason")
        case events.CharacterRemoved(who):
            return FactView(fact, tr("{name} is removed", name=names[who]), "with a reason")
        case events.CharacterReturned(who):
            return FactView(fact, tr("{name} returns", name=names[who]), "with a reason")
    return None


def _bookkeeping(game: AnyGame, fact: Event, names: Names) -> str:
    match fact:
        case events.CharacterAdded(who, ""):
            return tr("added {name} (npc, out of sight)", name=names[who])
        case events.CharacterAdded(_, name, npc):
            return tr("added {name} (npc)", name=name) if npc else tr("added {name}", name=name)
        case events.StatUnset(who, stat):
            return tr("{name} no longer has {stat}", name=names[who], stat=game.stat_word(stat))
        case events.RuleSet(name, value):
            typed = tr("house rule {name}={value}", name=name, value=value)
            return worded(typed, tr("house rule: {rule}", rule=rule_words(game, name, value)))
        case events.NoteTaken(text):
            return tr("note: {text}", text=text)
        case events.SceneOpened(title):
            return tr("scene: {title}", title=title)
        case events.SessionEnded():
            return tr("the session ends")
        case SeedRevealed(seed):
            return tr(_SEEDS_REVEALED[seed])
        case RollSpoiled(who):
            return tr(
                "{name}: the faces went beyond what the rules can judge, so the roll has no result", name=names[who]
            )
        case ProposalMade(who, line):
            return tr("{name} proposes: {line}", name=names[who], line=dice_text(line))
        case ProposalDeclined(entry):
            return tr("the GM declines proposal {entry}", entry=reference(entry))
        case ChanceRenewed():
            return tr("the book was put back from a backup, so the dice get fresh chance")
        case CutMade(who, word):
            return tr('{name} cuts with "{word}"', name=names[who], word=word)
        case DisputeOpened(entry, None):
            return tr("entry {entry} is disputed", entry=reference(entry))
        case DisputeOpened(entry, int(by)):
            return tr("entry {entry} is disputed by {name}", entry=reference(entry), name=names[by])
        case RulingGiven(entry, verdict, _, who, grade):
            ruling = tr(_RULINGS[verdict], entry=reference(entry))
            if grade:
                ruling = tr(
                    "ruling on entry {entry}: {result}", entry=reference(entry), result=verdict_words(verdict, grade)
                )
            return joined(" ", [ruling, f"({names[who]})" if who else ""])
        case events.CameToNothing():
            return tr("this line no longer counts")
    return ""


class _Clause(Value):
    opening: str
    who: int | None
    settings: list[str]
    afterwords: list[str]


def proviso_text(term: Term) -> str:
    return tr(_PROVISOS[term.kind], what=term.label)


def sentence(views: Sequence[FactView], names: Names) -> str:
    """Results come first, and the latest of them foremost."""
    results = [view.phrase for view in reversed(views) if isinstance(view.fact, Resolved)]
    clauses: list[_Clause] = []
    before: Event | None = None
    for view in views:
        fact = view.fact
        who = fact.who if isinstance(fact, Personal) else None
        last = clauses[-1] if clauses and clauses[-1].who == who else None
        if last and isinstance(before, view.after):
            last.afterwords.append(view.afterword)
        elif last and view.setting and not last.afterwords and (last.settings or type(before) is events.CharacterAdded):
            last.settings.append(view.setting)
        elif view.setting:
            clauses.append(_Clause("", who, [view.setting], []))
        else:
            clauses.append(_Clause("" if isinstance(fact, Resolved) else view.phrase, who, [], []))
        before = fact
    return joined("; ", [*results, *[_clause_text(each, names) for each in clauses if each.opening or each.settings]])


def _clause_text(clause: _Clause, names: Names) -> str:
    text = clause.opening
    if clause.settings:
        typed, words = " ".join(clause.settings), ", ".join(map(in_words, clause.settings))
        if text:
            text += worded(f" {typed}", f": {words}")
        else:
            text = tr("{name} now has {stats}", name=names[clause.who or 0], stats=worded(typed, words))
    return joined(", ", [text, *clause.afterwords])
