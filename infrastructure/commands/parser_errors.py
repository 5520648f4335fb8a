"""What is wrong with the words of a command that click parses."""

import click

from rollbook.domain.kernel.messages import language_now, short, tr
from rollbook.infrastructure.commands.declaring import ENTRY
from rollbook.infrastructure.commands.echoes import with_short_words


def problem_in(error: click.ClickException, verb: str) -> str:
    """One sentence. click's own says the most, but only in English."""
    problem = with_short_words(error.format_message()) if language_now() == "en" else _reworded(error, verb)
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
            return with_short_words(error.message)
        case click.BadParameter(param=click.Option(opts=[option, *_], type=click.Choice(choices=choices))):
            return tr("{option} takes one of these: {choices}.", option=option, choices=", ".join(choices))
        case click.BadParameter(param=click.Option(opts=[option, *_])):
            return tr("{option} is not used like that.", option=option)
    return tr("{verb} does not take those words.", verb=verb)
