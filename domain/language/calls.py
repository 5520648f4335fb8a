"""The line inside an `ask`, and the line that an `answer` stands for."""

from collections.abc import Mapping, Sequence
from typing import Any

from rollbook.domain.kernel.messages import listed, tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.spelling import fold, match
from rollbook.domain.kernel.value import replace
from rollbook.domain.language.extras import take_extras
from rollbook.domain.log.entry import Ask
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.log.seats.calls import not_theirs_to_add, open_calls, open_owed
from rollbook.domain.syntax.line import Line, Word, keeping, quote, split
from rollbook.domain.syntax.reader import Reader, entry_number
from rollbook.domain.syntax.usage import OF_THE_LOG, SHARED
from rollbook.domain.syntax.words import Words
from rollbook.domain.table.owed import Settle
from rollbook.domain.table.state import GM, Owed


def asked_line(line: Line) -> tuple[Line, str | None]:
    """What is asked for, and the name after `--by`."""
    if line.secret:
        raise Refusal(
            tr("A call shows on the players' phones, so it cannot be secret. Roll it yourself, with --secret.")
        )
    words = Words(line, SHARED["ask"])
    by = words.option("--by")
    if not words:
        words.misuse(tr("ask needs a line"))
    bare = keeping(line, [at for at, word in enumerate(line.words) if word in words.words])
    first, text = bare.words[0], bare.text[bare.words[0].start :]
    if first.quoted:
        text = first.text + bare.text[first.end :]
    inner = split(text, restated=True)
    if inner.verb in OF_THE_LOG:
        raise Refusal(tr("{verb} is not a line of play, so it cannot stand here.", verb=inner.verb))
    return replace(inner, why=line.why or inner.why), by


def asking_for(inner: Line, by: str | None) -> Line:
    return split(f"ask {inner.text}" if by is None else f"ask --by {quote(by)} {inner.text}")


def without_reason(line: Line) -> str:
    return " ".join([line.verb, *(line.text[word.start : word.end] for word in line.words)])


def only_call(ledger: Ledger, by: int | None, *, is_named: bool = False) -> int:
    """The call that `answer` means when it gives no number. `by` is whose it must be."""
    found = [(number, call) for number, call in open_calls(ledger) if by in (None, call.by)]
    numbers = [number for number, _ in found]
    if not found and is_named and by is not None:
        raise Refusal(tr("No call is waiting for {name}. To see those that are open: state", name=ledger.names[by]))
    if not found:
        raise Refusal(tr("There is no open call to answer."), code="changed")
    if len(found) == 1:
        return numbers[0]
    if by is None:
        raise Refusal(
            tr(
                "Calls {entries} are open. Say which, as in answer {first}, or type: answer all",
                entries=listed(numbers),
                first=numbers[0],
            )
        )
    raise Refusal(tr("Calls {entries} are open. Say which: answer {first}", entries=listed(numbers), first=numbers[0]))


def take_waiting(ledger: Ledger, reader: Reader[Any], actor: int) -> int | Owed:
    """The call that an `answer` is to, or the roll that is owed."""
    number, who = None, actor
    if reader.peek().removeprefix("#").isdecimal():
        number = entry_number(reader.take(""))
    elif reader.accept("all"):
        raise Refusal(tr("Answer one call at a time, as in: answer 12"))
    owed = [each for _, each in open_owed(ledger) if number in (None, each.entry)]
    is_named = bool((owed or number is None) and reader and reader.named_exactly(reader.peek()))
    if is_named := is_named and actor in (GM, reader.find(reader.peek()).id):
        who = reader.find(reader.take("")).id
    owed = [each for each in owed if who in (GM, each.who)]
    if number is not None:
        return owed[0] if owed else number
    if not owed:
        return only_call(ledger, who if is_named or who != GM else None, is_named=is_named)
    if any(each.who != owed[0].who for each in owed) or any(who in (GM, call.by) for _, call in open_calls(ledger)):
        line = f"answer {owed[0].entry} {quote(ledger.names[owed[0].who])}"
        raise Refusal(tr("Several rolls are waiting. Say which, as in: {line}", line=line))
    return owed[0]


def read_settle(reader: Reader[Any], owed: Owed) -> Settle:
    command = Settle(owed.who, owed.entry, owed.cause, owed.tag, take_extras(reader), reader.accept("skip"))
    reader.finish()
    return command


def with_additions(call: Ask, added: Sequence[Word], names: Mapping[str, int]) -> Line:
    """The call's line with these words at the end of the roller's own side."""
    line = split(call.line)
    own = (at for at, word in enumerate(line.words) if _whom(word, names) == call.by)
    if (start := next(own, None)) is None:
        raise not_theirs_to_add()
    end = line.words[start].end
    for word in line.words[start + 1 :]:
        if fold(word.text) in ("vs", *map(fold, names)):
            break
        end = word.end
    return split(" ".join([line.text[:end], *(quote(word.text) for word in added)]) + line.text[end:])


def _whom(word: Word, names: Mapping[str, int]) -> int | None:
    try:
        return match(word.text, names)
    except Refusal:
        return None
