"""The base of every command, event and piece of state."""

from typing import Any, dataclass_transform

from msgspec import Struct, field, json
from msgspec.structs import replace

__all__ = ["NoFields", "Value", "json_data", "replace"]


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
class Value(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """Frozen, and free of cycles, so the garbage collector need not visit a long log.

    A field at its default is left out of the stored form, so a stored default must never change.
    """


class NoFields(Value):
    """Stands where a game could give fields of its own, and has none."""


def json_data(value: object) -> Any:
    """A value as JSON holds it: dictionaries, lists, text and numbers."""
    return json.decode(json.encode(value, enc_hook=_as_typed))


def _as_typed(value: object) -> str:
    """msgspec takes no subclass of `str`, such as `Text`."""
    if not isinstance(value, str):
        raise NotImplementedError
    return str(value)
