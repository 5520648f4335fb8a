import pytest

from support.table import under_rules_version


@pytest.fixture
def simbran(table):
    table.given("new --system simbran", "add Ana climb=30")
    return table


@pytest.mark.parametrize(
    ("line", "faces"),
    [
        ("roll d100 = 40 7", [47]),
        ("roll d% = 00 1", [1]),
        ("roll d100 = 90 0", [90]),
        ("roll d100 = 00 0", [100]),
        ("roll 2d100 = 40 7", [40, 7]),
        ("roll 2d100 = 40 7 30 0", [47, 30]),
        ("roll 2d100 = 55 40 7", [55, 47]),
        ("roll d100+d6 = 40 3", [40, 3]),
        ("roll d20+d100+d6 = 10 10 5 3", [10, 15, 3]),
        ("check Ana climb = 40 7", [47]),
        ("check Ana climb = 90 7 40 2", [97, 42]),
        ("check Ana climb = 97 40 2", [97, 42]),
        ("check Ana climb = 100 1", [100, 1]),
    ],
)
def test_two_words_are_one_d100_where_they_do_not_fit_apart(simbran, line, faces):
    reply = simbran.when(line)
    assert (reply["faces"], reply.get("warnings", [])) == (faces, [])
    assert simbran.when("verify", "ok")


@pytest.mark.parametrize("line", ["roll d100 = 41 7", "roll d100 = 40 7 3", "roll d20 = 10 7", "roll 2d100 = 40 10 5"])
def test_other_spare_faces_are_still_refused(simbran, line):
    simbran.refuses(line, "Too many faces")


def test_a_pair_that_opens_asks_for_the_next_die(simbran):
    simbran.refuses("check Ana climb = 90 7", "open roll")


@pytest.mark.parametrize(("line", "total"), [("check Ana climb = 00 1", 131), ("roll d100oe = 00 1", 101)])
def test_00_1_on_an_open_roll_is_kept_with_a_warning(simbran, line, total):
    reply = simbran.when(line)
    assert (reply["total"], "00+1" in reply["warnings"][0]) == (total, True)


def test_an_amendment_and_a_whatif_take_them_apart_too(simbran):
    simbran.given("check Ana climb vs 70 = 20")
    assert "77" in simbran.text("whatif 3 check Ana climb vs 70 = 40 7")
    simbran.given("amend 3 check Ana climb vs 70 = 40 7")
    assert simbran.when("explain 3", "total") == 77


def test_they_are_stored_as_version_1_reads_them(tmp_path):
    with under_rules_version(1, tmp_path / "old.db") as old:
        old.given("new --system dice", "roll d100 = 40 7")
        assert old.ledger.said(2).faces == (("40+7",),)
