"""Facts in words. The terminal and every export take their sentences from here."""

from collections.abc import Iterable, Sequence

from rollbook.domain.chance.faces import FATE, rank
from rollbook.domain.chance.tally import Face, Tally, Term
from rollbook.domain.event import Event, Whom
from rollbook.domain.games.protocol import AnyGame
from rollbook.domain.log.entry import Facts
from rollbook.domain.log.events import CutMade, DisputeOpened, RulingGiven, SeedRevealed
from rollbook.domain.log.rejudge import ChangedResult
from rollbook.domain.table import events
from rollbook.domain.table.results import SEALED, Names, Resolved
from rollbook.domain.table.state import GM
from rollbook.domain.value import Json

RULES = {
    "reached": "Reaching the target succeeds.",
    "missed": "A total below the target fails.",
    "no-target": "With no target, the total stands and there is no outcome.",
    SEALED: "A hidden modifier counts, so the total is sealed and the outcome is the GM's word.",
}
_MARKS = {"": "{}", "kept": "[{}]", "dropped": "({})", "exploded": "{}!", "extra": "and {}"}
_RANKS = ("A", "joker", *map(str, range(2, 11)), "J", "Q", "K")


def face_text(face: Face) -> str:
    if face.die == FATE:
        return "-0+"[int(face.value) + 1]
    return rank(face.value) if isinstance(face.value, str) else str(face.value)


def laid_out(faces: Sequence[Face]) -> list[Face]:
    """A hand from which one card is kept lies in order, so that the middle card is in the middle."""
    if not any(face.mark == "kept" for face in faces):
        return list(faces)
    hand = [face for face in faces if face.mark in ("", "kept")]
    return sorted(hand, key=lambda face: _RANKS.index(face_text(face))) + list(faces[len(hand) :])


def faces_text(tally: Tally) -> str:
    if not tally.faces:
        return f"sum {sum(term.value for term in tally.terms if term.kind == 'faces')}" if tally.source else ""
    close = all(face.die == FATE and not face.mark for face in tally.faces)
    return ("" if close else " ").join([_MARKS[face.mark].format(face_text(face)) for face in laid_out(tally.faces)])


def term_name(term: Term) -> str:
    if term.kind in ("stat", "faces", "wound", "rule", "modifier"):
        return term.label or ("modifier" if term.kind == "modifier" else term.kind)
    return f"{term.kind}: {term.label}" if term.label else term.kind


def added_text(tally: Tally) -> str:
    """What was added to the faces. Stats are named at the head of the line, and the rest here."""
    stats = sum(term.value for term in tally.terms if term.kind == "stat")
    words = [f"{stats:+}"] if stats else []
    for term in tally.terms:
        if term.kind not in ("faces", "stat"):
            note = {"rule": "", "modifier": term.label, "wound": term.label}.get(term.kind, term.kind)
            words.append(f"{term.value:+}" + (f" {note}" if note else ""))
    return " ".join(words)


def tally_text(tally: Tally) -> str:
    working = " ".join(filter(None, (faces_text(tally), added_text(tally) if tally.total is not None else "")))
    return working if tally.total is None else f"{working} = {tally.total}".lstrip(" =")


def verdict_words(game: AnyGame, result: Resolved, names: Names) -> list[str]:
    own = game.wording.tell(result, names)
    last = f"{result.outcome} ({own})" if result.outcome and own else result.outcome or own
    marks = {"critical": result.critical, "fumble": result.fumble}
    return [word for word, holds in marks.items() if holds] + ([last] if last else [])


def heading(result: Resolved, names: Names) -> str:
    many = len(result.tallies) > 1 and not result.against
    return (
        " ".join(filter(None, ("" if many or result.side.who == GM else names[result.side.who], result.label))) or "gm"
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
        body = f"{tally_text(result.side)} vs {names[result.against.who]}: {tally_text(result.against)}"
    elif len(result.tallies) > 1:
        body = ", ".join(f"{name} {tally_text(tally)}" for name, tally in named_tallies(result, names))
    else:
        hidden = " and a hidden modifier" if result.rule == SEALED else ""
        body = tally_text(result.side) + hidden + ("" if result.target is None else f" vs {result.target}")
    return f"{heading(result, names)}: " + ", ".join(filter(None, [body.strip(), *verdict_words(game, result, names)]))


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


def change_text(change: ChangedResult, names: Names) -> str:
    if change.now is None:
        return f"entry {change.entry} becomes impossible. {change.refusal}"
    was, now = change.was, change.now
    moved = [key for key in {**was, **now} if was.get(key) != now.get(key)]
    parts = [f"{key} {_shown(was, key, names)} -> {_shown(now, key, names)}" for key in moved]
    return f"entry {change.entry}: {', '.join(parts)}"


def _shown(upshot: Json, key: str, names: Names) -> str:
    value = upshot.get(key)
    if isinstance(value, Whom):
        return " ".join(names.get(who, "someone new") for who in value)
    return value_text(value)


def value_text(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, dict):
        value = [f"{key} {each}" for key, each in value.items() if not isinstance(each, list)] or list(value)
    if isinstance(value, list):
        return ("/" if all(isinstance(each, int) for each in value) else ", ").join(map(str, value)) or "none"
    return "none" if value is None else str(value)
