"""Another tool's rolls, in words."""

from typing import Any

from rollbook.domain.features.imported.rules import ImportBegun, RollImported, Spoke
from rollbook.domain.kernel.messages import tr, translatable
from rollbook.domain.protocol.wording import FactView, Wording
from rollbook.domain.table.results import Names, Resolved


def _begun(fact: ImportBegun, names: Names) -> FactView:
    return FactView(fact, tr("imported from {tool}", tool=fact.tool), rows=[{"kind": "import", "what": fact.tool}])


def _label(result: Resolved) -> str:
    return f"{result.caption} ({result.label})" if isinstance(result, RollImported) and result.caption else ""


WORDING: Wording[Any] = Wording(
    facts={ImportBegun: _begun, Spoke: lambda fact, names: FactView(fact)},
    rules={"imported": translatable("Another tool rolled this. Its faces and its total stand as that gave them.")},
    label=_label,
)
