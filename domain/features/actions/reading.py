"""Reading `act`, and an action on a sheet."""

from collections.abc import Iterable
from typing import Any

from rollbook.domain.features.actions.rules import ACTION, ACTIONS, Act, Action, actions_of, no_action
from rollbook.domain.features.actions.steps import AttackStep, SaveStep, is_an_action, steps_in
from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.spelling import fold, match
from rollbook.domain.language.extras import take_extras
from rollbook.domain.protocol.game import Language
from rollbook.domain.syntax.line import plain_signs
from rollbook.domain.syntax.reader import Reader
from rollbook.domain.table.commands import Command, Extras, Setting
from rollbook.domain.table.results import check_in_sight
from rollbook.domain.table.rules import check_newer_rules
from rollbook.domain.table.state import AnyTable
from rollbook.domain.table.versions import ACTIONS_SINCE


def read_act(reader: Reader[Any]) -> Command:
    reader.faces()
    actor = reader.table.sheet(reader.who().id)
    check_newer_rules(reader.table, ACTIONS_SINCE)
    check_in_sight(actor)
    word, known = reader.take(tr("an action")), actions_of(reader.rules, reader.table, actor)
    if (key := match(word, {action.name: key for key, action in known.items()})) is None:
        raise no_action(actor, word, known)
    extras = take_extras(reader)
    if reader and not reader.accept("on"):
        reader.misuse(tr("The targets follow on"))
    elif "on" in [fold(each.text) for each in reader.line.words[2:]] and not reader:
        reader.take(tr("a name"))
    if len({fold(each.text) for each in reader.words}) < len(reader.words):
        raise Refusal(tr("Name each target once. To do it again, add: --times 2"))
    targets = reader.several() if reader else ()
    has_save = any(isinstance(step, SaveStep) for step in steps_in(known[key].steps))
    called = tuple(who for who in targets if who != actor.id and who in (reader.called or ())) if has_save else ()
    if called and extras != Extras(damage=extras.damage, far=extras.far) and not _attacks(known[key]):
        raise Refusal(tr("Each seat rolls its own save, so a modifier goes on that answer, as in: answer Ana +2"))
    return Act(actor.id, key, targets, extras, called)


def _attacks(action: Action) -> bool:
    return any(isinstance(step, AttackStep) for step in steps_in(action.steps))


def _entry(name: str, sign: str, text: str) -> Setting | None:
    return Setting(name, plain_signs(text.strip()), ACTION) if not sign and is_an_action(text) else None


def _completions(table: AnyTable, verb: str) -> Iterable[str]:
    if verb not in ("act", "unset"):
        return ()
    return [action.name for each in table.cast.values() for action in ACTIONS.of(each).values()]


def _after_word(table: AnyTable, verb: str, word: str) -> list[str] | None:
    return [each.name for each in table.known if not each.removed] if (verb, word) == ("act", "on") else None


LANGUAGE: Language[Any] = Language(
    verbs={"act": read_act}, read_entry=_entry, completions=_completions, after_word=_after_word
)
