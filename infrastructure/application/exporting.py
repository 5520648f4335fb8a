"""Writing sessions out, for the players unless the GM asks otherwise."""

from pathlib import Path

from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.value import replace
from rollbook.domain.log.receipts import receipt_of
from rollbook.infrastructure.application import formats
from rollbook.infrastructure.application.access import Access
from rollbook.infrastructure.application.overwriting import check_nothing_is_lost
from rollbook.infrastructure.application.sessions import Sessions
from rollbook.infrastructure.files.reading import path_of
from rollbook.infrastructure.files.writing import same_file
from rollbook.infrastructure.logformat.session import warnings_of
from rollbook.infrastructure.logformat.stamps import Kind, Stamp, stamped
from rollbook.infrastructure.results import Exported

_KINDS: dict[str, Kind] = {"jsonl": "record", "html": "record", "markdown": "recap", "csv": "table"}


def export(
    sessions: Sessions,
    access: Access,
    path: str | None = None,
    *,
    format: str | None,
    gm: bool,
    campaign: bool,
    separator: str | None,
    story: bool,
    force: bool = False,
    most: int | None = None,
) -> Exported:
    """Without `force`, it replaces only an earlier export of the same session, for the same readers."""
    if gm and access.actor != "gm":
        raise Refusal(tr("--gm and --players ask for opposite things. Give one."))
    target = None if path is None or path == "-" else path_of(path)
    if target:
        check_not_being_read(target, access)
    chosen = formats.story_format_for(target, format) if story else formats.format_for(target, format)
    if most and not (story and chosen == "markdown"):
        raise Refusal(tr("--max is for a story in Markdown, as in: export --story --max 2000"))
    separator = formats.separator_for(chosen, separator)
    access = access if gm else replace(access, actor="players")
    with sessions.reading_all(sessions.campaign(access) if campaign else [access]) as evenings:
        entries, receipt = sum(each.ledger.last for each in evenings), receipt_of(evenings[-1].ledger.entries[-1])
        if gm and access.export and not evenings[0].seeds.table:
            raise Refusal(tr("That is a players' export, so it has no secrets or seeds to give. Leave out --gm."))
        exported = Exported(chosen, gm, entries, receipt, story=story, warnings=warnings_of(evenings))
        kind = "story" if story else _KINDS[chosen]
        stamp, content = Stamp(kind, "gm" if gm else "players", len(evenings) > 1, receipt), b""
        if story:
            room = most and most - len(stamped(b"", chosen, stamp) if target else b"")
            chunks = formats.render_story(evenings, chosen, for_gm=gm, most=room)
        else:
            chunks = formats.render(evenings, chosen, separator)
        if kind != "record" and (target or not most):
            content = stamped(b"".join(chunks), chosen, stamp)
            chunks = iter([content])
        if target is None:
            return replace(exported, content=b"".join(chunks))
        if target.exists() and not force:
            check_nothing_is_lost(target, stamp, [each.sound_part() for each in evenings], content)
        formats.write(target, chunks, private=gm)
    return replace(exported, file=str(target))


def check_not_being_read(target: Path, access: Access) -> None:
    if access.export and same_file(target, path_of(access.export.path)):
        raise Refusal(tr("{file} is the export being read. Name another file.", file=target))
