"""Holding `decide` to an oracle of what is invalid, over wild commands and ones that are a field away from good."""

import unicodedata
from collections import Counter
from typing import get_type_hints

from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import Struct, inspect
from msgspec.structs import replace

from rollbook.domain.kernel.refusal import Refusal
from support.typed_commands import typed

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


def near(good, texts):
    """`good` with one field, at any depth, changed to anything that its type allows."""
    changes = []
    for field in inspect.type_info(type(good)).fields:
        now = getattr(good, field.name)
        values = [typed(get_type_hints(type(good))[field.name], texts)]
        if isinstance(now, Struct):
            values.append(near(now, texts))
        elif isinstance(now, tuple) and now and isinstance(now[0], Struct):
            values.append(near(now[0], texts).map(lambda first, now=now: (first, *now[1:])))
        changes += [each.map(lambda value, name=field.name: replace(good, **{name: value})) for each in values]
    return st.one_of(changes)


def hold_to_oracle(good, seat, *, invalid, check_sound, texts=(), faces=lambda command: "", examples=150):
    """Gives how many commands were accepted, and how many invalid ones were refused."""
    seen = Counter()

    @settings(max_examples=examples)
    @given(st.just(good) | typed(type(good), texts) | near(good, texts))
    def holds(command):
        table = seat()
        try:
            table.when(command, faces(command))
        except Refusal:
            seen["invalid"] += bool(invalid(command))
            return
        assert not invalid(command)
        check_sound(table.table)
        seen["accepted"] += 1

    holds()
    return seen["accepted"], seen["invalid"]
