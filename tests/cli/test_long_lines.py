"""A refusal stays short and quick, however much was typed."""

import pytest

from rollbook.domain.games.shipped import shipped_games
from rollbook.domain.kernel.refusal import Refusal

LONG = "q" * 3000
LONGEST_REFUSAL = 500


@pytest.mark.parametrize("verb", ["amend", "whatif"])
def test_nested_amendments_are_refused(table, shell, verb):
    table.given("new --system dice", "note dusk")
    table.refuses(f"{verb} 2 " * 1100 + "note x", "not a line of play")
    status, _, errors = shell(*[verb, 2] * 1100, "note", "x")
    assert (status, "not a line of play" in errors) == (1, True)


@pytest.mark.parametrize(
    "arguments",
    [
        ["log", f"--{LONG}"],
        ["state", f"--{LONG}=1"],
        ["receipt", *["word"] * 2000],
        ["export", "--format", "two words " * 500],
        ["explain", LONG],
        [f"--{LONG}"],
        [LONG],
    ],
    ids=range(7),
)
def test_the_shell_cuts_what_it_repeats(shell, arguments):
    status, _, errors = shell(*arguments)
    assert status == 2
    assert len(errors) < LONGEST_REFUSAL


@pytest.mark.parametrize("verb", ["import", "verify", "backup", "use", "export -o", "log --from", "add --file"])
def test_a_long_name_for_a_file_or_a_session_is_cut(table, verb):
    table.given("new --system dice")
    for name in (LONG, '"' + "two words " * 300 + '"'):
        assert 0 < len(refusal_of(table, f"{verb} {name}")) < LONGEST_REFUSAL


@pytest.mark.parametrize("game", list(shipped_games()), ids=lambda game: game.name)
def test_no_word_of_a_line_of_play_is_repeated_at_length(table, game):
    """A verb that all games read alike is tried in one."""
    table.given(f"new --system {game.name}", "add Ana Bruno Malen Wolf climb=1 stealth=1")
    shared = {} if game.name == "dice" else shipped_games()["dice"].usages
    for usage in game.usages.values():
        if usage == shared.get(usage.verb) and usage.verb not in ("add", "set", "unset", "rule"):
            continue
        verb, *words = usage.example.split()
        for at in range(len(words) + 1):
            for word in (LONG, f"--{LONG}", f"{LONG}=1", f"{LONG}={'9' * 30}", f"{LONG}=+1", f"{LONG}-=1", "9" * 3000):
                line = " ".join([verb, *words[:at], word])
                assert len(refusal_of(table, line)) < LONGEST_REFUSAL, line[:60]


def refusal_of(table, line):
    try:
        table.run(line)
    except Refusal as refusal:
        return str(refusal)
    return ""
