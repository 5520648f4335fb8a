"""What the console alone accepts for `roll`: `r`, `/r`, and dice by themselves."""

import re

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
