import json
import random
from collections import Counter
from contextlib import suppress

import pytest

import rollbook
from rollbook.domain.features.decks.piles import DECKS
from rollbook.domain.syntax.line import quote
from support.verifier import numbers, pick


@pytest.fixture
def cards(table):
    table.given("new one --system dice --seed x", "add Ana Bo", "deck action poker54")
    return table


@pytest.mark.parametrize(("kind", "size"), [("poker", 52), ("poker54", 54), ("spanish", 40), ("tarot", 78)])
@pytest.mark.parametrize("system", ["dice", "athkri", "zuria", "simbran"])
def test_a_standard_deck_can_be_drawn_to_its_end(table, system, kind, size):
    table.given(f"new --system {system}", "add Ana", f"deck main {kind}")
    drawn = table.when(f"draw Ana {size}", "cards")
    assert len(set(drawn) - {"joker"}) + drawn.count("joker") == size
    table.refuses("draw", "only 0 cards")
    assert table.when("verify", "ok")
    assert drawn[0] in table.exported("--format", "html")
    assert table.when("stats")


@pytest.mark.parametrize(
    ("deck", "typed", "meant"),
    [
        ("poker54", "7H K♠ 10h, td JOKER jkr", ["7h", "Ks", "10h", "10d", "joker", "joker"]),
        ("poker", "queen of hearts 1s", ["Qh", "As"]),
        ("tarot", 'the high priestess "Ace of Cups", hiero', ["High Priestess", "Ace of Cups", "Hierophant"]),
        ("spanish", "1o rey de copas 11b", ["As de oros", "Rey de copas", "Caballo de bastos"]),
        ("Águila,red,red dragon,dragon", "aguila red dragon red, dragon", ["Águila", "red dragon", "red", "dragon"]),
        ("+1,+1,-1,sum", "-1 +1 sum +1", ["-1", "+1", "sum", "+1"]),
    ],
)
def test_real_cards_are_read_as_people_type_them(table, deck, typed, meant):
    table.given("new --system dice", "add Ana", f"deck main {deck}")
    assert table.when(f"draw Ana = {typed}", "cards") == meant
    table.given(f"discard Ana {typed}")
    assert table.sheet("Ana", "hand") == []
    assert table.when("verify", "ok")


@pytest.mark.parametrize(
    ("line", "saying"),
    [
        ("draw Bo = 3c 3c", "no other 3c"),
        ("draw Bo = 7", "a rank and a suit"),
        ("draw Bo 2 = 3c", "missing"),
        ("draw Bo 0", "at least 1"),
        ("draw Bo from nowhere", "no deck called nowhere"),
        ("discard Ana 9s", "only 7h"),
        ("discard Bo all", "holds no cards"),
        ("give Ana 7h", "to and a name"),
        ("deck other pokr", "is not a deck"),
    ],
)
def test_a_bad_line_says_what_to_type(cards, line, saying):
    cards.given("draw Ana = 7h", "draw = 2c")
    cards.refuses(line, saying)


def test_a_draw_that_runs_out_takes_what_is_left_before_the_discards(table):
    table.given("new --system dice", "add Ana", "deck omens sun,moon,star,tower,wheel", "draw 3 = sun moon star")
    table.refuses("draw Ana 3 = sun tower wheel", "among the discards")
    drawn, text = table.when("draw Ana 4", "cards", "text")
    assert set(drawn[:2]) == {"tower", "wheel"}
    assert "shuffled" in text
    assert table.when("state", "decks.omens") == {"left": 1, "discarded": 0}


def test_a_correction_keeps_the_cards_or_is_impossible(cards):
    drawn = cards.when("draw Ana 2", "cards")
    cards.given("amend 4 draw Bo 2")
    assert (cards.sheet("Ana", "hand"), cards.sheet("Bo", "hand")) == ([], drawn)
    cards.given("shuffle --all", f"draw Ana = {drawn[0]}")
    cards.refuses("undo 6", "in Bo's hand")


def test_cards_drawn_cannot_be_amended_into_an_athkri_check(table):
    table.given("new --system athkri", "add Ana", "deck main poker", "draw Ana = 8h 9h 10h")
    table.refuses("amend 4 check Ana", "another deck")


def test_with_several_decks_a_held_card_needs_no_deck_named(cards):
    cards.given("deck omens sun,moon", "draw Ana from omens = sun", "draw Ana from action = 7h")
    cards.refuses("draw Ana", "from action or from omens")
    cards.given("give Ana sun 7h to Bo", "discard Bo all from omens")
    assert cards.sheet("Bo", "hand") == ["7h"]


@pytest.mark.parametrize(
    "text", ["card,copies\nSun,2\nA / B,\n", "Sun,2\nA / B,1\n", "Sun\nsun\nA / B\n", "Sun,Sun,A / B\n"]
)
def test_a_deck_comes_from_a_file(table, tmp_path, text):
    file = tmp_path / "omens.csv"
    file.write_text(text, encoding="utf-8")
    table.given("new --system dice", f"deck omens {quote(str(file))}")
    assert table.when('draw = sun "a / b" sun', "cards") == ["Sun", "A / B", "Sun"]
    assert table.when("state", "decks.omens.left") == 0


def test_decks_carry_over_with_the_hands_of_absent_players_but_not_of_the_dead(cards):
    cards.given("add Orc --npc", "deal Ana Orc = 7h 8h", "remove Ana Orc", "end --yes", "new two --after one")
    assert cards.when("state", "decks.action", "characters.Ana.hand") == ({"left": 52, "discarded": 1}, ["7h"])
    assert cards.when("verify --campaign", "ok")


def test_an_outsider_can_check_the_cards_from_the_seed(table):
    table.given("new --system dice", "add Ana", "deck d a,b,a,c,d,e,f", "draw 4", "draw Ana 6", "end --yes")
    events = [
        event for line in table.exported("--format", "jsonl").splitlines() for event in json.loads(line)["events"]
    ]
    deck = next(data["cards"] for name, data in events if name == "deck.made/1")
    seed = next(bytes.fromhex(data["value"]) for name, data in events if name == "seed.revealed/1")
    picks = [data for name, data in events if name == "cards.picked/1"]
    assert len(picks) == 2
    for data in picks:
        stream = numbers(seed, bytes(32), data["address"]["lane"], data["address"]["counter"])
        left, refill = (
            [card for at, card in enumerate(deck) if int(data.get(key, "0"), 16) >> at & 1]
            for key in ("left", "refill")
        )
        for card in data["cards"]:
            left = left or refill
            assert pick(stream, left) == card
            left.remove(card)


@pytest.mark.parametrize("seed", range(3))
def test_each_card_is_always_in_exactly_one_place(table, seed):
    table.given(f"new --system dice --seed {seed}", "add Ana Bo", "add Orc --npc", "deck d 2c,3c,As,Ks,Kh,joker,joker")
    choose = random.Random(seed).choice
    for _ in range(120):
        who, other, card = choose(["Ana", "Bo", "Orc"]), choose(["Ana", "Bo"]), choose(["2c", "As", "joker"])
        lines = [f"draw {who}", "draw 2", f"discard {who} all", f"give {who} {card} to {other}", "shuffle"]
        lines += ["shuffle --all", "initiative with cards", "initiative --end", f"remove {who}", f"return {who}"]
        with suppress(rollbook.Refusal):
            table.run(choose([*lines, f"undo {choose(range(5, table.ledger.last + 2))} --rejudge"]))
        pile = DECKS.of(table.ledger.table)["d"]
        held = [card for hand in pile.hands.values() for card in hand]
        assert Counter([*pile.left, *pile.discarded, *held]) == Counter(pile.cards)
    assert table.when("verify", "ok")


def test_the_odds_of_a_draw_give_each_card_its_chance(table):
    table.given("new --system dice", "add Ana Bo", "deck few A,A,B,C", "draw = C")
    assert table.when("odds draw Ana", "results") == {"A": "2/3", "B": "1/3"}
    assert table.when("odds draw Ana Bo", "results") == {"A": "1", "B": "2/3"}
    table.run("draw 2 = A A")
    assert table.when("odds draw 2", "results") == {"A": "2/3", "B": "1", "C": "1/3"}
    table.refuses("odds draw 5", "only 4 cards")


def test_the_odds_of_a_whole_deck_take_one_line(table):
    table.given("new --system dice", "deck action poker")
    assert table.text("odds draw").startswith("   1.9%  each of: ")
