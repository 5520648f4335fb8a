"""Whom a command or a fact names."""

from collections.abc import Iterator

from rollbook.domain.kernel.value import Value

_ROLES = frozenset(
    {
        "who",
        "by",
        "of",
        "to",
        "payer",
        "defender",
        "target_of",
        "against",
        "order",
        "targets",
        "called",
        "until",
        "held_by",
        "leader",
    }
)
"""The fields that hold a character's id, or several."""


def people_named(value: object, *, is_role: bool = False) -> Iterator[int]:
    if isinstance(value, Value):
        for field in value.__struct_fields__:
            yield from people_named(getattr(value, field), is_role=field in _ROLES)
    elif isinstance(value, tuple):
        for each in value:
            yield from people_named(each, is_role=is_role)
    elif is_role and type(value) is int:
        yield value
