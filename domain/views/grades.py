"""A game's own grades, in words. Those of the games that ship are translated, and others are shown as written."""

from rollbook.domain.kernel.messages import meaning, tr, translatable
from rollbook.domain.table.results import OUTCOMES, Resolved, RollResolved

_WORDS = {
    "success": translatable("success"),
    "partial": translatable("partial"),
    "failure": translatable("failure"),
    "critical": translatable("critical"),
    "fumble": translatable("fumble"),
    "extreme": meaning("a grade of success", "extreme"),
    "hard": meaning("a grade of success", "hard"),
    "style": meaning("a grade of success", "with style"),
    "tie": meaning("a grade of success", "tie"),
    "raise": meaning("a grade of success", "with a raise"),
    "strong": meaning("a grade of success", "strong"),
    "weak": meaning("a grade of success", "weak"),
    "miss": meaning("a grade of success", "miss"),
    "hope": meaning("a grade of success", "with hope"),
    "fear": meaning("a grade of success", "with fear"),
    "match": meaning("two dice that show the same face", "match"),
}


def grade_word(grade: str) -> str:
    """For one that stands alone, or for an outcome."""
    outcome, _, rest = grade.partition("-")
    if rest and outcome in OUTCOMES:
        return f"{grade_word(outcome)} ({grade_word(rest)})"
    return tr(_WORDS[grade]) if grade in _WORDS else grade


def verdict_words(outcome: str, grade: str, *more: str) -> str:
    """As in `success (extreme)`."""
    words = [grade_word(each) for each in (grade.removeprefix(f"{outcome}-"), *more) if each and each != outcome]
    return f"{grade_word(outcome)} ({', '.join(words)})" if words else grade_word(outcome)


def result_words(result: Resolved) -> str:
    if not isinstance(result, RollResolved):
        return grade_word(result.outcome or "")
    if not result.outcome:
        return ", ".join(map(grade_word, result.flags))
    words = verdict_words(result.outcome, result.grade, *result.flags)
    return (
        tr("{result}, against {other}", result=words, other=grade_word(result.their_grade))
        if result.their_grade
        else words
    )


def grade_of(result: Resolved | None) -> str:
    return result.grade if isinstance(result, RollResolved) else ""
