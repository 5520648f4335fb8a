"""Holding `decide` to an oracle of what is invalid, over wild commands and ones that are a field away from good."""

import unicodedata
from collections import Counter
from random import Random

from rollbook.domain.kernel.refusal import Refusal
from support.typed_commands import near, wild

BILLION = 10**9


def too_large(*values):
    return any(isinstance(value, int) and not -BILLION <= value <= BILLION for value in values)


def unprintable(*texts):
    letters = "".join(map(str, texts))
    return any(unicodedata.category(letter) in ("Cc", "Cs", "Zl", "Zp") and letter not in "\t\n" for letter in letters)


def no_stat_name(name):
    return not (name[:1].isalpha() and all(letter.isalnum() or letter in " '.-_" for letter in name))


def bad_modifiers(modifiers):
    return any(too_large(each.value) or unprintable(each.label) for each in modifiers)


def bad_targets(targets, allowed):
    return not targets or any(who not in allowed or targets.count(who) > 1 for who in targets)


def hold_to_oracle(good, seat, *, invalid, check_sound, texts=(), faces=lambda command: "", examples=150):
    """Gives how many commands were accepted, and how many invalid ones were refused."""
    seen, random = Counter(), Random(0)
    others = [make(of, random, texts) for _ in range(examples) for make, of in ((wild, type(good)), (near, good))]
    for command in {repr(each): each for each in (good, *others)}.values():
        table = seat()
        try:
            table.when(command, faces(command))
        except Refusal:
            seen["invalid"] += bool(invalid(command))
            continue
        assert not invalid(command), command
        check_sound(table.table)
        seen["accepted"] += 1
    return seen["accepted"], seen["invalid"]
