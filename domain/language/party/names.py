"""Who is in a party sheet: the column of names, and whose side each is on."""

from collections import Counter
from collections.abc import Sequence

from rollbook.domain.kernel.messages import alternatives, short, tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.spelling import fold
from rollbook.domain.language.settings import read_name
from rollbook.domain.syntax.cells import (
    REMARKS,
    TOTALS,
    Records,
    Row,
    check_computed,
    check_untitled,
    header_of,
    is_nothing,
    is_numbering,
    is_yes_or_no,
    naming,
    plain_heading,
    words_of,
    yes_or_no,
)
from rollbook.domain.table.commands import Newcomer
from rollbook.domain.table.validity import check_newcomer_count

_NAME_COLUMNS = ("name", "character", "nombre", "izena", "nome")
_NAME = {"name", "names", "nombre", "nombres", "izena", "izenak", "izen", "nome", "nomi", "nom"} | set(
    map(fold, ("имя", "imię", "jméno", "név", "名前", "firstname"))
)
_PC = {"pc", "pcs", "pj", "pjs", "pg"}
_CHARACTER = {
    *("character", "characters", "hero", "heroes", "adventurer", "adventurers", "who", "personaje", "personajes"),
    *("personaggio", "personaggi", "personnage", "pertsonaia", "pertsonaiak", "pertsonaiaren", *_PC),
}
_NPC = {"npc", "npcs", "pej", "pnj", "pnjs", "png"}
_MONSTER = {
    *("monster", "monsters", "creature", "creatures", "enemy", "enemies", "foe", "foes", "villain", "villains"),
    *("monstruo", "monstruos", "criatura", "criaturas", "enemigo", "enemigos", "mostro", "mostri", "nemico", "nemici"),
    *("munstroa", "munstroak", "etsaia", "etsaiak", *_NPC),
}
_PLAYER = {
    *("player", "players", "jugador", "jugadora", "jugadores", "giocatore", "giocatori", "joueur", "jokalaria"),
    *("jokalariak", "jokalariaren", "student", "students", "pupil", "pupils", "alumno", "alumna", "alumnos", "alumnas"),
    *("alumnado", "estudiante", "estudiantes", "ikaslea", "ikasleak", "ikaslearen", "alunno", "alunna", "alunni"),
    *("studente", "studenti", "member", "members", "participant", "participants"),
}
_SURNAME = {"surname", "surnames", "lastname", "apellido", "apellidos", "abizena", "abizenak", "cognome"}
_WHO = _NAME | _CHARACTER | _MONSTER | _PLAYER
_BESIDE = {
    "s",
    "a",
    "of",
    "the",
    "de",
    "del",
    "y",
    "e",
    "eta",
    "and",
    "list",
    "lista",
    "party",
    "class",
    "full",
    "first",
}
_GM = {"gm", "dm", "dj", *_MONSTER}
_SECRET = {
    *("secret", "hidden", "unseen", "secreto", "secreta", "oculto", "oculta", "sekretua", "ezkutua", "ezkutuan"),
    *("ezkutatuta", "segreto", "segreta", "nascosto", "nascosta"),
}
_IN_VIEW = {"shown", "seen", "open", "public", "visible", "visibile", "agerian"}
_MOST_ABOVE = 4


def party_header(rows: Sequence[Row]) -> Row:
    """A bare list of names is given a header."""
    filled = [[at for at, cell in enumerate(row.cells) if cell] for row in rows]
    is_numbered = all(len(row.cells) == 2 for row in rows) and is_numbering([row.cells[0] for row in rows])
    if rows and (is_numbered or all(places == filled[0][:1] for places in filled)):
        above = [row for at, row in enumerate(rows[:_MOST_ABOVE]) if not is_numbered and _heads_a_list(row, at)]
        if above and _heads_names(fold(above[-1].cells[-1])):
            return above[-1]
        if not above and not is_numbered:
            check_untitled(rows, "name")
        return Row(above[-1].number if above else 0, (*[""] * filled[0][-1], "name"))
    header = header_of(rows, lambda cell: cell in _NAME_COLUMNS, _heads_names)
    if header is None:
        raise _no_names()
    return header


def _no_names() -> Refusal:
    return Refusal(
        tr("The file needs a header row with a column called {headings}.", headings=alternatives(_NAME_COLUMNS))
    )


def _heads_a_list(row: Row, at: int) -> bool:
    """`Player 1` and `Monster King` are names, and so is a `Monster` among others."""
    words = words_of(row.cells[-1])
    if at == 0 and row.cells[-1].endswith(":"):
        return True
    return (
        bool(words - _BESIDE) and words <= _WHO | _BESIDE | _SURNAME and (at == 0 or not words <= _MONSTER | {"hero"})
    )


def _heads_names(cell: str) -> bool:
    words = words_of(cell)
    return len(words) <= 4 and not words.isdisjoint(_WHO) and not _heads_surnames(cell) and not _heads_sides(cell)


def _heads_surnames(heading: str) -> bool:
    words = words_of(heading)
    return {"last", "name"} <= words or {"family", "name"} <= words or bool(words & _SURNAME and not words & _NAME)


def _heads_sides(heading: str) -> bool:
    return bool(words_of(heading) & _PC and words_of(heading) & _NPC)


def _rank_as_names(heading: str) -> tuple[bool, ...]:
    """`Character name` comes before `Monster`, that before `Pet name` and `Player name`, and `Character class` last."""
    words = words_of(heading)
    return (
        not (words <= _WHO | _BESIDE - {"class"} or words & _NAME),
        bool(words & _PLAYER),
        not words <= _WHO,
        not words & _NAME,
    )


def take_newcomers(header: Row, body: Records, npc: bool) -> list[Newcomer]:
    """Takes the cells that say who someone is out of each row, and leaves those for the sheet."""
    check_newcomer_count(len(body))
    headings = [cell.lower() for cell in header.cells if cell]
    columns = {
        heading: [cells[heading] for _, cells in body if not is_nothing(cells.get(heading, ""))] for heading in headings
    }
    named = [each for each in _NAME_COLUMNS if each in headings] or [
        min(filter(_heads_names, headings), key=lambda each: (_says_sides(each, columns[each]), _rank_as_names(each)))
    ]
    if columns[named[0]] and named[0] not in _NAME_COLUMNS and all(map(is_yes_or_no, columns[named[0]])):
        raise _no_names()
    surnames = [each for each in headings if _heads_surnames(each)]
    sides = [each for each in headings if each not in named and _says_sides(each, columns[each])]
    people = [
        each
        for each in headings
        if words_of(each) <= _PLAYER | _NAME and words_of(each) & _PLAYER and each not in sides
    ]
    secrets = [each for each in headings if _heads_secrets(each)]
    names = _told_apart(body, named, surnames)
    found = []
    for (row, cells), name in zip(body, names, strict=True):
        with naming(row):
            said = next((each for each in sides if not is_nothing(cells.get(each, ""))), None)
            unseen = any(_is_secret(each, cells[each]) for each in secrets if not is_nothing(cells.get(each, "")))
            by_default = npc or unseen or bool(words_of(named[0]) & _MONSTER and not sides)
            is_npc = _is_npc(said, cells[said]) if said else by_default
            found.append(Newcomer(0, name, is_npc, (), hidden=unseen, unseen=unseen))
        for heading in (named[0], *surnames, *sides, *people, *secrets):
            cells.pop(heading, None)
    return found


def _told_apart(body: Records, named: Sequence[str], surnames: Sequence[str]) -> list[str]:
    """Those who share a name get their surnames, one after another."""
    names = []
    for row, cells in body:
        with naming(row):
            column = next((column for column in named if column in cells), None)
            if column is None:
                raise Refusal(tr("it has stats but no name."))
            names.append(name := cells.pop(column))
            check_computed(name)
            if plain_heading(name) in TOTALS:
                raise Refusal(tr("it looks like a row of totals. Remove it, or add that character on a line."))
    for surname in surnames:
        counts = Counter(map(fold, names))
        names = [
            f"{name} {cells.get(surname, '')}".strip() if counts[fold(name)] > 1 else name
            for name, (_, cells) in zip(names, body, strict=True)
        ]
    found: dict[str, str] = {}
    for typed, (row, _) in zip(names, body, strict=True):
        with naming(row):
            name = read_name(typed.replace("’", "'"))
            if fold(name) in found:
                raise Refusal(tr("{name} is in the file twice.", name=name))
            found[fold(name)] = name
    return list(found.values())


def _says_sides(heading: str, cells: Sequence[str]) -> bool:
    """By its heading, or by cells such as `npc` under any heading. A column `png` may as well hold pictures."""
    words, said = words_of(heading) - {"is", "es"}, set(map(plain_heading, cells))
    if _heads_sides(heading):
        return True
    if len(words) == 1 and words <= _GM | _PC:
        are_answers = all(is_yes_or_no(cell) and (words != {"png"} or not cell.isdigit()) for cell in cells)
        if are_answers or (words <= {"npc", "pej"} and any(map(is_yes_or_no, cells))):
            return True
    if words & _PLAYER or plain_heading(heading) in REMARKS:
        return False
    return bool(said & (_NPC | _PC) - {"png"}) or (bool(said & _GM) and said <= _GM | _CHARACTER | _PLAYER)


def _heads_secrets(heading: str) -> bool:
    words = words_of(heading) - {"is", "es", "from", "to", "the", "players"}
    return len(words) == 1 and words <= _SECRET


def _is_secret(heading: str, cell: str) -> bool:
    if (said := plain_heading(cell)) in _SECRET | _IN_VIEW:
        return said in _SECRET
    try:
        return yes_or_no(cell, heading)
    except Refusal as refusal:
        raise Refusal(f"{refusal} {tr('Mend the cell, or head its column notes to leave it out.')}") from None


def _is_npc(heading: str, cell: str) -> bool:
    said, words = plain_heading(cell), words_of(heading)
    if said in _GM | _CHARACTER | _PLAYER:
        return said in _GM
    if _heads_sides(heading) or not words & (_GM | _PC):
        raise Refusal(tr("{heading} must be pc or npc, not {text}.", heading=short(heading), text=short(cell)))
    return yes_or_no(cell, heading) == words.isdisjoint(_PC)
