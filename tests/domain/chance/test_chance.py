import pytest

from rollbook.domain.chance.faces import Address
from rollbook.domain.chance.generated import FIRST_MIX, Stream, commitment, seeds_from, stir
from rollbook.domain.log.receipts import receipt
from rollbook.infrastructure.logformat import chain
from support import verifier
from support.table import ROOT

SEED = bytes(range(32))
EVENTS = [("note.taken/1", '{"text":"Iñaki"}'.encode())]
LINK = chain.link(bytes(32), "0" * 32, 1, EVENTS)


def faces(mix, sides):
    stream = Stream.at(SEED, mix, Address("table", 1, 2))
    return " ".join(str(stream.pick(sides) + 1) for _ in range(6))


VECTORS = {
    commitment(SEED): "630dcd2966c4336691125448bbb25b4ff412a49c732db2c8abc1b8581bd710dd",
    seeds_from("walrus").table.hex(): "e8b9e77c79a60b50e0aeae67e60898b4f1d10f0ae7cd46f8edd40af23a78c603",
    stir(FIRST_MIX, "walrus").hex(): "da88fa80b2f7a943b229b4a8178e63135b39755eeb174a4d944e29375f6eca50",
    faces(FIRST_MIX, 100): "19 62 45 26 31 73",
    faces(stir(FIRST_MIX, "walrus"), 100): "18 33 39 8 76 87",
    LINK.hex(): "016747f694dac012aeb3f9bf85897d108b9382f651f7ea6294f654838e4d072b",
    receipt(1, LINK): "1-05KM-FXMM-VB01-5BNK",
}


@pytest.mark.parametrize(("found", "frozen"), VECTORS.items())
def test_the_generator_and_the_chain_never_change_and_the_manual_gives_their_vectors(found, frozen):
    assert found == frozen
    assert frozen in (ROOT / "docs" / "format.md").read_text("utf-8")


def test_the_vectors_follow_from_the_manual():
    stream = verifier.numbers(SEED, verifier.digest("rollbook cut", bytes(32), "walrus"), 1, 2)
    assert " ".join(str(verifier.pick(stream, range(1, 101))) for _ in range(6)) == "18 33 39 8 76 87"
    assert verifier.receipt(1, verifier.digest(bytes(32), "1", "0" * 32, "1", *EVENTS[0])) == "1-05KM-FXMM-VB01-5BNK"


def test_a_number_that_would_favour_low_faces_is_passed_over():
    choices = 2**255 + 1
    numbers = verifier.numbers(SEED, FIRST_MIX, 1, 2)
    first_ten = [next(numbers) for _ in range(10)]
    fair = [number for number in first_ten if number < choices]
    stream = Stream.at(SEED, FIRST_MIX, Address("table", 1, 2))
    assert 0 < len(fair) < 10
    assert [stream.pick(choices) for _ in fair] == fair


def anas_faces(table, *before):
    table.given("new --system dice --seed walrus", *before)
    return table.when("roll Ana 8d20", "faces")


@pytest.mark.parametrize(
    "lines",
    [
        ["add Ana", "roll 3d6", "roll gm d20 --secret", "roll Ana d20 --secret"],
        ["add Ogre --npc", "add Ana Bo", "roll Bo d20", "roll Ogre d20"],
        ["add Anna", "rename Anna Ana", "note anything at all", "roll Ana d20 = 7"],
    ],
)
def test_nothing_but_their_own_rolls_shifts_a_players_dice(table, lines):
    assert anas_faces(table, *lines) == anas_faces(table, "add Ana")


def test_a_refused_line_uses_no_counter(table):
    expected = anas_faces(table, "add Ana")
    table.given("new --system dice --seed walrus", "add Ana")
    table.refuses("roll Ana d20/(d1-1)", "divides by 0")
    assert table.when("roll Ana 8d20", "faces") == expected


def test_an_undone_roll_does_not_come_again(table):
    assert anas_faces(table, "add Ana", "roll Ana d6", "undo") == anas_faces(table, "add Ana", "roll Ana d6")
    assert anas_faces(table, "add Ana", "roll Ana d6", "undo") != anas_faces(table, "add Ana")


def test_a_lane_is_never_reused(table):
    assert (
        anas_faces(table, "add Ana", "undo", "add Ana")
        == anas_faces(table, "add Bo Ana")
        != anas_faces(table, "add Ana")
    )


def test_a_cut_changes_later_faces_whatever_its_case_or_form(table):
    cut = anas_faces(table, "add Ana", "cut Ana ＷALRUS")
    assert cut == anas_faces(table, "add Ana", "cut Ana walrus") != anas_faces(table, "add Ana")


def test_unseeded_sessions_differ_and_seeded_ones_say_they_can_be_guessed(table):
    rolls = [table.given("new --system dice", "roll 20d20")["faces"] for _ in range(2)]
    assert rolls[0] != rolls[1]
    assert "guessed" in table.when("new --system dice --seed x", "warnings.0")
    assert any("guessed" in line for line in table.when("verify", "unchecked"))
