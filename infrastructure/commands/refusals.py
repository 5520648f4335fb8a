"""Making whatever stops a line into a refusal that is short enough to read."""

import errno
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from rollbook.domain.kernel.messages import tr, translatable
from rollbook.domain.kernel.refusal import Refusal

LONGEST_ECHO = 200
_KEPT_AT_EACH_END = 90
_FILE_PROBLEMS: dict[int | None, str] = {
    errno.ENOENT: translatable("No such file or directory"),
    errno.EACCES: translatable("Permission denied"),
    errno.EISDIR: translatable("Is a directory"),
    errno.ENOSPC: translatable("No space left on device"),
}


def abridged(text: str) -> str:
    """Both ends stay, since a path ends in its file's name and a message in its advice."""
    if len(text) <= LONGEST_ECHO:
        return text
    return f"{text[:_KEPT_AT_EACH_END]}...{text[-_KEPT_AT_EACH_END:]}"


@contextmanager
def plain_refusals(typed: Iterable[str]) -> Iterator[None]:
    """A refusal may name a file in full, but not at any length.

    No file is touched after a commit, so one that cannot be used is a refusal too.
    """
    try:
        yield
    except Refusal as refusal:
        refusal.args = (_echoes_cut(str(refusal), typed),)
        raise
    except OSError as error:
        raise Refusal(_echoes_cut(_file_problem(error), typed)) from None


def _echoes_cut(message: str, typed: Iterable[str]) -> str:
    for word in typed:
        message = message.replace(word, abridged(word))
    return re.sub(r"\S+", lambda word: abridged(word[0]), message)


def _file_problem(error: OSError) -> str:
    problem = tr(_FILE_PROBLEMS[error.errno]) if error.errno in _FILE_PROBLEMS else error.strerror or error
    if error.filename:
        return tr("{file} cannot be used: {problem}.", file=error.filename, problem=problem)
    return tr("A file cannot be used: {problem}.", problem=problem)
