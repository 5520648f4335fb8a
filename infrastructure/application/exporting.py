"""Writing sessions out, for the players unless the GM asks otherwise."""

from pathlib import Path

from rollbook.domain.log.receipts import receipt_of
from rollbook.domain.messages import tr
from rollbook.domain.refusal import Refusal
from rollbook.domain.value import replace
from rollbook.infrastructure.application.access import Access
from rollbook.infrastructure.application.results import Exported
from rollbook.infrastructure.application.sessions import Sessions
from rollbook.infrastructure.exports import formats
from rollbook.infrastructure.exports.recognising import kept_from_players
from rollbook.infrastructure.files.reading import path_of
from rollbook.infrastructure.files.writing import same_file
from rollbook.infrastructure.logformat.session import warnings_of
from rollbook.infrastructure.logformat.story_mark import whose_story


def export(
    sessions: Sessions,
    access: Access,
    path: str | None,
    *,
    format: str | None,
    gm: bool,
    campaign: bool,
    separator: str | None,
    force: bool,
    story: bool,
) -> Exported:
    if gm and access.actor != "gm":
        raise Refusal(tr("--gm and --players ask for opposite things. Give one."))
    target = None if path is None or path == "-" else path_of(path)
    if target:
        check_not_being_read(target, access)
    chosen = formats.story_format_for(target, format) if story else formats.format_for(target, format)
    separator = formats.separator_for(chosen, separator)
    if target and not force:
        if story:
            _check_only_a_story_is_lost(target)
        _check_nothing_is_lost(target, chosen, gm)
    access = access if gm else replace(access, actor="players")
    with sessions.reading_all(sessions.campaign(access) if campaign else [access]) as evenings:
        entries, receipt = sum(each.ledger.last for each in evenings), receipt_of(evenings[-1].ledger.entries[-1])
        if gm and access.export and not evenings[0].seeds.table:
            raise Refusal(tr("That is a players' export, so it has no secrets or seeds to give. Leave out --gm."))
        exported = Exported(chosen, gm, entries, receipt, story=story, warnings=warnings_of(evenings))
        if story:
            chunks = formats.render_story(evenings, chosen, for_gm=gm)
        else:
            chunks = formats.render(evenings, chosen, separator)
        if target is None:
            return replace(exported, content=b"".join(chunks))
        formats.write(target, chunks, private=gm)
    return replace(exported, file=str(target))


def check_not_being_read(target: Path, access: Access) -> None:
    if access.export and same_file(target, path_of(access.export.path)):
        raise Refusal(tr("{file} is the export being read. Name another file.", file=target))


def _check_only_a_story_is_lost(target: Path) -> None:
    if target.is_file() and target.stat().st_size and not whose_story(target):
        raise Refusal(
            tr(
                "{file} is not a story, and may be a full history. "
                "Name another file, such as {other}, or add --force to replace it.",
                file=target,
                other=target.with_stem(f"{target.stem}-story"),
            )
        )


def _check_nothing_is_lost(target: Path, format: str, gm: bool) -> None:
    if gm and format in formats.WITH_SEEDS:
        return
    held = "secrets" if whose_story(target) == "gm" else kept_from_players(target)
    if held and not gm:
        raise Refusal(
            tr(
                "{file} is a GM's export, and the players' would lose its secrets. "
                "Name another file, or add --gm, or add --force to replace it.",
                file=target,
            )
        )
    if held == "seeds":
        raise Refusal(
            tr(
                "{file} is a GM's export with seeds, which that format would lose. "
                "Name another file, or add --force to replace it.",
                file=target,
            )
        )
