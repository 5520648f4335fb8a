"""Writing sessions out, for the players unless the GM asks otherwise."""

import os

from rollbook.domain.messages import tr
from rollbook.domain.refusal import Refusal
from rollbook.domain.value import replace
from rollbook.infrastructure.application.access import Access
from rollbook.infrastructure.application.results import Exported
from rollbook.infrastructure.application.sessions import Sessions
from rollbook.infrastructure.exports import formats
from rollbook.infrastructure.files.reading import path_of
from rollbook.infrastructure.logformat.receipts import receipt_of
from rollbook.infrastructure.logformat.session import warnings_of


def export(
    sessions: Sessions, access: Access, path: str | None, format: str | None, gm: bool, campaign: bool
) -> Exported:
    if gm and access.actor != "gm":
        raise Refusal(tr("--gm and --players ask for opposite things. Give one."))
    target = None if path is None or path == "-" else path_of(path)
    if target and access.export and os.path.realpath(target) == os.path.realpath(access.export.path):
        raise Refusal(tr("{file} is the export being read. Name another file.", file=target))
    chosen = formats.format_for(target, format)
    access = access if gm else replace(access, actor="players")
    with sessions.reading_all(sessions.campaign(access) if campaign else [access]) as evenings:
        entries, receipt = sum(each.ledger.last for each in evenings), receipt_of(evenings[-1].ledger.entries[-1])
        if gm and access.export and not evenings[0].seeds.table:
            raise Refusal(tr("That is a players' export, so it has no secrets or seeds to give. Leave out --gm."))
        exported = Exported(chosen, gm, entries, receipt, warnings=warnings_of(evenings))
        chunks = formats.render(evenings, chosen)
        if target is None:
            return replace(exported, content=b"".join(chunks))
        formats.write(target, chunks)
    return replace(exported, file=str(target))
