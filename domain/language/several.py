"""One typed line that stands for several: `roll party d20`, `check Goblin1-4 stealth`, `--times 6`."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import zip_longest
from typing import Any

from rollbook.domain.chance.joint import blank_chance
from rollbook.domain.kernel.messages import listed, tr, trn
from rollbook.domain.kernel.patterns import lazy_pattern
from rollbook.domain.kernel.refusal import MissingFace, Refusal, SpareFaces
from rollbook.domain.kernel.spelling import fold, match
from rollbook.domain.kernel.value import Value, replace
from rollbook.domain.language.calls import asked_line, asking_for
from rollbook.domain.language.play import read_shared
from rollbook.domain.language.sheet_words import stat_spellings
from rollbook.domain.language.statements import read
from rollbook.domain.log.entry import Statement
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.log.seats.calls import open_calls, open_owed
from rollbook.domain.registry import Registry
from rollbook.domain.resolution.stat_words import stat_choices
from rollbook.domain.syntax.cells import Loader, Warn
from rollbook.domain.syntax.line import Line, Word, quote
from rollbook.domain.syntax.reader import PARTY, Reader, spread_range
from rollbook.domain.syntax.usage import OF_THE_LOG, SHARED, Usage
from rollbook.domain.syntax.words import is_option
from rollbook.domain.table.decide import decide
from rollbook.domain.table.evolve import evolve
from rollbook.domain.table.state import AnyTable, Character, Owed
from rollbook.domain.table.versions import ACTIONS_SINCE

MOST_AT_ONCE = 100
_DICE = lazy_pattern(r"[^a-z]|d$|d[0-9%(]|df(?![a-z]{3})")


class Part(Value):
    name: str
    """Whose line it is. Empty if it names nobody."""
    line: Line
    owed: Owed | None = None
    """The roll that it answers, which an earlier part may do away with."""


class Several(Value):
    parts: tuple[Part, ...]
    groups: int
    """How many of them have faces typed."""

    def lacking(self, at: int, missing: MissingFace) -> Refusal:
        """A part's missing face, as the whole line must be mended. A console can add faces only at the end."""
        if at < self.groups and missing.new_side:
            return Refusal(
                tr("On a line for several, an opposed roll takes no entered faces. Give each their own line.")
            )
        if at < self.groups - 1:
            return Refusal(tr("A face is missing: {face}. Type it before the next /.", face=missing.wanted))
        if 0 < self.groups <= at:
            message = tr("A face is missing: {face}. Type it after a /, or auto.", face=missing.wanted)
            return MissingFace(message, missing.wanted, new_side=True, keypad=missing.keypad)
        return missing

    def overfull(self, spare: SpareFaces) -> Refusal:
        """Where some have no faces yet, the spare ones are most likely theirs."""
        if self.groups < len(self.parts):
            return Refusal(tr("This line makes several rolls. Put a / between their faces, as in: = 12 / 7"))
        return spare


def read_or_spread(games: Registry, ledger: Ledger, line: Line, load: Loader, warn: Warn) -> Statement | Several:
    check_single(ledger, line.restated, load)
    return _spread(ledger, line, load, warn) or read(games, ledger, line, load, warn)


def check_single(ledger: Ledger, restated: Line | None, load: Loader) -> None:
    """For the line inside an `amend` or a `whatif`."""
    if (
        restated
        and restated.verb not in OF_THE_LOG
        and (several := _spread(ledger, restated, load, lambda doubt: None))
    ):
        raise Refusal(
            tr(
                "An entry holds one line, and that stands for several. Restate each by itself, as in: {line}",
                line=several.parts[0].line.text,
            )
        )


def _reader(ledger: Ledger, line: Line, usage: Usage, load: Loader, warn: Warn) -> Reader[Any]:
    return Reader(
        line, usage, ledger.game.rules, ledger.table, stat_spellings(ledger.game, ledger.table, line), load, warn, {}
    )


def _spread(ledger: Ledger, line: Line, load: Loader, warn: Warn, *, called: bool = False) -> Several | None:
    if line.verb == "ask":
        return _calls_to_each(ledger, line, load, warn)
    if line.verb == "answer":
        return _answers_to_all(ledger, line, load, warn)
    usage = ledger.game.usage(line.verb)
    is_called = called and ledger.start.rules_version >= ACTIONS_SINCE and not re.search("=|--| together", line.text)
    if (
        usage is None
        or not (usage.each or (usage.each_called and is_called))
        or _is_plainly_for_one(ledger.table, line)
    ):
        return None
    reader = _reader(ledger, line, usage, load, lambda doubt: None)
    if usage.takes == "dice":
        reader.unquote()
    times = _times(reader)
    options = _options(reader)
    groups = _face_groups(reader) if usage.faces else []
    names, is_several = _names(reader)
    if not is_several and times is None:
        return None
    if len(names or [""]) * (times or 1) > MOST_AT_ONCE:
        raise Refusal(tr("One line makes at most {limit} entries. Do it in smaller steps.", limit=MOST_AT_ONCE))
    names = [name for name in names or [""] for _ in range(times or 1)]
    if usage.takes == "actions" and groups:
        groups = _shared_out(ledger, [_line_of(line, [_word(name), *reader.words]) for name in names], groups, load)
    if len(groups) > len(names):
        raise Refusal(
            trn(
                "Too many faces: this line makes {count} roll. Type one group of faces, or leave out --times.",
                "Too many faces: this line makes {count} rolls, with a / between their faces. "
                "An opposed roll with entered faces needs a line of its own.",
                len(names),
            )
        )
    parts = []
    for name, faces in zip_longest(names, groups, fillvalue=""):
        who = [_word(name)] if name else []
        typed = [Word(word) for word in ("=", *faces.split())] if groups else []
        parts.append(Part(name, _line_of(line, [*who, *reader.words, *typed, *options])))
    return Several(tuple(parts), len(groups))


def _word(name: str) -> Word:
    return Word(name, quoted=quote(name) != name)


def _shared_out(ledger: Ledger, lines: Sequence[Line], groups: Sequence[str], load: Loader) -> list[str]:
    """Each action takes an equal share of the faces if that fits, and otherwise those that it needs."""
    rules, usage = ledger.game.rules, ledger.game.usages[lines[0].verb]
    commands = [read_shared(_reader(ledger, line, usage, load, lambda doubt: None), ledger.game) for line in lines]

    def taken(sizes: Iterable[int]) -> list[str]:
        table, left, found, choices = replace(ledger.table, entry=ledger.last + 1), list(groups), [], list(sizes)
        for at, command in enumerate(commands):
            for size in (
                [size for size in choices if size <= len(left)]
                if at < len(commands) - 1 or len(choices) == 1
                else [len(left)]
            ):
                faces = tuple(tuple(group.split()) for group in left[:size])
                try:
                    table = evolve(rules, table, decide(rules, table, command, blank_chance(faces, real_dice=True)))
                except MissingFace as missing:
                    if missing.new_side and size < len(left) and len(choices) > 1:
                        continue
                    raise missing if size == len(left) else Refusal(str(missing)) from None
                found.append(" / ".join(left[:size]))
                del left[:size]
                break
        return found

    if len(groups) % len(lines) == 0:
        with suppress(Refusal):
            return taken([len(groups) // len(lines)])
    try:
        return taken(range(len(groups) + 1))
    except MissingFace as missing:
        message = (
            tr("A face is missing: {face}. Type it after a /, or auto.", face=missing.wanted)
            if missing.new_side
            else str(missing)
        )
        raise MissingFace(message, missing.wanted, new_side=missing.new_side, keypad=missing.keypad) from None


def _is_plainly_for_one(table: AnyTable, line: Line) -> bool:
    """The usual line, which is spared a second reading: a name, then a word that begins no name, and no option."""
    if len(line.words) < 2 or "--" in line.text or not line.text.isascii():
        return False
    first, second, names = fold(line.words[0].text), fold(line.words[1].text), [fold(each.name) for each in table.known]
    is_plain = second.isalpha() and second not in (PARTY, "gm") and not any(name.startswith(second) for name in names)
    return is_plain and first in names


def _calls_to_each(ledger: Ledger, line: Line, load: Loader, warn: Warn) -> Several | None:
    inner, by = asked_line(line)
    several = _spread(ledger, inner, load, warn, called=True)
    return several and replace(
        several, parts=tuple(Part(each.name, asking_for(each.line, by)) for each in several.parts)
    )


def _answers_to_all(ledger: Ledger, line: Line, load: Loader, warn: Warn) -> Several | None:
    reader = _reader(ledger, line, SHARED["answer"], load, warn)
    groups = _face_groups(reader)
    if not reader.accept("all"):
        return None
    if reader:
        raise Refusal(tr("answer all takes only faces, with a / between the rolls. To spend points, answer one call."))
    calls = [(number, call.by, None) for number, call in open_calls(ledger)]
    every = sorted([*calls, *((each.entry, by, each) for by, each in open_owed(ledger))], key=lambda each: each[0])
    if not every:
        raise Refusal(tr("There is no open call to answer."), code="changed")
    # The GM can look ahead at generated faces, and so rolls for a seated player only by name.
    waiting = [each for each in every if each[1] not in ledger.seats.taken]
    if seated := [(number, ledger.names[by]) for number, by, _ in every if by in ledger.seats.taken]:
        skipped = tr(
            "Seated players roll for themselves: {names}. To roll for one all the same: answer {entry}",
            names=listed(dict.fromkeys(name for _, name in seated)),
            entry=seated[0][0],
        )
        if not waiting:
            raise Refusal(skipped)
        warn(skipped)
    if len(waiting) == 1:
        groups = [" / ".join(groups)] if groups else []
    if len(groups) > len(waiting):
        raise Refusal(
            tr("There are more groups of faces than open calls. An opposed roll with entered faces needs its own line.")
        )
    parts = []
    for at, (number, by, owed) in enumerate(waiting):
        typed = ["=", *" ".join(groups[at : at + 1]).split()] if groups else []
        words = [Word(str(number)), *([_word(ledger.names[owed.who])] if owed else []), *map(Word, typed)]
        parts.append(Part(ledger.names[by], _line_of(line, words), owed))
    return Several(tuple(parts), len(groups))


def _times(reader: Reader[Any]) -> int | None:
    word = reader.option("--times") if "--times" in reader.usage.options else None
    if word is None:
        return None
    if not (re.fullmatch("[0-9]{1,3}", word) and 1 <= int(word) <= MOST_AT_ONCE):
        raise Refusal(tr("--times takes a number from 1 to {limit}, as in: --times 6", limit=MOST_AT_ONCE))
    return int(word)


def _options(reader: Reader[Any]) -> list[Word]:
    """Those that any line of play takes, wherever they stand. Each part is given them."""
    found = [Word(word) for number in reader.options("--after") for word in ("--after", number)]
    return [*found, Word("--rejudge")] if reader.flag("--rejudge") else found


def _face_groups(reader: Reader[Any]) -> list[str]:
    reader.faces()
    return [" ".join(group) for group in reader.typed]


def _names(reader: Reader[Any]) -> tuple[list[str], bool]:
    """The names that the line starts with, and whether they were typed as more than one."""
    found: list[Character] = []
    is_several = False
    while reader and _is_next_a_name(reader, found, is_several=is_several):
        word = reader.words[0].text
        is_group = not reader.named_exactly(word) and (reader.is_party(word) or spread_range(word) is not None)
        is_several = is_several or is_group or bool(found)
        found += reader.group()
    return list(dict.fromkeys(each.name for each in found)), is_several


def _is_next_a_name(reader: Reader[Any], before: Sequence[Character], *, is_several: bool) -> bool:
    word, key, takes = reader.words[0].text, reader.peek(), reader.usage.takes
    if is_option(reader.words[0]):
        return False
    if before and word in reader.usage.words and word not in reader.names:
        return False
    is_exact = reader.named_exactly(word)
    if takes == "dice" and key[:1].isascii() and _DICE.match(key) and not (is_exact and len(reader.words) > 1):
        return False
    if before and takes in ("dice", "sides"):
        own = [fold(name) for name in (*stat_choices(before[0], reader.own_stats), *before[0].rolls)]
        if key in own or (takes == "sides" and not is_several and sum(name.startswith(key) for name in own) == 1):
            return False
    if is_exact or reader.is_party(word):
        return True
    if re.fullmatch(r"[^\W\d][^=+@:]*[0-9]-[0-9]+", word) and (not before or _begins_with_a_name(reader, word)):
        return True
    # After a name, part of another could be a stat or a saved roll that the sheet lacks.
    if before and (takes in ("sides", "actions") or len(reader.words) == 1 or key in reader.usage.words):
        return False
    return match(word, reader.names) is not None


def _begins_with_a_name(reader: Reader[Any], word: str) -> bool:
    return any(map(reader.named_exactly, spread_range(word) or ()))


def _line_of(whole: Line, words: Sequence[Word]) -> Line:
    """The line that has these words, with the text that would be typed for it."""
    text, placed = whole.verb, []
    for word in words:
        spelt = quote(word.text)
        if word.quoted and spelt == word.text:
            spelt = '"' + word.text.replace('"', '""') + '"'
        placed.append(replace(word, start=len(text) + 1, end=len(text) + 1 + len(spelt)))
        text += f" {spelt}"
    if whole.secret:
        text += " --secret"
    if whole.why:
        text += f" # {whole.why}"
    return replace(whole, text=text, words=tuple(placed))
