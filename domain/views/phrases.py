"""The words for the parts of a result, and for the codes in it."""

from collections.abc import Sequence

from rollbook.domain.chance.faces import FATE, DiceRolled, rank
from rollbook.domain.chance.tally import Face, Tally, Term
from rollbook.domain.kernel.event import Event
from rollbook.domain.kernel.messages import listed, meaning, tr, translatable, trn
from rollbook.domain.kernel.text import joined
from rollbook.domain.protocol.game import AnyGame
from rollbook.domain.protocol.wording import TermWords
from rollbook.domain.table.results import SEALED, SEALED_RULE, Names, Resolved, RollResolved
from rollbook.domain.table.state import GM, THE_GM
from rollbook.domain.views.cards import card_word
from rollbook.domain.views.notation import dice_text

RULES = {
    "reached": translatable("Reaching the target succeeds."),
    "missed": translatable("A total below the target fails."),
    "under": translatable("A total at or under the target succeeds."),
    "over": translatable("A total over the target fails."),
    "lower-band": translatable("Reaching the first number but not the second is a partial success."),
    "upper-band": translatable("Reaching the second number is a full success."),
    "natural-hit": translatable("A natural critical hits, whatever the total."),
    "natural-miss": translatable("A natural fumble misses, whatever the total."),
    "graded": translatable("The game's grades decide it."),
    "graded-up": translatable("The game's grades decide it, and its dice move it one grade up."),
    "graded-down": translatable("The game's grades decide it, and its dice move it one grade down."),
    "better-grade": translatable("The better grade wins, and between equal grades the easier target."),
    "worse-grade": translatable("The better grade wins, and between equal grades the easier target."),
    "deadlock": translatable("The grades and the targets are equal, so neither side wins."),
    "row": translatable("The total is read from the table. One past either end takes the nearest row."),
    "no-target": translatable("With no target, the total stands and there is no outcome."),
    SEALED_RULE: translatable("A hidden sheet counts, so the outcome is the GM's word until that sheet is revealed."),
    SEALED: translatable("A hidden modifier counts, so the total is sealed and the outcome is the GM's word."),
}
_EDGES = {"adv": translatable("{roll} with advantage"), "dis": translatable("{roll} with disadvantage")}
_SOURCES = {
    "generated": translatable("generated"),
    "entered": translatable("entered"),
    "joint": translatable("joint"),
    "imported": translatable("imported"),
}
_TERM_KINDS = {
    "stat": translatable("stat"),
    "faces": translatable("faces"),
    "rule": translatable("rule"),
    "modifier": translatable("modifier"),
}
_ROUNDED_DOWN = "rounded down"
"""The label that the dice store on a total with a fraction in it."""
_MARKS = {"kept": "[{}]", "dropped": "({})", "exploded": "{}!"}


def name_word(name: str) -> str:
    """`gm` is typed, and is a code in JSON. A sentence has the language's own word."""
    return tr(meaning("the game master, where a character's name would stand", "gm")) if name == THE_GM.name else name


def for_readers(names: Names) -> Names:
    word = name_word(names.get(GM, ""))
    return names if word == names.get(GM, "") else {**names, GM: word}


def source_word(code: str) -> str:
    return tr(_SOURCES[code])


def game_word(game: AnyGame, code: str) -> str:
    """A game's label for one of its own fields, details or codes. Anything else is shown as it is."""
    if "=" in code:  # Somebody's own word, which must not be taken for the key of a house rule.
        return code
    code, bracket, amount = code.partition(" (")
    label = game.thing(code)
    return (tr(label) if label else code) + bracket + amount


def face_text(face: Face) -> str:
    if face.die == FATE:
        return "-0+"[int(face.value) + 1]
    if (face.die, face.value) == (100, 0):
        return "00"
    return card_word(rank(face.value)) if isinstance(face.value, str) else str(face.value)


def _marked(face: Face) -> str:
    if face.mark == "extra":
        return tr("and {face}", face=face_text(face))
    return _MARKS.get(face.mark, "{}").format(face_text(face))


def faces_text(game: AnyGame, tally: Tally, facts: Sequence[Event] = ()) -> str:
    """`facts` are those of its entry. Only they hold an entered sum as it was before any arithmetic."""
    if not tally.faces and tally.hidden == "faces" and tally.total is None:
        return "?"
    if not tally.faces:
        sums = [fact.sum for fact in facts if isinstance(fact, DiceRolled) and fact.who == tally.who]
        total = sums[0] if len(sums) == 1 else sum(term.value for term in tally.terms if term.kind == "faces")
        return tr("sum {total}", total=total) if tally.source not in (None, "imported") else ""
    close = all(face.die == FATE and not face.mark for face in tally.faces)
    return ("" if close else " ").join([_marked(face) for face in game.wording.arrange(tally.faces)])


def term_words(game: AnyGame, term: Term) -> TermWords:
    if own := game.wording.term(term):
        return own
    if term.kind == "faces" and term.label == _ROUNDED_DOWN:
        return TermWords(tr("rounded down"), "")
    if term.kind == "faces" and term.label:
        return TermWords(dice_text(term.label), "")
    if term.kind == "most":
        return TermWords(tr("over the limit"), tr("over the limit"))
    if term.kind in _TERM_KINDS:
        label = game.stat_word(term.label) if term.kind == "stat" else term.label
        return TermWords(label or tr(_TERM_KINDS[term.kind]), term.label if term.kind == "modifier" else "")
    kind = game_word(game, term.kind)
    return TermWords(f"{kind}: {term.label}" if term.label else kind, kind)


def added_text(game: AnyGame, tally: Tally, head: str = "") -> str:
    """What was added to the faces. Stats and types of damage are named at the `head` of the line, and the rest here."""
    stats = sum(term.value for term in tally.terms if term.kind == "stat")
    words = [f"{stats:+}"] if stats else []
    for term in tally.terms:
        if term.kind not in ("faces", "stat"):
            note = term_words(game, term).note
            words.append(f"{term.value:+}" + (f" {note}" if note and f"[{note}]" not in head else ""))
    return " ".join(words)


def label_text(game: AnyGame, result: Resolved) -> str:
    """What was rolled."""
    label = next(filter(None, (wording.label(result) for wording in game.wordings)), result.label)
    if not isinstance(result, RollResolved):
        return label
    label = dice_text(label)
    if result.edge:
        label = tr(_EDGES[result.edge], roll=label) if label else tr(_EDGES[result.edge], roll="").strip()
    if count := abs(result.tens):
        if result.tens > 0:
            label = trn("{roll} with {count} bonus die", "{roll} with {count} bonus dice", count, roll=label)
        else:
            label = trn("{roll} with {count} penalty die", "{roll} with {count} penalty dice", count, roll=label)
    return tr("{roll} on {table}", roll=label, table=result.table) if result.table else label


def target_text(result: Resolved, names: Names) -> str:
    """What a roll had to reach or stay under, and where that came from. Empty if it had no target."""
    if not isinstance(result, RollResolved):
        return "" if result.target is None else tr("vs {target}", target=result.target)
    source = target_source(result, names)
    if result.target is None:
        target = source or listed(face.value for face in result.side.faces if face.mark == "against")
    else:
        target = str(result.target) if result.success_at is None else f"{result.target}/{result.success_at}"
        target += " (" + source + ")" if source else ""
    if not target:
        return ""
    return tr("under {target}", target=target) if result.under else tr("vs {target}", target=target)


def target_source(result: RollResolved, names: Names) -> str:
    label = dice_text(result.target_label)
    if result.target_of is None or result.target_of == result.side.who:
        return label
    return joined(" ", [names[result.target_of], label])


def rule_text(game: AnyGame, result: Resolved) -> str:
    tables = (*(wording.rules for wording in game.wordings), RULES)
    sentence = next((table[result.rule] for table in tables if result.rule in table), None)
    return tr(sentence) if sentence else result.rule
