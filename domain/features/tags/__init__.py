"""Conditions on a character: what they do, how long they last, and who holds them."""

from rollbook.domain.syntax.usage import Usage

USAGES = (
    Usage(
        "tag WHO... WORD [N | until WHO] [held by WHO] [EFFECT...]",
        "Mark a condition, for good, for N turns or until someone's turn.",
        "tag Ana blessed 3",
        "An EFFECT is such as ac+=2, attack+=d4, check=dis, resist+=fire, "
        'each-turn="damage d6" or ends="save wis vs 13".',
        words=("until", "held"),
        topic="fights",
    ),
    Usage("untag WHO... WORD", "Clear a condition.", "untag Ana blessed", topic="fights"),
    Usage("release WHO", "End the condition that someone holds.", "release Bo", topic="fights", for_seats=True),
)
