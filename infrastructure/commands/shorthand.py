"""What a prompt accepts, and a script does not: `r`, `/r` and dice alone for `roll`, and a bare `amend N`."""

import re

from rollbook.infrastructure.commands.workspace import Workspace

_BARE_AMEND = re.compile(r"\s*amend\s+#?([0-9]{1,9})\s*", re.IGNORECASE)
_SHORT_VERB = re.compile(r"\s*(?:/?r|/roll)(?=\s|$)", re.IGNORECASE)
# No command starts like this, however it is mistyped.
_STARTS_DICE = re.compile(r"\s*(?:[-+]?[0-9({@]|[dwкд][0-9%(]|df(?![a-z])|(?:max|min)\()", re.IGNORECASE)
_HAS_DICE = re.compile(r"(?<![^\W\d])(?<!@)(?:[dwкд][0-9%(]|df(?![a-z]))", re.IGNORECASE)


def spelt_out(line: str) -> str:
    """A number alone stays as it is: it is more likely a face or an entry than a roll."""
    if found := _SHORT_VERB.match(line):
        return f"roll{line[found.end() :]}"
    if _STARTS_DICE.match(line) and _HAS_DICE.search(line.partition(" #")[0]):
        return f"roll {line.lstrip()}"
    return line


def amendment_to_edit(workspace: Workspace, line: str) -> str | None:
    """For a bare `amend N`, that with the entry's line after it."""
    found = _BARE_AMEND.fullmatch(line)
    if not (found and (access := workspace.current())):
        return None
    return f"amend {found[1]} {workspace.app.line_to_amend(access, int(found[1])).replace(' --rejudge', '')}"
