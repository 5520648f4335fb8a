"""Splitting a typed line into words. The shell, the console and scripts all come through here."""

import re
from collections.abc import Collection, Sequence
from itertools import takewhile

from rollbook.domain.kernel.messages import short, tr
from rollbook.domain.kernel.patterns import lazy_pattern
from rollbook.domain.kernel.printable import check_printable
from rollbook.domain.kernel.refusal import Misuse, Refusal
from rollbook.domain.kernel.spelling import fold
from rollbook.domain.kernel.value import Value, replace

LONGEST_LINE = 10_000
FREE_TEXT = frozenset({"note", "scene", "title"})
RESTATING = frozenset({"amend", "whatif"})
OPTION = lazy_pattern(r"--[A-Za-z]")

_BREAKS = lazy_pattern("\r\n?|[\x85\u2028\u2029]")
_QUOTED = r"""(?:"(?:[^"]|"")*"|'(?:[^']|(?<=\w)'(?=\w))*'|[“„][^”“]*[”“]|‘(?:[^’]|(?<=\w)’(?=\w))*’)"""
# A quote opens only at the start of a word or after = or :, so that O'Brien needs no escaping.
_PIECE = lazy_pattern(rf"""(?<![^\s=:])(?:({_QUOTED})|(["'“„‘]))|(\s+)|([^\s=:]+|.)""", re.DOTALL)
_PLAIN = lazy_pattern(r"""[^"'#]*""")
_WORD = lazy_pattern(r"\S+")
_DASHES = str.maketrans({"−": "-", "–": "-", "‑": "-", "—": "--", "’": "'"})
# Word processors turn two hyphens into a dash; a secret must survive that.
_SECRET = lazy_pattern(r"(?:^|\s+)(?:--|[–—])secret(?=\s|$)", re.IGNORECASE)
_WHY = lazy_pattern(rf"^--why[\s=]+({_QUOTED}|\S+)|\s+--why[\s=]+({_QUOTED}|\S+$)", re.IGNORECASE)
_REJUDGE = lazy_pattern(r"\s+--rejudge(?=\s|$)", re.IGNORECASE)
_PLACE = r"(?:--after[\s=]+#?[0-9]+(?:\s+--rejudge)?|--rejudge\s+--after[\s=]+#?[0-9]+)"
_PLACING = lazy_pattern(rf"^{_PLACE}\s|\s{_PLACE}$", re.IGNORECASE)
_IN_TEXT = lazy_pattern(
    rf"(?P<shared>--(?:json|players)|(?P<valued>(?:--(?:db|from|lang)|(?:--|[–—])session)(?:[\s=]+(?:{_QUOTED}|\S+))?))"
    rf"(?!\S)|(?P<own>--(?:why|after)[\s=]+(?:{_QUOTED}|\S+)|(?:--|[–—])secret|--rejudge|--draw)(?!\S)"
    rf"|{_QUOTED}[^\w\s]*(?!\S)|\S+",
    re.IGNORECASE,
)
_RESTATED = lazy_pattern(rf"\S+\s+((?:(?:{_QUOTED}|[^\s\"-]\S*):)?#?[0-9]+|\"[^\"]+:[0-9]+\")\s+(\S.*)", re.DOTALL)


class Word(Value):
    text: str
    quoted: bool = False
    start: int = 0
    end: int = 0


class Line(Value):
    text: str
    verb: str
    words: tuple[Word, ...] = ()
    why: str = ""
    secret: bool = False
    restated: "Line | None" = None
    """The LINE of `amend N LINE` or `whatif N LINE`."""


def keeping(line: Line, places: Collection[int]) -> Line:
    """The line with only these of its words, in its text too."""
    text, kept, cut = line.text, [], 0
    for at, word in enumerate(line.words):
        start, end = word.start - cut, word.end - cut
        if at in places:
            kept.append(replace(word, start=start, end=end))
        else:
            head = text[:start].rstrip()
            text, cut = head + text[end:], cut + end - len(head)
    return replace(line, text=text, words=tuple(kept))


def options_around_text(line: Line) -> tuple[list[str], Line]:
    """The words of the options for any command that stand before or after a free text, and the line without them."""
    pieces = list(_IN_TEXT.finditer(line.text))
    prose = [piece.start() for piece in pieces if not (piece["shared"] or piece["own"])][1:]
    text, words = line.text, list[str]()
    for piece in reversed([piece for piece in pieces if piece["shared"]]):
        if not (prose and prose[0] < piece.start() < prose[-1]):
            text = text[: piece.start()].rstrip() + text[piece.end() :]
            words[:0] = [word.text for word in _words(piece[0].replace("–session", "--session"))[0]]
        elif piece["valued"]:
            raise Misuse(
                tr(
                    "{option} stands in the middle of the text. Move it to the end, or put it in quotes if it is text.",
                    option=short(piece[0]),
                )
            )
    return words, split(text) if words else line


def is_blank(text: str) -> bool:
    return not text.strip() or text.lstrip().startswith("#")


def plain_signs(text: str) -> str:
    return text.translate(_DASHES)


def printable(text: str) -> str:
    text = _BREAKS.sub("\n", text)
    check_printable(text)
    return text


def _without_draw(text: str) -> tuple[str, bool]:
    """`--draw` may stand before a restated line, or after one in quotes. Within the line, it is read with it."""
    if "--draw" not in text.lower():
        return text, False
    found = re.fullmatch(rf"--draw\s+(\S.*)|({_QUOTED})\s+--draw", text, re.IGNORECASE | re.DOTALL)
    return (found[1] or found[2], True) if found else (text, False)


def split(typed: str, *, restated: bool = False) -> Line:
    """`restated` says that it stands inside an `amend` or a `whatif`."""
    if len(typed) > LONGEST_LINE:
        raise Refusal(
            tr(
                "A line holds at most {limit:,} characters; this one has {length:,}.",
                limit=LONGEST_LINE,
                length=len(typed),
            )
        )
    text = printable(typed).strip()
    if is_blank(text):
        raise Misuse(tr("There is no command on that line. Type help to list them."))
    body, seals = _SECRET.subn("", text) if _SECRET.match(text) else (text, 0)
    first, *rest = body.split(None, 1) or [""]
    verb = fold(first)
    if verb in FREE_TEXT:
        return _free_text(text, verb, "".join(rest), bool(seals))
    if verb in RESTATING:
        if restated:
            raise Refusal(tr("{verb} is not a line of play, so it cannot stand here.", verb=verb))
        bare, confirmed = _REJUDGE.subn("", text)
        if found := _RESTATED.fullmatch(bare):
            restated_text, draws = _without_draw(found[2])
            is_quoted = re.fullmatch(_QUOTED, restated_text)
            inner = split(_unquote(restated_text) if is_quoted else restated_text, restated=True)
            flags = [Word(flag) for flag, given in (("--draw", draws), ("--rejudge", confirmed)) if given]
            return Line(text, verb, (Word(found[1], False, *found.span(1)), *flags), restated=inner)
    found_words, why = _words(text)
    why, seals = _SECRET.subn("", why)
    kept = [word for word in found_words if word.quoted or word.text.lower() not in ("--secret", "-secret")]
    return Line(text, verb, tuple(kept[1:]), why.strip(), bool(seals) or len(kept) < len(found_words))


def join(arguments: Sequence[str]) -> str:
    """The line that a shell's arguments stand for."""
    verb = fold(arguments[0])
    if verb in RESTATING and len(arguments) > 2 and arguments[1].rpartition(":")[2].lstrip("#").isdigit():
        inner = [word for word in arguments[2:] if word.lower() != "--rejudge"]
        flag = " --rejudge" if len(inner) < len(arguments) - 2 else ""
        return f"{arguments[0]} {quote(arguments[1])} {inner[0] if len(inner) == 1 else _joined(inner or [''])}{flag}"
    return _joined(arguments)


def _joined(arguments: Sequence[str]) -> str:
    if fold(arguments[0]) not in FREE_TEXT:
        return " ".join([arguments[0], *map(quote, arguments[1:])])
    words = [part for word in arguments for part in (word.split("=", 1) if word[:6] == "--why=" else [word])]
    if "--why" not in words[:-1]:
        return " ".join(words)
    at = words.index("--why")
    return " ".join([*words[:at], *words[at + 2 :], "--why", quote(words[at + 1])])


def with_faces(typed: str, faces: str, *, new_side: bool) -> str:
    """A line with more faces added, ahead of any reason or option that follows them."""
    line = split(typed)
    if line.restated:
        inner = with_faces(line.restated.text, faces, new_side=new_side)
        return " ".join([line.verb, line.words[0].text, inner, *(word.text for word in line.words[1:])])
    start = next((at for at, word in enumerate(line.words) if word.text[:1] == "=" and not word.quoted), None)
    words = (
        line.words if start is None else list(takewhile(lambda word: not OPTION.match(word.text), line.words[start:]))
    )
    end = words[-1].end if words else len(line.verb)
    joiner = "=" if start is None else "/" if new_side else ""
    return " ".join(filter(None, (line.text[:end], joiner, faces))) + line.text[end:]


def quote(word: str) -> str:
    if word and not re.search(r"""\s|(?:^|[=:])["'“„‘]|^#(?![0-9]+$)|[–—’].*\.[a-z]+$""", word):
        return word
    key = re.match(r"--[a-z]+=|=|[+-][0-9]+:|[a-z][a-z+-]*=(?:[0-9]+:)?", word)
    head = key[0] if key else ""
    return head + '"' + word[len(head) :].replace('"', '""') + '"'


def _free_text(text: str, verb: str, rest: str, secret: bool) -> Line:
    rest, seals = _SECRET.subn("", rest)
    why = ""
    if found := _WHY.search(rest.strip()):
        rest, why = _WHY.sub("", rest.strip(), count=1), found[1] or found[2]
        why = _unquote(why) if re.fullmatch(_QUOTED, why) else why
    placing = _PLACING.search(rest := rest.strip())
    options, rest = (placing[0].split(), _PLACING.sub("", rest, count=1).strip()) if placing else ([], rest)
    words = (*map(Word, options), *([Word(rest, quoted=True)] if rest else []))
    return Line(text, verb, words, why, secret or bool(seals))


def _words(text: str) -> tuple[list[Word], str]:
    if text.isascii() and _PLAIN.fullmatch(text):
        words, comment = [Word(found[0], False, *found.span()) for found in _WORD.finditer(text)], ""
    else:
        words, comment = _quoted_words(text)
    for index, word in enumerate(words):
        if word.quoted or word.text[:5].lower() != "--why":
            continue
        if word.text[5:6] == "=":
            return words[:index] + words[index + 1 :], _both(word.text[6:], comment)
        if len(word.text) == 5:
            if index + 1 == len(words):
                raise Misuse(tr('--why needs its reason, such as --why "the lamp was lit".'))
            return words[:index] + words[index + 2 :], _both(words[index + 1].text, comment)
    return words, comment


def _quoted_words(text: str) -> tuple[list[Word], str]:
    words: list[Word] = []
    fresh = True
    for piece in _PIECE.finditer(text):
        quoted, unclosed, space, bare = piece.groups()
        if unclosed:
            raise Refusal(
                tr("The quote at column {column} is never closed. Close or remove it.", column=piece.start() + 1)
            )
        if space:
            fresh = True
            continue
        if fresh and bare and bare[0] == "#" and not _is_entry_number(bare, words):
            return words, text[piece.start() + 1 :].strip()
        part = _unquote(quoted) if quoted else plain_signs(bare)
        before = Word("", bool(quoted), piece.start()) if fresh else words.pop()
        words.append(Word(before.text + part, before.quoted, before.start, piece.end()))
        fresh = False
    return words, ""


def _is_entry_number(word: str, before: Sequence[Word]) -> bool:
    """`#12` is a number right after a command or an option. Anywhere else, `#` starts a comment."""
    in_place = len(before) <= 1 or before[-1].text.startswith("--")
    return in_place and re.fullmatch("#[0-9]+(-#?[0-9]*)?", word) is not None


def _unquote(text: str) -> str:
    return text[1:-1].replace('""', '"') if text[0] == '"' else text[1:-1]


def _both(why: str, comment: str) -> str:
    return f"{why}; {comment}" if comment else why
