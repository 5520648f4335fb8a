"""Picking receipts out of chat."""

import random

import pytest

from rollbook.infrastructure.logformat.chat import read_receipt, receipts_in
from support.chat import HEADS, TALK, chat, made_up

RECEIPT, CODE = "42-GEJ5-0MMQ-GCHR-RQME", "GEJ50MMQGCHRRQME"


def found(text):
    return [(each.entry, each.code) for each in receipts_in(text)]


def test_talk_holds_no_receipt():
    assert [head + line for head in HEADS for line in TALK if found(head + line)] == []


def test_every_receipt_in_generated_chat_is_found_in_order_and_nothing_else():
    pick = random.Random(1)
    for _ in range(500):
        receipts = [made_up(pick, pick.choice([1, 42, 300, 1234])) for _ in range(pick.randrange(4))]
        text = chat(pick, receipts)
        assert found(text) == [(each.entry, each.code) for each in map(read_receipt, receipts)], text


@pytest.mark.parametrize("typed", ["42 GEJ5 0MMQ GCHR RQME", "42 gej5 ommq gchr rqme", "42-GEJ50MMQGCHRRQME"])
def test_a_receipt_needs_its_dashes_only_among_words(typed):
    assert found(typed) == [(42, CODE)]
    assert found(f"at 8 next week same time, 21:07 {typed} good game") == []


def test_a_time_is_not_taken_for_an_entry():
    assert found(f"21:07 1234-GEJ5-0MMQ-GCHR-RQME\nat 8 {'ab' * 32}") == [(1234, CODE), (None, "ab" * 32)]


@pytest.mark.parametrize(
    "typed", [RECEIPT[:-1], RECEIPT[:-5], RECEIPT + "E", "42-GEJ5-0MQ-GCHR-RQ7E", "42-GEJ55-0MMQ-GCHR-RQME"]
)
def test_a_mangled_receipt_is_not_skipped(typed):
    assert [each.is_mangled for each in receipts_in(f"Ana: {typed}!")] == [True]


def test_a_receipt_quoted_again_counts_once():
    assert found(f"{RECEIPT}\n> {RECEIPT.lower()}") == [(42, CODE)]
