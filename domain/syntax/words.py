"""Taking a line's words one by one, and its options from anywhere."""

from typing import NoReturn

from rollbook.domain.kernel.messages import short, tr
from rollbook.domain.kernel.refusal import Misuse
from rollbook.domain.kernel.spelling import fold
from rollbook.domain.syntax.line import OPTION, Line, Word
from rollbook.domain.syntax.usage import Usage


class Words:
    """A line's words, taken from the front. Options are taken from anywhere."""

    def __init__(self, line: Line, usage: Usage) -> None:
        self.line, self.usage = line, usage
        self.words = list(line.words)

    def __bool__(self) -> bool:
        return bool(self.words)

    def misuse(self, problem: str) -> NoReturn:
        raise Misuse(
            tr(
                "{problem}. Type {shape}, as in: {example}",
                problem=problem,
                shape=self.usage.shape,
                example=self.usage.example,
            )
        )

    def peek(self) -> str:
        return fold(self.words[0].text) if self.words else ""

    def take(self, what: str) -> str:
        if not self.words:
            self.misuse(tr("{verb} needs {what}", verb=self.line.verb, what=what))
        if is_option(self.words[0]):
            self.misuse(tr("{verb} has no option {option}", verb=self.line.verb, option=short(self.words[0].text)))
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
                values.append(
                    value if joined else (next(words, None) or self.misuse(tr("{name} needs a value", name=name))).text
                )
        self.words = rest
        return values

    def option(self, name: str) -> str | None:
        values = self.options(name)
        if len(values) > 1:
            self.misuse(tr("{name} is given twice", name=name))
        return values[0] if values else None

    def finish(self) -> None:
        if self.words:
            self.misuse(tr("{word} is not expected there", word=short(self.take(""))))


def is_option(word: Word) -> bool:
    return not word.quoted and OPTION.match(word.text) is not None
