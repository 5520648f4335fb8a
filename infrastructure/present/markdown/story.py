"""A story in Markdown that a forum or a chat can show: headings, lists, bold and italics, and nothing else."""

import re
from bisect import bisect
from collections.abc import Iterator
from itertools import groupby

from rollbook.domain.kernel.messages import listed, tr
from rollbook.domain.kernel.text import in_words
from rollbook.domain.kernel.value import replace
from rollbook.domain.protocol.wording import Meter
from rollbook.domain.views.highlights import Highlight
from rollbook.domain.views.passages import Passage
from rollbook.domain.views.rolls import RollView
from rollbook.domain.views.sheets import Sheet, meter_text
from rollbook.domain.views.story import Scene, Story, shortened
from rollbook.infrastructure.present.markdown.escaping import plain

_LIST_MARK = re.compile(r"^([0-9]+(?=[.)](?: |$))|(?=[-+]))")


def story_command(for_gm: bool) -> str:
    return "rollbook export --story --gm" if for_gm else "rollbook export --story"


def story_markdown(story: Story, for_gm: bool) -> Iterator[bytes]:
    yield ("\n\n".join(_blocks(story, for_gm)) + "\n").encode()


def story_within(story: Story, for_gm: bool, most: int) -> str:
    """In at most that many characters, as a chat counts them. The scenes give way first, and then the rest."""

    def text(kept: Story) -> str:
        return "\n\n".join(_blocks(kept, for_gm, is_brief=True)) + "\n"

    def is_over(kept: Story) -> bool:
        return len(text(kept).encode("utf-16-le")) > 2 * most

    if is_over(story):
        story = replace(
            story, others=(), highlights=story.highlights[: max(1, most // 500)], sheets=story.sheets[: most // 200]
        )
    count = sum(len(scene.passages) for evening in story.evenings for scene in evening.scenes)
    story = shortened(
        story, max(0, bisect(range(count + 1), False, key=lambda kept: is_over(shortened(story, kept))) - 1)
    )
    for less in ({"sheets": ()}, {"highlights": ()}, {"players": ()}, {"title": "…", "game": ""}):
        story = replace(story, **less) if is_over(story) else story
    return text(story)


def _blocks(story: Story, for_gm: bool, *, is_brief: bool = False) -> Iterator[str]:
    yield _heading(1, story.title, for_gm)
    if for_gm:
        yield _bold(tr("The GM's copy. It holds secrets: keep it from the players."))
    abridged = tr(
        "This is an abridgement, made with {command}, and cannot be audited.", command=f"`{story_command(for_gm)}`"
    )
    yield f"{_opening(plain(story.game))} · {story.dates}" + ("" if is_brief else f". {abridged}")
    if story.players:
        yield f"{_bold(tr('Cast:'))} {plain(listed(story.players))}"
    if story.others:
        yield f"{_bold(tr('With:') if story.players else tr('Cast:'))} {plain(listed(story.others))}"
    if story.highlights:
        yield _heading(2, tr("Highlights"), for_gm)
        yield "\n".join(map(_highlight, story.highlights))
    is_campaign = len(story.evenings) > 1
    for evening in story.evenings:
        if is_campaign and evening.scenes:
            yield _heading(2, " · ".join(dict.fromkeys([evening.title, evening.date])), for_gm)
        for scene in evening.scenes:
            if scene.title or not is_campaign:
                title = scene.title or (tr("To begin with") if len(evening.scenes) > 1 else tr("The evening"))
                yield _heading(3 if is_campaign else 2, title, for_gm) + _secrecy(scene.secret and for_gm)
            yield from _scene(scene, for_gm)
    if story.sheets:
        yield _heading(2, tr("At the end") if story.ended else tr("As it stands"), for_gm)
        yield "\n".join(map(_sheet, story.sheets))


def _heading(level: int, title: str, for_gm: bool) -> str:
    """Every part of the GM's copy says what it is, since a part may be pasted alone."""
    return f"{'#' * level} {plain(tr('{title} (GM only)', title=title) if for_gm else title)}"


def _bold(text: str) -> str:
    return f"**{plain(text)}**"


def _aside(why: str) -> str:
    return f" — *{plain(why)}*" if why else ""


def _opening(markdown: str) -> str:
    """Text that begins a line, and must not begin a list."""
    return _LIST_MARK.sub(r"\1\\", markdown)


def _secrecy(is_secret: bool) -> str:
    return f" ({tr('secret')})" if is_secret else ""


def _highlight(highlight: Highlight) -> str:
    line = f"- {_bold(highlight.title + ':')} {plain(highlight.text)}"
    if passage := highlight.passage:
        line += _aside(passage.why) + (f" ({plain(passage.place)})" if passage.place else "")
    return line


def _scene(scene: Scene, for_gm: bool) -> Iterator[str]:
    if scene.why:
        yield f"*{plain(scene.why)}*"
    for are_notes, passages in groupby(scene.passages, lambda each: bool(each.entry.note)):
        lines = [_opening(_passage(each)) + _secrecy(each.secret and for_gm) for each in passages]
        yield from lines if are_notes else ["\n".join(f"- {line}" for line in lines)]


def _passage(passage: Passage) -> str:
    if passage.entry.note:
        return plain(passage.entry.note) + _aside(passage.why)
    sequels = [plain(each.text) + _aside(each.why) for each in passage.sequels]
    if passage.opening:
        return " → ".join([_roll(passage, passage.opening), *sequels])
    first, *rest = sequels or [""]
    return " → ".join([first + _aside(passage.why), *rest])


def _roll(passage: Passage, roll: RollView) -> str:
    head = ", ".join(filter(None, [roll.roller and _bold(roll.roller), plain(passage.label)])) or tr("A roll")
    result = ", ".join(filter(None, [plain(roll.score), roll.verdict and _bold(roll.verdict)]))
    return f"{head}{_aside(passage.why)}: {result}"


def _sheet(sheet: Sheet) -> str:
    meters = [_meter(meter) for meter in sheet.meters if meter.filled or meter.shape != "boxes"]
    return f"- {_bold(sheet.title + ':')} {plain('; '.join(meters))}".rstrip()


def _meter(meter: Meter) -> str:
    if meter.shape == "boxes":
        return f"{meter.label} {'■' * meter.filled}{'□' * (meter.size - meter.filled)}"
    if meter.shape == "alert":
        return meter.text
    return f"{meter.label}{':' if meter.shape in ('text', 'badges', 'names') else ''} {in_words(meter_text(meter))}"
