"""Tab completion: commands, names, stats and the words of the game in play."""

import re
from collections.abc import Callable, Iterable, Iterator

from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from rollbook.cli import group
from rollbook.cli.commands.helping import examples
from rollbook.domain.games.shipped import SHIPPED_USAGES, tmp_usages
from rollbook.domain.language.line import FREE_TEXT, quote
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.spelling import fold
from rollbook.domain.table.house_rules import house_rules
from rollbook.domain.table.rolls import stat_choices
from rollbook.domain.table.state import THE_GM
from rollbook.domain.views.gauges import gauges

_LAST_WORD = re.compile(r'(?:"[^"]*"?|[^\s"])*$')
_NESTED = re.compile(r"\s*(?:(?:amend|whatif)\s+#?[0-9]+|odds)\s+", re.IGNORECASE)
_NAMELESS = (
    "add",
    "new",
    "rule",
    "table",
    "undo",
    "redo",
    "end",
    "next",
    "ruling",
    "reveal",
    "explain",
    "export",
)


class TableCompleter(Completer):
    def __init__(self, ledger: Callable[[], Ledger | None], sessions: Callable[[], Iterable[str]]) -> None:
        self._ledger, self._sessions = ledger, sessions

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        text = document.text_before_cursor
        nested = _NESTED.match(text)
        text = text[nested.end() :] if nested else text
        word = found[0] if (found := _LAST_WORD.search(text[-200:])) else ""
        typed, before = fold(word.replace('"', "")), fold(text[: len(text) - len(word)])
        for choice in dict.fromkeys(self._choices(before)):
            if fold(choice).startswith(typed):
                yield Completion(quote(choice) + ("" if choice.endswith("=") else " "), -len(word), display=choice)

    def _choices(self, before: str) -> Iterable[str]:
        ledger, words = self._ledger(), before.split()
        system = ledger.start.system if ledger else None
        if not words or words == ["help"]:
            return examples(system, in_console=True)
        verb = words[0]
        if words[-1] in ("use", "--after", "--session"):
            return self._sessions()
        if words[-1] == "--system":
            return (*SHIPPED_USAGES, "dice")
        usage = tmp_usages(system).get(verb)
        command = group.rollbook.commands.get(verb)
        options = list(usage.options) if usage else []
        options += [name for param in (command.params if command else ()) for name in param.opts if name[:2] == "--"]
        if ledger is None or verb in FREE_TEXT:
            return options
        return [*_of_the_table(ledger, verb, words, before), *options]


def _of_the_table(ledger: Ledger, verb: str, words: list[str], before: str) -> Iterator[str]:
    game, table = ledger.game, ledger.table
    if "--rule" in (words[-1], f"--{verb}"):
        yield from (f"{name}={word}" for name, rule in house_rules(game.rules).items() for word in rule.words or [""])
        return
    cast = [each for each in table.cast.values() if each.removed == (verb == "return")]
    names = [] if verb in _NAMELESS else [*(each.name for each in cast), THE_GM.name]
    if len(words) == 1 and names:
        yield from names
        return
    # Stats are those of whoever was named last.
    places = {each.id: before.rfind(fold(each.name)) for each in cast}
    named = [each for each in cast if places[each.id] == max(places.values())]
    stats = [name for each in named or [THE_GM] for name in stat_choices(each, game.rules.stats)]
    if verb in ("add", "set"):
        yield from (f"{name}=" for name in (*stats, *game.rules.stats, *game.rules.settings))
    elif verb == "history":
        yield from (thing for each in named for thing in gauges(game, table, each.id))
    elif verb == "roll":
        yield from (f"@{name}" for name in stats)
    elif verb in ("check", "attack", "initiative", "improve") and words[-1] != "vs":
        yield from stats
    yield from {"ruling": ("stands", "success", "failure"), "reveal": ("all",)}.get(verb, ())
    yield from game.language.completions(table, verb)
    yield from names
