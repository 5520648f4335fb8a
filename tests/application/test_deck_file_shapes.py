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
        ("Sun,warm\nMoon,cold\n", ["Sun", "Moon"]),
    ],
)
def test_the_column_of_numbers_shows_where_the_cards_are(table, tmp_path, text, cards):
    (tmp_path / "omens.csv").write_text(text, "utf-8")
    assert table.given("new --system dice", "deck omens omens.csv")["text"] == f"deck omens, {len(cards)} cards"
    drawn = table.when(f"draw {len(cards)}", "text")
    assert [drawn.count(card) for card in ("Sun", "Moon")] == [cards.count("Sun"), cards.count("Moon")]
