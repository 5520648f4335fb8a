"""The class report as JSON."""

from rollbook.domain.views.class_report import Markbook, Progress, Score, Scores
from rollbook.infrastructure.present.json.entries import Json
from rollbook.infrastructure.results import ClassReport


def report_fields(result: ClassReport) -> Json:
    report = result.report
    fields: Json = {
        "language": {pupil.name: _progress(report, pupil) for pupil in report.pupils},
        "together": _progress(report, report.together),
        "classes": [
            {"session": each.session, "title": each.title or None, "date": each.date} for each in report.lessons
        ],
    }
    if result.file:
        fields["file"] = result.file
    if result.content is not None:
        fields["content"] = result.content.decode()
    return fields


def _progress(report: Markbook, progress: Progress) -> Json:
    by_lesson = zip(report.lessons, progress.lessons, strict=True)
    classes = [{"session": lesson.session, **_scores(scores)} for lesson, scores in by_lesson]
    return {**_scores(progress.overall), "classes": classes}


def _scores(scores: Scores) -> Json:
    return {**_score(scores.total), "questions": {code: _score(score) for code, score in scores.questions.items()}}


def _score(score: Score) -> Json:
    return {"asked": score.asked, "right": score.right}
