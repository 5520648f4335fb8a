"""The rules version from which the log does each thing. A session keeps for good to the version that it began under."""

SEATS_SINCE = 2
LANGUAGE_SINCE = 2
"""Entry 1 may name the session's language."""
BATCHES_SINCE = 2
"""The entries that came of one line are marked so."""
DRAWN_AMENDMENTS_SINCE = 2
"""`amend --draw`."""
OPEN_AMENDMENTS_SINCE = 2
"""An amendment of a revealed entry is stored as public. Before, it kept its flag."""
AMENDED_PLAYS_CHECKED_SINCE = 2
"""An amendment of a line with `--on` must still be played on that check."""
SEALED_UNDOS_SINCE = 2
"""An undo or a redo that touches a secret is sealed."""
SECRETS_SPARED_SINCE = 2
"""A correction restates only the secrets whose table it changes. Before, it restated every later one."""
NESTED_PLACES_SINCE = 2
"""A line goes straight after the one that it was placed after. Before, it went behind all else placed there."""

LOCAL_TIMES_SINCE = 3
"""An entry's time has the table's offset. Before, it was UTC."""
PRIVATE_LINES_SINCE = 3
"""A pupil's marks and the salt of a seat's keys have a seal that never opens."""
SEALED_SIDES_SINCE = 3
"""A side says that it read a hidden sheet, and a line that names someone unseen rests on their sheet."""
SEALED_CALLS_SINCE = 3
"""A call that rests on a hidden sheet is sealed, and the plan of its answer holds only what players see."""
HIDDEN_CARRY_OVER_SINCE = 3
"""`reveal all` leaves hidden the sheets that carry over."""
TURNS_KEPT_SINCE = 3
"""A `next` that is judged again begins the turn that it first began."""
CONSEQUENCES_SINCE = 3
"""A ruling carries through, a line can be tied to a roll, and any correction can draw for later entries."""
WHOLE_LINES_SINCE = 3
"""`undo` takes back all the entries of the last line, and an answer can be one of several."""
MODIFIED_ANSWERS_SINCE = 3
REPEATS_SINCE = 3
"""`reroll` and `push`."""
OWN_TURNS_SINCE = 3
"""A seat takes its own turn, and proposes anything else."""
FALLEN_STAY_SINCE = 3
"""The GM's characters who are down do not carry over."""
ENCOUNTERS_SINCE = 3
"""Any lines of play can come of one line."""
LATE_CORRECTIONS_SINCE = 3
