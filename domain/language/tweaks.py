"""A recorded line, cut into the pieces that a GM may want to change in a what-if or an amendment."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Literal

from rollbook.domain.kernel.numbers import WHOLE
from rollbook.domain.kernel.spelling import fold
from rollbook.domain.kernel.value import Value
from rollbook.domain.language.offers import offers
from rollbook.domain.language.targets import EDGE_WORDS, TARGET_WORDS
from rollbook.domain.protocol.buttons import Choice, Offer
from rollbook.domain.protocol.game import AnyGame
from rollbook.domain.protocol.quiz import Quiz
from rollbook.domain.syntax.line import FREE_TEXT, OPTION, Line, Word, quote, split
from rollbook.domain.syntax.reader import MODIFIER
from rollbook.domain.table.state import AnyTable


class Piece(Value):
    """Joined in order, their words are the line again."""

    kind: Literal["fixed", "text", "number", "choice", "optional", "modifier", "target", "face", "answers"]
    """`modifier` and `target` have no words. They are the places where one could be added."""
    words: str = ""
    choices: tuple[Choice, ...] = ()
    answers: Mapping[str, str] = {}
    """`yes` or `no`, by question. Its words are what stands before them."""


def pieces(game: AnyGame, table: AnyTable, typed: str) -> list[Piece]:
    """`table` is the one that the line was played on."""
    line = split(typed)
    verb, *rest = line.text.split(None, 1)
    if line.verb in FREE_TEXT or fold(verb) != line.verb:
        return [Piece("fixed", verb), Piece("text", "".join(rest))]
    head = _before_faces_and_options(line)
    usage = game.usage(line.verb)
    is_roll = bool(usage and re.search(r"\bvs\b", usage.shape))
    found = [Piece("fixed", verb), *_pieces(game, table, line, head, is_roll)]
    if is_roll:
        aimed = next((at for at, piece in enumerate(found) if fold(piece.words) in TARGET_WORDS), None)
        found.insert(aimed or len(found), Piece("modifier"))
        if aimed is None:
            found.append(Piece("target"))
    end = head[-1].end if head else len(verb)
    for word in _faces(line, end):
        found.append(
            Piece("fixed" if word.text in ("=", "/", "auto", "sum") else "face", line.text[word.start : word.end])
        )
        end = word.end
    tail = line.text[end:].strip()
    return [*found, Piece("fixed", tail)] if tail else found


def _faces(line: Line, end: int) -> Iterator[Word]:
    """Those that follow at once, with their `=`."""
    for at, word in enumerate(each for each in line.words if each.start >= end):
        if line.text[end : word.start].strip() or OPTION.match(word.text) or (at == 0 and word.text != "="):
            return
        yield word
        end = word.end


def _before_faces_and_options(line: Line) -> list[Word]:
    """A reason or `--secret` is not among a line's words, so the first gap between them ends these too."""
    words: list[Word] = []
    end = len(line.text.split(None, 1)[0])
    for word in line.words:
        if line.text[end : word.start].strip() or (
            not word.quoted and (word.text[:1] == "=" or OPTION.match(word.text))
        ):
            break
        words.append(word)
        end = word.end
    return words


def _pieces(game: AnyGame, table: AnyTable, line: Line, words: list[Word], is_roll: bool) -> Iterator[Piece]:
    cast = {fold(each.name): each for each in table.cast.values() if not each.removed}
    everyone = {key: Choice(each.name, quote(each.name)) for key, each in cast.items()}
    choices: dict[str, Choice] = {}
    rungs: tuple[Choice, ...] = ()
    for word in words:
        typed, key = line.text[word.start : word.end], fold(word.text)
        is_target = fold(line.text[: word.start].split()[-1]) in TARGET_WORDS
        if key in cast:
            offered = offers(game, table, cast[key])
            choices = _checks(offered)
            rungs = tuple(Choice(f"{each.label} {each.note}", each.note) for each in offered if each.kind == "target")
            yield Piece("choice", everyone[key].words, tuple(everyone.values()))
        elif game.quiz and (answers := _answers(game.quiz, key)):
            yield Piece("answers", key[: key.index("=") + 1] if len(answers) > 1 else "", answers=answers)
        elif key in TARGET_WORDS:
            yield Piece("fixed", typed)
        elif is_target and rungs:
            yield Piece(
                "choice", typed, rungs if typed in [each.words for each in rungs] else (Choice(typed, typed), *rungs)
            )
        elif key in choices:
            yield Piece("choice", choices[key].words, tuple(choices.values()))
        elif WHOLE.fullmatch(key) and (is_target or key.isdigit()):
            yield Piece("number", key.removeprefix("+"))
        elif MODIFIER.fullmatch(word.text) or key in EDGE_WORDS or (is_roll and "=" in key):
            yield Piece("optional", typed)
        else:
            yield Piece("text", typed)


def _answers(quiz: Quiz, word: str) -> dict[str, str]:
    """In a roll every question can be changed. A line of its own has a word for each."""
    codes = "|".join(each.code for each in quiz.questions)
    if re.fullmatch(rf"\w+=(?:(?:{codes}):(?:yes|no),?)+", word):
        return dict.fromkeys(codes.split("|"), "") | dict(re.findall(r"(\w+):(\w+)", word))
    return {found[1]: found[2]} if (found := re.fullmatch(f"({codes})[:=](yes|no)", word)) else {}


def _checks(offered: Iterable[Offer]) -> dict[str, Choice]:
    """What a character can be checked on, by the folded word for it."""
    checks = [(each.label, split(each.words).words[1:]) for each in offered if each.kind == "check"]
    return {fold(words[0].text): Choice(label, quote(words[0].text)) for label, words in checks if words}
