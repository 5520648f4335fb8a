"""Facts in words. The terminal and every export take their sentences from here."""

from collections.abc import Iterable

from rollbook.domain.chance.faces import FATE, rank
from rollbook.domain.chance.tally import Face, Tally, Term
from rollbook.domain.event import Event
from rollbook.domain.games.protocol import AnyGame, TermWords
from rollbook.domain.log.entry import Facts
from rollbook.domain.log.events import CutMade, DisputeOpened, RulingGiven, SeedRevealed
from rollbook.domain.table import events
from rollbook.domain.table.results import SEALED, Names, Resolved
from rollbook.domain.table.state import GM

RULES = {
    "reached": "Reaching the target succeeds.",
    "missed": "A total below the target fails.",
    "no-target": "With no target, the total stands and there is no outcome.",
    SEALED: "A hidden modifier counts, so the total is sealed and the outcome is the GM's word.",
}
_MARKS = {"": "{}", "kept": "[{}]", "dropped": "({})", "exploded": "{}!", "extra": "and {}"}


def face_text(face: Face) -> str:
    if face.die == FATE:
        return "-0+"[int(face.value) + 1]
    return rank(face.value) if isinstance(face.value, str) else str(face.value)


def faces_text(game: AnyGame, tally: Tally) -> str:
    if not tally.faces:
        return f"sum {sum(term.value for term in tally.terms if term.kind == 'faces')}" if tally.source else ""
    close = all(face.die == FATE and not face.mark for face in tally.faces)
    return ("" if close else " ").join(
        [_MARKS[face.mark].format(face_text(face)) for face in game.wording.arrange(tally.faces)]
    )


def term_words(game: AnyGame, term: Term) -> TermWords:
    if own := game.wording.term(term):
        return own
    if term.kind in ("stat", "faces", "rule", "modifier"):
        return TermWords(term.label or term.kind, term.label if term.kind == "modifier" else "")
    return TermWords(f"{term.kind}: {term.label}" if term.label else term.kind, term.kind)


def added_text(game: AnyGame, tally: Tally) -> str:
    """What was added to the faces. Stats are named at the head of the line, and the rest here."""
    stats = sum(term.value for term in tally.terms if term.kind == "stat")
    words = [f"{stats:+}"] if stats else []
    for term in tally.terms:
        if term.kind not in ("faces", "stat"):
            note = term_words(game, term).note
            words.append(f"{term.value:+}" + (f" {note}" if note else ""))
    return " ".join(words)


def tally_text(game: AnyGame, tally: Tally) -> str:
    working = " ".join(
        filter(None, (faces_text(game, tally), added_text(game, tally) if tally.total is not None else ""))
    )
    return working if tally.total is None else f"{working} = {tally.total}".lstrip(" =")


def verdict_words(game: AnyGame, result: Resolved, names: Names) -> list[str]:
    own = game.wording.tell(result, names)
    last = f"{result.outcome} ({own})" if result.outcome and own else result.outcome or own
    marks = {"critical": result.critical, "fumble": result.fumble}
    return [word for word, holds in marks.items() if holds] + ([last] if last else [])


def heading(game: AnyGame, result: Resolved, names: Names) -> str:
    many = len(result.tallies) > 1 and not result.against
    return (
        " ".join(
            filter(None, ("" if many or result.side.who == GM else names[result.side.who], game.wording.label(result)))
        )
        or "gm"
    )


def named_tallies(result: Resolved, names: Names) -> list[tuple[str, Tally]]:
    """Whoever comes twice in a roll of many sides is rolling again for a tie."""
    named, seen = [], set()
    for tally in result.tallies:
        again = tally.who in seen and not result.against
        named.append((f"{names[tally.who]} again for the tie" if again else names[tally.who], tally))
        seen.add(tally.who)
    return named


def result_text(game: AnyGame, result: Resolved, names: Names) -> str:
    if result.against:
        body = f"{tally_text(game, result.side)} vs {names[result.against.who]}: {tally_text(game, result.against)}"
    elif len(result.tallies) > 1:
        body = ", ".join(f"{name} {tally_text(game, tally)}" for name, tally in named_tallies(result, names))
    else:
        hidden = " and a hidden modifier" if result.rule == SEALED else ""
        body = tally_text(game, result.side) + hidden + ("" if result.target is None else f" vs {result.target}")
    return f"{heading(game, result, names)}: " + ", ".join(
        filter(None, [body.strip(), *verdict_words(game, result, names)])
    )


def rule_text(game: AnyGame, result: Resolved) -> str:
    return game.wording.rules.get(result.rule) or RULES.get(result.rule, result.rule)


def phrases(game: AnyGame, facts: Iterable[Event], names: Names) -> list[str]:
    found: list[str] = []
    sheet = None
    for fact in facts:
        if isinstance(fact, events.StatSet):
            stat = f"{fact.name}={fact.value}" + (f":{fact.tag}" if fact.tag else "")
            if sheet == fact.who:
                found[-1] += f" {stat}"
            else:
                found.append(f"{names[fact.who]} now has {stat}")
        elif isinstance(fact, Resolved):
            found.insert(0, result_text(game, fact, names))
        elif phrase := game.wording.tell(fact, names) or _shared(fact, names):
            found.append(phrase)
        sheet = fact.who if isinstance(fact, events.CharacterAdded | events.StatSet) else None
    return found


def facts_text(game: AnyGame, facts: Facts, names: Names) -> str:
    return "; ".join(phrases(game, facts, names))


def _shared(fact: Event, names: Names) -> str | None:
    match fact:
        case events.CharacterAdded(_, name, npc):
            return f"added {name}" + " (npc)" * npc
        case events.CharacterRenamed(_, old, name):
            return f"{old} is now called {name}"
        case events.CharacterRemoved(who):
            return f"{names[who]} is removed"
        case events.CharacterReturned(who):
            return f"{names[who]} returns"
        case events.DamageMarked(who, amount):
            return f"{names[who]} takes {amount}"
        case events.DamageHealed(who, amount):
            return f"{names[who]} heals {amount}"
        case events.RuleSet(name, value):
            return f"house rule {name}={value}"
        case events.NoteTaken(text):
            return f"note: {text}"
        case events.SceneOpened(title):
            return f"scene: {title}"
        case events.SessionEnded():
            return "the session ends"
        case SeedRevealed(seed):
            return f"the {seed} seed is revealed"
        case CutMade(who, word):
            return f'{names[who]} cuts with "{word}"'
        case DisputeOpened(entry, by):
            return f"entry {entry} is disputed" + ("" if by is None else f" by {names[by]}")
        case RulingGiven(entry, verdict):
            return f"ruling on entry {entry}: {'it stands' if verdict == 'stands' else verdict}"
    return None
