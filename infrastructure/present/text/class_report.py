"""The class report, as tables for a terminal."""

from collections.abc import Iterator, Sequence

from rollbook.domain.kernel.messages import short, tr, trn
from rollbook.domain.views.class_report import Markbook, Score, Scores
from rollbook.infrastructure.results import ClassReport

_LESSONS_ACROSS = 8


def report_lines(result: ClassReport) -> Iterator[str]:
    report = result.report
    if result.file:
        yield tr("Wrote the class report to {file}. It holds marks: keep it from the class.", file=result.file)
        return
    if not report.together.overall.total.asked:
        if pupil := report.only_pupil:
            yield tr("No language question has been put to {name} yet.", name=pupil.name)
        else:
            yield tr("No language question has been asked yet. Record some with: language WHO 4/5")
        return
    yield tr("Language questions, right of asked")
    yield from _by_question(report)
    if count := report.together.overall.only_counted:
        yield trn(
            "{count} answer was given only as a count, and is in the totals alone.",
            "{count} answers were given only as a count, and are in the totals alone.",
            count,
        )
    if len(report.lessons) > 1 and not report.only_pupil:
        yield from _by_lesson(report)


def _by_question(report: Markbook) -> Iterator[str]:
    rows = [(pupil.name, pupil.overall) for pupil in report.pupils]
    if not report.only_pupil:
        rows.append((tr("everyone"), report.together.overall))
    elif len(report.lessons) > 1:
        rows += zip([f"  {lesson.session}" for lesson in report.lessons], report.together.lessons, strict=True)
    heading = ["", tr("in all"), "%", *(tr(question.label) for question in report.questions)]
    return _aligned([heading, *([short(name), *_cells(scores)] for name, scores in rows)])


def _by_lesson(report: Markbook) -> Iterator[str]:
    rows = [*((short(pupil.name), pupil) for pupil in report.pupils), (tr("everyone"), report.together)]
    for start in range(0, len(report.lessons), _LESSONS_ACROSS):
        some = slice(start, start + _LESSONS_ACROSS)
        heading = [tr("class"), *(str(lesson.number) for lesson in report.lessons[some])]
        yield ""
        yield from _aligned(
            [heading, *([name, *(_text(one.total) for one in each.lessons[some])] for name, each in rows)]
        )
    yield ""
    for lesson in report.lessons:
        yield f"{lesson.number:>3}  {lesson.date}  {lesson.session}  {lesson.title}".rstrip()


def _cells(scores: Scores) -> list[str]:
    percent = scores.total.percent
    return [_text(scores.total), "-" if percent is None else str(percent), *map(_text, scores.questions.values())]


def _text(score: Score) -> str:
    return f"{score.right}/{score.asked}" if score.asked else "-"


def _aligned(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    for name, *cells in rows:
        yield "  ".join([name.ljust(first), *(cell.rjust(width) for cell, width in zip(cells, widths, strict=True))])
