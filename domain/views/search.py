"""Finding a character or a scene in the log, by what was typed."""

from collections.abc import Iterable, Iterator

from rollbook.domain.kernel.messages import short, tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.spelling import cuts_a_number, fold, match, suggestion
from rollbook.domain.log.entry import Entry
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.table.events import SceneOpened
from rollbook.domain.table.state import GM
from rollbook.domain.views.entries import Teller
from rollbook.domain.views.questions_asked import discreet_line


def find_character(ledger: Ledger, word: str) -> int:
    """Anyone the log has named, those at the table first."""
    if fold(word) == "gm":
        return GM
    present = {character.name: character.id for character in ledger.table.known}
    names = {name: who for who, name in ledger.known_names.items() if who != GM} | present
    who = match(word, names)
    if who is None:
        missing = tr("Nobody is called {name}.", name=short(word))
        raise Refusal(f"{missing} {suggestion(word, names)}")
    return who


def in_scene(ledger: Ledger, wanted: str) -> list[int]:
    scenes: list[tuple[str, list[int]]] = []
    for number in range(1, ledger.last + 1):
        facts = () if ledger.is_voided(number) else ledger.facts(number)
        scenes += [(fact.title, []) for fact in facts if isinstance(fact, SceneOpened)]
        if scenes:
            scenes[-1][1].append(number)
    chosen = (
        [span for title, span in scenes if fold(title) == fold(wanted)]
        or [span for number, (_, span) in enumerate(scenes, 1) if str(number) == wanted]
        or [span for title, span in scenes if _holds(fold(title), fold(wanted))]
    )
    if not chosen:
        missing = tr("No scene is called {title}.", title=short(wanted))
        raise Refusal(f"{missing} {suggestion(wanted, [title for title, _ in scenes])}".strip())
    return [number for span in chosen for number in span]


def _holds(title: str, part: str) -> bool:
    """Room 1 is no part of Room 10."""
    return any(
        title.startswith(part, at) and not cuts_a_number(title, at) and not cuts_a_number(title, at + len(part))
        for at in range(len(title))
    )


def holding(teller: Teller, entries: Iterable[Entry], text: str) -> Iterator[Entry]:
    """Those with every word, in what they tell or in what was typed, whatever its case and accents."""
    words, game = fold(text).split(), teller.ledger.game
    for entry in entries:
        found = fold(f"{teller.line(entry)} {discreet_line(game, teller.ledger.said(entry.number))}")
        if all(word in found for word in words):
            yield entry
