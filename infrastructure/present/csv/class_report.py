"""The class report as a CSV file."""

from collections.abc import Iterator

from rollbook.domain.protocol.wording import Cells
from rollbook.domain.views.class_report import Markbook, Scores
from rollbook.infrastructure.present.csv.writing import csv_lines

_COLUMNS = ("pupil", "scope", "class", "session", "date", "right", "asked", "percent")


def report_table(report: Markbook, separator: str) -> Iterator[bytes]:
    """A row with the scope `all` for each pupil, and then one with the scope `class` for each evening."""
    by_question = [f"{question.code}_{count}" for question in report.questions for count in ("right", "asked")]
    return csv_lines([*_COLUMNS, *by_question], _rows(report), separator)


def _rows(report: Markbook) -> Iterator[Cells]:
    for pupil in report.pupils:
        yield {"pupil": pupil.name, "scope": "all", **_cells(pupil.overall)}
    for pupil in report.pupils:
        for lesson, scores in zip(report.lessons, pupil.lessons, strict=True):
            when: Cells = {"class": lesson.number, "session": lesson.session, "date": lesson.date}
            yield {"pupil": pupil.name, "scope": "class", **when, **_cells(scores)}


def _cells(scores: Scores) -> Cells:
    cells = {"right": scores.total.right, "asked": scores.total.asked, "percent": scores.total.percent}
    for code, score in scores.questions.items():
        cells |= {f"{code}_right": score.right, f"{code}_asked": score.asked}
    return cells
