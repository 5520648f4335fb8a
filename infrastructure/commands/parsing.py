"""Reading the words of a command that click parses, and finding its handler."""

import re
from collections.abc import Callable, Sequence
from importlib import import_module
from typing import Any, cast

import click

from rollbook.domain.kernel.messages import language_now, short, tr
from rollbook.domain.kernel.refusal import Misuse, Refusal
from rollbook.domain.registry import Registry
from rollbook.infrastructure.commands.declared import DECLARED, ENTRY, Declared
from rollbook.infrastructure.commands.group import Commands
from rollbook.infrastructure.commands.refusals import abridged
from rollbook.infrastructure.results import Result


def declared(games: Registry, verb: str) -> Declared:
    """A verb that is no command at all is refused, with the nearest that is."""
    return DECLARED.get(verb) or cast(Declared, Commands(games.own_usages).find(verb))


def parameters(command: Declared, words: Sequence[str]) -> dict[str, Any]:
    try:
        return command.make_context(command.name, list(words), help_option_names=[]).params
    except click.ClickException as error:
        problem = _problem_in(error, str(command.name))
        raise Misuse(tr("{problem} For example: {example}", problem=problem, example=command.example)) from None


def handler_of(command: Declared) -> Callable[..., Result]:
    if not command.handler:
        raise Refusal(tr("{verb} is for the shell. Run it in another terminal: rollbook {verb}", verb=command.name))
    module = import_module(f"{__package__}.verbs.{command.handler}")
    return cast(Callable[..., Result], getattr(module, f"run_{command.name}"))


def _problem_in(error: click.ClickException, verb: str) -> str:
    """One sentence. click's own says the most, but only in English."""
    problem = _with_short_words(error.format_message()) if language_now() == "en" else _reworded(error, verb)
    return problem if problem.endswith((".", "?", ")")) else f"{problem}."


def _reworded(error: click.ClickException, verb: str) -> str:
    match error:
        case click.NoSuchOption():
            return tr("{verb} has no option {option}.", verb=verb, option=short(error.option_name))
        case click.BadOptionUsage():
            return tr("{option} is not used like that.", option=short(error.option_name))
        case click.MissingParameter():
            return tr("{verb} needs more after it.", verb=verb)
        case click.BadParameter(param=click.Parameter(type=kind)) if kind is ENTRY:
            return _with_short_words(error.message)
        case click.BadParameter(param=click.Option(opts=[option, *_], type=click.Choice(choices=choices))):
            return tr("{option} takes one of these: {choices}.", option=option, choices=", ".join(choices))
        case click.BadParameter(param=click.Option(opts=[option, *_])):
            return tr("{option} is not used like that.", option=option)
    return tr("{verb} does not take those words.", verb=verb)


def _with_short_words(message: str) -> str:
    return abridged(re.sub(r"[^\s'\"]+", lambda word: short(word[0]), message))
