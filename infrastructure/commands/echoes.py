"""Cutting down text that repeats what was typed."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from rollbook.domain.kernel.messages import short
from rollbook.domain.kernel.refusal import Refusal

LONGEST_ECHO = 200
_KEPT_AT_EACH_END = 90


def abridged(text: str) -> str:
    """Both ends stay, since a path ends in its file's name and a message in its advice."""
    if len(text) <= LONGEST_ECHO:
        return text
    return f"{text[:_KEPT_AT_EACH_END]}...{text[-_KEPT_AT_EACH_END:]}"


def with_short_words(message: str) -> str:
    return abridged(re.sub(r"[^\s'\"]+", lambda word: short(word[0]), message))


@contextmanager
def echoes_cut(typed: Iterable[str]) -> Iterator[None]:
    """A refusal may name a file in full, but not at any length."""
    try:
        yield
    except Refusal as refusal:
        message = str(refusal)
        for word in typed:
            message = message.replace(word, abridged(word))
        refusal.args = (re.sub(r"\S+", lambda word: abridged(word[0]), message),)
        raise
