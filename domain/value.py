"""The base of every command, event and piece of state."""

from typing import Any, dataclass_transform

from msgspec import Struct, field
from msgspec.structs import replace

__all__ = ["Json", "Value", "replace"]

Json = dict[str, Any]


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
class Value(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """Frozen, and free of cycles, so the garbage collector need not visit a long log.

    A field at its default is left out of the stored form, so a stored default must never change.
    """
