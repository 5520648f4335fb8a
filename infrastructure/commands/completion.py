"""What could come next on a line: commands, options, sessions, and what the table offers."""

import re
from collections.abc import Iterable

from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.spelling import fold
from rollbook.domain.syntax.line import quote
from rollbook.domain.syntax.usage import OF_THE_LOG, SHARED
from rollbook.infrastructure.application import looking
from rollbook.infrastructure.commands.declared import DECLARED
from rollbook.infrastructure.commands.shorthand import spelt_out
from rollbook.infrastructure.commands.topics import grouped
from rollbook.infrastructure.commands.verbs.help import examples
from rollbook.infrastructure.commands.workspace import Workspace
from rollbook.infrastructure.locales import LANGUAGES

_NESTED = re.compile(r"\s*(?:(amend|whatif)\s+#?[0-9]+|(odds)|(ask)(?:\s+--by\s+\S+|(?!\s+-)))\s+", re.IGNORECASE)
_LAST_WORD = re.compile(r'(?:"[^"]*"?|[^\s"])*$')


def complete(workspace: Workspace, text: str) -> tuple[str, list[str]]:
    """The word being typed at the end of the text, and what it could become."""
    text = spelt_out(text) if " " in text else text
    nested = _NESTED.match(text)
    text = text[nested.end() :] if nested else text
    word = found[0] if (found := _LAST_WORD.search(text[-200:])) else ""
    if "@" in word and '"' not in word:
        word = word[word.rindex("@") :]
    outer = fold(nested[1] or nested[2] or nested[3]) if nested else ""
    typed, before = fold(word.replace('"', "")), fold(text[: len(text) - len(word)])
    try:
        return word, [
            choice for choice in dict.fromkeys(_choices(workspace, before, outer)) if fold(choice).startswith(typed)
        ]
    except Refusal:
        return word, []


def as_typed(choice: str) -> str:
    return quote(choice) + ("" if choice.endswith("=") else " ")


def _choices(workspace: Workspace, before: str, outer: str) -> Iterable[str]:
    """`outer` is the command that this line stands inside, if any."""
    app, game, words = workspace.app, workspace.game(), before.split()
    if not words:
        return [verb for verb in (game or app.games).usages if verb not in OF_THE_LOG] if outer else examples(workspace)
    if words == ["help"]:
        return [*(verbs := examples(workspace)), *grouped(verbs, app.games.own_usages[""])]
    if words[-1] in ("use", "--session") or (words[0], words[-1]) == ("new", "--after"):
        return [listing.name for listing in app.listings(workspace.export)]
    if words[-1] == "--lang":
        return LANGUAGES
    if words[-1] == "--system":
        return app.games.systems
    if words[-1] in ("--after", "--times"):
        return ()
    verb = words[0]
    usage = (game or app.games).usages.get(verb)
    options = usage.options if usage else DECLARED[verb].options if verb in DECLARED else ()
    if verb == "new":
        options = (*options, "--lang")
    elif outer == "amend":
        options = (*options, *SHARED[outer].options)
    elif usage and not outer and verb not in OF_THE_LOG:
        options = (*options, "--after")
    return [*(looking.next_words(app, workspace.access(), before) if game else ()), *options]
