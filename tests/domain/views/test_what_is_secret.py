"""The views say for themselves what is kept from the players."""

import pytest

from rollbook.domain.views.entries import Teller
from rollbook.domain.views.table import table_view


def last(table):
    ledger = table.ledger
    return Teller(ledger).tell(ledger.entries[-1])


@pytest.fixture
def cave(table):
    table.given("new --system d20", "add Ana hp=9", "add Troll hp=30 ac=15 --npc", "add Ghost --npc --secret")
    return table


@pytest.mark.parametrize(
    ("lines", "secret", "secret_line"),
    [
        (["roll Ana d6"], False, False),
        (["roll d6 --secret"], True, True),
        (["roll Ana d20 vs Troll ac"], True, False),
        (["roll d6 --secret", "undo"], True, None),
        (["roll Ana d20 vs Troll ac", "undo"], True, None),
        (["roll Ana d6", "undo"], False, False),
        (["initiative Ana=3 Ghost=9", "next", "next"], True, False),
    ],
)
def test_an_entry_is_secret_if_it_tells_anything_that_players_lack(cave, lines, secret, secret_line):
    cave.given(*lines)
    assert last(cave).secret == secret
    assert secret_line in (None, last(cave).secret_line)


def test_a_revealed_entry_is_secret_no_more(cave):
    number = cave.given("roll d6 --secret")["entry"]
    cave.given(f"reveal {number}")
    assert not Teller(cave.ledger).tell(cave.ledger.entry(number)).secret


def test_the_table_is_secret_only_while_it_names_someone_unseen(cave):
    view = table_view(cave.ledger)
    assert [each.name for each in (*view.characters, view.sheet) if each.secret] == ["Troll", "Ghost"]
    cave.given("initiative Ana=3 Ghost=9")
    assert table_view(cave.ledger).sheet.secret
    cave.given("show Ghost")
    assert not table_view(cave.ledger).sheet.secret
