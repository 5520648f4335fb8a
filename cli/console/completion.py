"""Tab, for prompt_toolkit."""

from collections.abc import Iterator

from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from rollbook.cli.console.shorthand import spelt_out
from rollbook.domain.language.line import quote
from rollbook.infrastructure.commands.completion import complete
from rollbook.infrastructure.commands.workspace import Workspace


class LineCompleter(Completer):
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        text = document.text_before_cursor
        word, choices = complete(self._workspace, spelt_out(text) if " " in text else text)
        for choice in choices:
            yield Completion(quote(choice) + ("" if choice.endswith("=") else " "), -len(word), display=choice)
