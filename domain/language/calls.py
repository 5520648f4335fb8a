"""The line inside an `ask`, and the line that an `answer` stands for."""

from collections.abc import Mapping, Sequence

from rollbook.domain.kernel.messages import listed, tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.spelling import fold, match
from rollbook.domain.kernel.value import replace
from rollbook.domain.log.entry import Ask
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.log.seats.calls import not_theirs_to_add, open_calls
from rollbook.domain.syntax.line import Line, Word, keeping, quote, split
from rollbook.domain.syntax.usage import OF_THE_LOG, SHARED
from rollbook.domain.syntax.words import Words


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
