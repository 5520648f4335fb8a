"""An entry's facts in words."""

from collections.abc import Sequence

from rollbook.domain.features.health.wording import afterword
from rollbook.domain.features.hidden_sheets.wording import changes_unseen
from rollbook.domain.features.saved_rolls.rules import RollSaved
from rollbook.domain.games.protocol import AnyGame
from rollbook.domain.kernel.event import Event
from rollbook.domain.kernel.messages import tr, translatable
from rollbook.domain.log.entry import Facts
from rollbook.domain.log.events import ChanceRenewed, CutMade, DisputeOpened, RollSpoiled, RulingGiven, SeedRevealed
from rollbook.domain.table import events
from rollbook.domain.table.hidden import NameSealed
from rollbook.domain.table.results import Names, Resolved
from rollbook.domain.views.phrases import for_readers, result_text
from rollbook.domain.views.references import reference, wants_words, worded
from rollbook.domain.views.settings import rule_words, stat_setting, stat_words

_SEEDS_REVEALED = {
    "table": translatable("the table seed is revealed"),
    "screen": translatable("the screen seed is revealed"),
}
_RULINGS = {
    "stands": translatable("ruling on entry {entry}: it stands"),
    "success": translatable("ruling on entry {entry}: success"),
    "partial": translatable("ruling on entry {entry}: partial"),
    "failure": translatable("ruling on entry {entry}: failure"),
    "sealed": translatable("ruling on entry {entry}: sealed"),
}


def phrases(game: AnyGame, facts: Sequence[Event], names: Names) -> list[str]:
    found: list[str] = []
    names = for_readers(names)
    if unseen := {fact.who for fact in facts if isinstance(fact, events.CharacterAdded) and not fact.name}:
        facts = [fact for fact in facts if not (isinstance(fact, NameSealed) and fact.who in unseen)]
    sheet = None
    run: list[events.StatSet | RollSaved] = []
    opening = ""  # What a run of stats follows, if anything: the adding of their character.
    for previous, fact, following in zip((None, *facts), facts, (*facts[1:], None), strict=False):
        if more := afterword(fact, previous):
            found[-1] += f", {more}"
            sheet = None
            continue
        if isinstance(fact, events.StatSet | RollSaved):
            if sheet != fact.who:
                run, opening = [], ""
                found.append("")
            run.append(fact)
        elif isinstance(fact, Resolved):
            found.insert(0, result_text(game, fact, names, facts))
        elif (
            phrase := game.wording.tell(fact, names) or _shared(game, fact, names) or _of_mechanisms(game, fact, names)
        ):
            found.append(phrase)
            run, opening = [], phrase
        sheet = fact.who if isinstance(fact, events.CharacterAdded | events.StatSet | RollSaved) else None
        if run and run[-1] is fact and not _goes_on(run[-1], following):
            found[-1] = _stats_text(game, run, opening, names)
    return found + changes_unseen(facts, names)


def _of_mechanisms(game: AnyGame, fact: Event, names: Names) -> str | None:
    if fact.since == 1:
        return None
    return next(filter(None, (wording.tell(fact, names) for wording in game.feature_wordings)), None)


def _goes_on(stat: events.StatSet | RollSaved, following: Event | None) -> bool:
    is_stat = isinstance(following, events.StatSet | RollSaved) and following.who == stat.who
    return following is not None and is_stat and not afterword(following, stat)


def _stats_text(game: AnyGame, run: Sequence[events.StatSet | RollSaved], opening: str, names: Names) -> str:
    typed = " ".join([stat_setting(game, fact) for fact in run])
    words = ", ".join([stat_words(game, fact) for fact in run]) if wants_words() else ""
    if opening:
        return opening + worded(f" {typed}", f": {words}")
    return tr("{name} now has {stats}", name=names[run[0].who], stats=worded(typed, words))


def facts_text(game: AnyGame, facts: Facts, names: Names) -> str:
    return "; ".join(phrases(game, facts, names))


def _shared(game: AnyGame, fact: Event, names: Names) -> str | None:
    match fact:
        case events.CharacterAdded(who, ""):
            return tr("added {name} (npc, out of sight)", name=names[who])
        case events.CharacterAdded(_, name, npc):
            return tr("added {name} (npc)", name=name) if npc else tr("added {name}", name=name)
        case events.CharacterRenamed(_, old, name) if old:
            return tr("{old} is now called {name}", old=old, name=name)
        case events.CharacterRemoved(who):
            return tr("{name} is removed", name=names[who])
        case events.CharacterReturned(who):
            return tr("{name} returns", name=names[who])
        case events.StatUnset(who, stat):
            return tr("{name} no longer has {stat}", name=names[who], stat=game.stat_word(stat))
        case events.DamageMarked(who, amount):
            return tr("{name} takes {amount}", name=names[who], amount=amount)
        case events.DamageHealed(who, amount):
            return tr("{name} heals {amount}", name=names[who], amount=amount)
        case events.RuleSet(name, value):
            typed = tr("house rule {name}={value}", name=name, value=value)
            return (
                worded(typed, tr("house rule: {rule}", rule=rule_words(game, name, value))) if wants_words() else typed
            )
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
        case ChanceRenewed():
            return tr("the book was put back from a backup, so the dice get fresh chance")
        case CutMade(who, word):
            return tr('{name} cuts with "{word}"', name=names[who], word=word)
        case DisputeOpened(entry, by):
            if by is None:
                return tr("entry {entry} is disputed", entry=reference(entry))
            return tr("entry {entry} is disputed by {name}", entry=reference(entry), name=names[by])
        case RulingGiven(entry, verdict):
            return tr(_RULINGS[verdict], entry=reference(entry))
    return None
