"""The line that an order stands for."""

from itertools import dropwhile, takewhile

from rollbook.domain.kernel.messages import short, tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.protocol.game import AnyGame
from rollbook.domain.syntax.line import FREE_TEXT, OPTION, split, with_faces
from rollbook.domain.syntax.usage import OF_THE_LOG, OTHER_VERBS, QUESTIONS
from rollbook.infrastructure.web.screen.messages import Order

_NO_ENTRY = frozenset({*OTHER_VERBS, *QUESTIONS})
_NOT_PLAY = OF_THE_LOG | _NO_ENTRY


def as_ordered(line: str, order: Order) -> str:
    """With its next face, its place and its way of rolling. A phone cannot be asked for a roll in the past."""
    if face := order.face.strip():
        return with_faces(line, face, new_side=order.new_side)
    if order.way == "odds":
        return f"odds {line}"
    if order.after and _needs_a_place(line):
        line = with_option(line, f"--after {order.after}")
    elif order.way == "ask":
        return " ".join(filter(None, ["ask", order.by and f"--by {order.by}", line]))
    return with_faces(line, "", new_side=False) if order.way == "real" else line


def in_secret(typed: str, game: AnyGame) -> str:
    """Under the Secret switch, whatever makes an entry is secret or is refused."""
    line = split(typed)
    inner = line.restated or line
    usage = game.usage(inner.verb)
    if line.verb in _NO_ENTRY or inner.secret:
        return typed
    if usage and "--secret" not in usage.options:
        raise Refusal(
            tr(
                "Secret is on, and {verb} cannot be secret, so nothing was written. To do it openly, turn Secret off.",
                verb=short(inner.verb),
            )
        )
    return with_option(typed, "--secret")


def _needs_a_place(typed: str) -> bool:
    """A play on a check goes where `--on` puts it."""
    line = split(typed)
    is_placed = line.verb not in FREE_TEXT and any(word.text == "--on" and not word.quoted for word in line.words)
    return line.verb not in _NOT_PLAY and not is_placed


def with_option(typed: str, option: str) -> str:
    """It goes where no reason or free text can swallow it."""
    line = split(typed)
    if line.restated:
        return f"{line.text} {option}"
    end = line.words[-1].end if line.words and line.verb not in FREE_TEXT else len(line.text.split()[0])
    return f"{line.text[:end]} {option}{line.text[end:]}"


def faces_so_far(typed: str) -> list[str]:
    line = split(typed)
    words = dropwhile(lambda word: word.quoted or word.text != "=", (line.restated or line).words)
    return [word.text for word in takewhile(lambda word: not OPTION.match(word.text), words)][1:]
