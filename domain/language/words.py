"""Taking a line's words one by one, and its options from anywhere."""

from typing import NoReturn

from rollbook.domain.games.usage import Usage
from rollbook.domain.language.line import OPTION, Line, Word
from rollbook.domain.messages import short
from rollbook.domain.refusal import Misuse
from rollbook.domain.spelling import fold


class Words:
    """A line's words, taken from the front. Options are taken from anywhere."""

    def __init__(self, line: Line, usage: Usage) -> None:
        self.line, self.usage = line, usage
        self.words = list(line.words)

    def __bool__(self) -> bool:
        return bool(self.words)

    def misuse(self, problem: str) -> NoReturn:
        raise Misuse(f"{problem}. Type {self.usage.shape}, as in: {self.usage.example}")

    def peek(self) -> str:
        return fold(self.words[0].text) if self.words else ""

    def take(self, what: str) -> str:
        if not self.words:
            self.misuse(f"{self.line.verb} needs {what}")
        if is_option(self.words[0]):
            self.misuse(f"{self.line.verb} has no option {short(self.words[0].text)}")
        return self.words.pop(0).text

    def accept(self, keyword: str) -> bool:
        found = self.peek() == keyword and not self.words[0].quoted
        if found:
            del self.words[0]
        return found

    def flag(self, name: str) -> bool:
        before = len(self.words)
        self.words = [word for word in self.words if word.quoted or word.text.lower() != name]
        return len(self.words) < before

    def options(self, name: str) -> list[str]:
        values, rest, words = [], [], iter(self.words)
        for word in words:
            key, joined, value = word.text.partition("=")
            if word.quoted or key.lower() != name:
                rest.append(word)
            else:
                values.append(value if joined else (next(words, None) or self.misuse(f"{name} needs a value")).text)
        self.words = rest
        return values

    def option(self, name: str) -> str | None:
        values = self.options(name)
        if len(values) > 1:
            self.misuse(f"{name} is given twice")
        return values[0] if values else None

    def finish(self) -> None:
        if self.words:
            self.misuse(f"{short(self.take(''))} is not expected there")


def is_option(word: Word) -> bool:
    return not word.quoted and OPTION.match(word.text) is not None
