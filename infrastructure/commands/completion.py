"""What could come next on a line: commands, options, sessions, and what the table offers."""

import re
from collections.abc import Iterable

from rollbook.domain.games.usage import OTHER_VERBS
from rollbook.domain.refusal import Refusal
from rollbook.domain.spelling import fold
from rollbook.infrastructure.commands.group import declared
from rollbook.infrastructure.commands.topics import grouped
from rollbook.infrastructure.commands.verbs.help import examples
from rollbook.infrastructure.commands.workspace import Workspace

_NESTED = re.compile(r"\s*(?:(?:amend|whatif)\s+#?[0-9]+|odds)\s+", re.IGNORECASE)
_LAST_WORD = re.compile(r'(?:"[^"]*"?|[^\s"])*$')


def complete(workspace: Workspace, text: str) -> tuple[str, list[str]]:
    """The word being typed at the end of the text, and what it could become."""
    nested = _NESTED.match(text)
    text = text[nested.end() :] if nested else text
    word = found[0] if (found := _LAST_WORD.search(text[-200:])) else ""
    typed, before = fold(word.replace('"', "")), fold(text[: len(text) - len(word)])
    try:
        return word, [choice for choice in dict.fromkeys(_choices(workspace, before)) if fold(choice).startswith(typed)]
    except Refusal:
        return word, []


def _choices(workspace: Workspace, before: str) -> Iterable[str]:
    app, game, words = workspace.app, workspace.game(), before.split()
    if not words:
        return examples(workspace)
    if words == ["help"]:
        return [*(verbs := examples(workspace)), *grouped(verbs)]
    if words[-1] in ("use", "--session") or (words[0], words[-1]) == ("new", "--after"):
        return [listing.name for listing in app.listings(workspace.export)]
    if words[-1] == "--system":
        return app.games.systems
    verb = words[0]
    usage = (game or app.games).usages.get(verb)
    options = usage.options if usage else declared(verb).options if verb in OTHER_VERBS else ()
    return [*(app.next_words(workspace.access(), before) if game else ()), *options]
