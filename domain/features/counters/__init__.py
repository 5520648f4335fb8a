"""Stats with a maximum, which are spent and rested."""

from rollbook.domain.syntax.usage import Usage

USAGES = (
    Usage(
        "spend WHO COUNTER [N]",
        "Take one, or N, from a counter or any other number.",
        "spend Ana slots",
        "Make a counter with: set Ana slots=3/4",
        topic="sheets",
        for_seats=True,
    ),
    Usage("rest WHO... COUNTER...", "Fill counters.", "rest party hp slots", topic="sheets"),
)
