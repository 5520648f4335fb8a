"""Sheets, a character's history, and how the dice have run."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from rollbook.domain.kernel.messages import tr, trn
from rollbook.domain.views.cards import card_word
from rollbook.domain.views.luck import Run, die_word, verdict_word
from rollbook.domain.views.phrases import name_word, source_word
from rollbook.domain.views.sheets import Sheet, meter_text
from rollbook.infrastructure.results import History, Luck, State

_COLUMNS = 11
_WIDEST = 20


def sheet_lines(shown: Sequence[Sheet]) -> Iterator[str]:
    width = max([14, *(len(meter.label) for sheet in shown for meter in sheet.meters if len(meter.label) <= _WIDEST)])
    for sheet in shown:
        yield sheet.title
        yield from (f"  {meter.label:<{width}} {meter_text(meter)}" for meter in sheet.meters)


def state_lines(state: State) -> Iterator[str]:
    table = state.table
    if table.ended:
        yield tr(
            "{session}: {game}, after entry {entry}, ended", session=state.session, game=table.game, entry=table.last
        )
    else:
        yield tr("{session}: {game}, after entry {entry}", session=state.session, game=table.game, entry=table.last)
    yield from sheet_lines(state.sheets)
    if table.seats:
        yield tr("Seated: {names}", names=", ".join(table.seats.values()))
    if table.calls:
        yield tr("Open calls")
    for call in table.calls:
        asked = call.roll if call.roll.startswith(f"{call.name} ") else f"{call.name}: {call.roll}"
        yield f"{call.entry:>5}  {asked}" + (f"  # {call.why}" if call.why else "")
    if table.proposals:
        yield tr("Proposals")
    for each in table.proposals:
        yield f"{each.entry:>5}  {each.name}: {each.line}" + (f"  # {each.why}" if each.why else "")


def history_lines(history: History) -> Iterator[str]:
    for _, group in groupby(history.steps, lambda step: step.entry.reference):
        *most, last = group
        told = last.entry
        yield from (f"{told.reference:>3}  {step.text}" for step in most)
        line = f"{told.reference:>3}  {last.text}  ({told.logged.said.line or told.text})"
        yield line if told.in_force else tr("{change}  [voided]", change=line)
    if not history.steps:
        yield tr("That has not changed for {name}.", name=name_word(history.who))


def luck_lines(result: Luck) -> Iterator[str]:
    luck = result.report
    if not luck.runs:
        yield tr("No faces have been rolled yet.")
        return
    yield tr("Did I roll low in this campaign?") if luck.of_campaign else tr("Did I roll low tonight?")
    yield from (f"  {each.headline}: {each.detail(luck.of_campaign)}" for each in luck.standings)
    if luck.grades:
        yield tr("Grades")
        yield from (f"  {name_word(who)}: {luck.grades_text(who)}" for who in luck.grades)
    yield tr("Are the dice fair?")
    for run in luck.runs:
        yield from (f"  {line}" for line in _run_lines(run, len(luck.runs)))
    if "too few" in luck.verdicts:
        yield tr("Too few means too few to judge a die by: that takes about five of every face.")
    if "unusual" in luck.verdicts:
        yield tr("Unusual proves nothing: fair dice earn it about one evening in a hundred.")


def _run_lines(run: Run, groups: int) -> Iterator[str]:
    line = trn(
        "{name}, {die}, {source}: {count} face, {verdict}",
        "{name}, {die}, {source}: {count} faces, {verdict}",
        run.count,
        name=name_word(run.who),
        die=die_word(run.die),
        source=source_word(run.source),
        verdict=verdict_word(run.verdict(groups)),
    )
    yield line if run.p_value is None else tr("{run} (chi-square p = {p:.2g})", run=line, p=run.p_value)
    yield "  " + tr("average {mean}, expected {expected}", mean=f"{run.mean:z.1f}", expected=f"{run.expected_mean:.1f}")
    titles = (tr("face"), tr("seen"), tr("expected"))
    for start in range(0, len(run.bars), _COLUMNS):
        columns = [
            (card_word(bar.label), str(bar.seen), f"{bar.expected:.1f}") for bar in run.bars[start : start + _COLUMNS]
        ]
        for row, title in enumerate(titles):
            cells = "".join(f" {each[row]:>{max(4, *map(len, each))}}" for each in columns)
            yield f"  {title:<{max(map(len, titles))}}{cells}"
