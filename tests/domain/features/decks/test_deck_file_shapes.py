"""A deck's file with no heading that Rollbook knows."""

import pytest


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("Omen,Count\nSun,2\nMoon,1\n", ["Sun", "Sun", "Moon"]),
        ("Karte;Anzahl;Text\nSun;2;warm\nMoon;1;cold\n", ["Sun", "Sun", "Moon"]),
        ("2,Sun\n1,Moon\n", ["Sun", "Sun", "Moon"]),
        ("1,Sun\n2,Moon\n", ["Sun", "Moon"]),
        ("No.,Omen\n1,Sun\n2,Moon\n", ["Sun", "Moon"]),
        ("0,Sun\n1,Moon\n", ["Sun", "Moon"]),
        ("Number,Card\n0,Sun\n1,Moon\n", ["Sun", "Moon"]),
        ("Card,Number\nSun,2\nMoon,1\n", ["Sun", "Sun", "Moon"]),
        ("Card name,Amount\nSun,x2\nMoon,1\n", ["Sun", "Sun", "Moon"]),
        ("Omen,Cost\nSun,5\nMoon,3\n", ["Sun", "Moon"]),
        ("Omen,Meaning\nSun,warm\nMoon,cold\n", ["Sun", "Moon"]),
        ("Sun,2\n", ["Sun", "Sun"]),
        ("# Omens\n\n- Sun\n- Moon, waning\n", ["Sun", "Moon"]),
        ("Sun,warm\nMoon,cold\n", ["Sun", "Moon"]),
    ],
)
def test_the_column_of_numbers_shows_where_the_cards_are(table, tmp_path, text, cards):
    (tmp_path / "omens.csv").write_text(text, "utf-8")
    assert table.given("new --system dice", "deck omens omens.csv")["text"] == f"deck omens, {len(cards)} cards"
    drawn = table.when(f"draw {len(cards)}", "text")
    assert [drawn.count(card) for card in ("Sun", "Moon")] == [cards.count("Sun"), cards.count("Moon")]


def test_a_rank_and_a_suit_make_one_card(table, tmp_path):
    (tmp_path / "cups.csv").write_text("Rank,Suit\nAce,Cups\n", "utf-8")
    assert "Ace of Cups" in table.given("new --system dice", "deck cups cups.csv", "draw 1")["text"]


@pytest.mark.parametrize(
    ("text", "saying"),
    [
        ("", "has no cards"),
        ("\n,,\n", "has no cards"),
        ("Omens\n\nSun\nMoon\n", "Row 1: Omens may be a title"),
        ("count\n2\n", "has no cards"),
        ("card,count\n", "no rows under it"),
        ("card,count\nSun,0\n", "has no cards"),
        ("Omen,Might\nSun,5\nMoon,3\n", "The column Might may hold numbers of copies"),
        ("Sun\nMoon, waning\n", "Row 2: waning could be a card"),
        ("Sun,2\nMoon,two\n", "Row 2: two could be a card"),
        ("card\nMoon, waning\n", "Row 2: waning is in column 2"),
    ],
)
def test_a_file_that_is_empty_or_unclear_is_refused(table, tmp_path, text, saying):
    (tmp_path / "omens.csv").write_text(text, "utf-8")
    table.given("new --system dice")
    table.refuses("deck omens omens.csv", saying)
