"""A game's own stats are shown in the reader's language, can be typed as shown, and are stored in English."""

import pytest

from rollbook.domain.games.shipped import shipped_games
from rollbook.domain.kernel.messages import alternatives, listed
from rollbook.infrastructure.files.game_files import SHIPPED_TITLES
from rollbook.infrastructure.locales import in_language
from support.table import ROOT

GAMES = shipped_games()
OWN_STATS = [(system, stat) for system in ("athkri", "simbran", "zuria") for stat in GAMES[system].wording.stats]


@pytest.mark.parametrize("language", ["eu", "es", "it"])
def test_each_stat_can_be_typed_as_it_is_shown(table, language):
    for system, stat in OWN_STATS:
        with in_language(language):
            word = GAMES[system].stat_word(stat)
        value = 96 if stat == "opens" else 2
        table.given(f"new --system {system} --lang {language}")
        added = table.when(f"add Ana {word}={value}")
        assert f"Ana {word}={value}" in added["text"]
        assert table.state()["characters"]["Ana"]["stats"][stat] == value
        assert f"{word} {value}" in table.text("state")
        assert word in table.text(f"history Ana {word}")
        if system != "simbran":
            assert table.when(f"check Ana {word}", "text").startswith(f"Ana {word}:")
        assert word in table.when(f"unset Ana {word}", "text")


def test_in_english_a_translated_word_is_a_plain_stat_and_it_stays_one(table):
    table.given("new --system zuria", "add Ana fuerza=2 strength=1", "set Ana fuerza=3 --lang es")
    stats = table.state()["characters"]["Ana"]["stats"]
    assert (stats["fuerza"], stats["strength"]) == (3, 1)
    assert table.when("check Ana fuerza = 0000 --lang es", "total") == 3


def test_spanish_changes_its_conjunction_before_the_same_sound():
    with in_language("es"):
        assert [listed(["Ana", name]) for name in ("Íñigo", "Hilda", "Hiedra", "Bo")] == [
            *("Ana e Íñigo", "Ana e Hilda", "Ana y Hiedra", "Ana y Bo")
        ]
        assert (alternatives(["on", "off"]), alternatives(["off", "no"])) == ("on u off", "off o no")


def test_each_shipped_game_files_title_is_in_the_catalogues():
    files = (ROOT / "infrastructure" / "files" / "games").glob("*.toml")
    assert {path.read_text("utf-8").split('"')[1] for path in files} == set(SHIPPED_TITLES)


def test_a_call_reads_the_same_whatever_language_answers_it(table):
    table.given("new --system zuria --lang es", "add Ana fuerza=2 fishing=1", "ask check Ana fuerza")
    assert table.when("answer help=2 = 0000 --lang en", "total") == 4
    assert table.when("check Ana f = 0000", "total") == 1
