"""Tab, for prompt_toolkit."""

from collections.abc import Iterator

from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from rollbook.infrastructure.commands.completion import as_typed, complete
from rollbook.infrastructure.commands.workspace import Workspace


class LineCompleter(Completer):
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        word, choices = complete(self._workspace, document.text_before_cursor)
        for choice in choices:
            yield Completion(as_typed(choice), -len(word), display=choice)
