import pytest


@pytest.fixture
def table(table):
    table.given(
        "new night --system athkri --seed x",
        "add Ana Bo luck=2 stealth=7",
        "scene The stair",
        "check Ana stealth -1:dark vs 12 = 9 3 5",
        "chip Ana",
        "scene The crypt",
        "check Bo = joker 2 3",
        "joker Bo face",
        "undo",
    )
    return table


@pytest.mark.parametrize(
    ("filters", "entries"),
    [
        ("--who bo", [2, 7, 8, 9]),
        ("Ana --kind check,chip", [4, 5]),
        ("--scene stair", [3, 4, 5]),
        ("--scene 2 --kind check", [7]),
        ("--range 4-5", [4, 5]),
        ("8-", [8, 9]),
        ("0", []),
        ("--last 1", [9]),
    ],
)
def test_the_log_can_be_filtered(table, filters, entries):
    assert [each["entry"] for each in table.when(f"log {filters}", "entries")] == entries


def test_the_log_shows_voided_entries_as_voided(table):
    assert table.text("log 8").endswith("[voided at 9]")


def test_explain_gives_the_line_each_term_the_rule_and_what_came_later(table):
    found = table.when("explain 4", "explanation")
    assert found["typed"] == ["check Ana stealth -1:dark vs 12 = 9 3 5"]
    assert [line.strip() for line in found["working"][:3]] == ["+9 kept card", "+7 stealth, from entry 2", "-1 dark"]
    assert found["rule"] == ["Reaching the target succeeds."]
    assert found["later"][0].startswith("5 ")
    assert table.when("explain 5", "explanation.changed") == ["table: chips 0 -> 1", "Ana: chips 2 -> 1"]


def test_explain_traces_a_penalty_to_its_wound(table):
    table.given("new --system zuria", "add Malen", "damage Malen 3", "damage Malen 1", "damage Malen 1", "check Malen")
    assert "-1 wound, from entry 4" in table.text("explain 6")


def test_history_gives_before_after_and_the_entry(table):
    changes = table.when("history Bo jokers", "changes")
    assert [(each["entry"], each["before"], each["after"], each["in_force"]) for each in changes] == [
        (7, False, True, True),
        (8, True, False, False),
        (9, False, True, True),
    ]


def test_replay_stops_where_it_is_told_and_shows_the_state_there(table):
    assert table.when("replay --to 8", "ok", "entries.#", "state.deck.faces") == (True, 8, ["J"])


def test_a_dispute_prints_the_evidence_and_stays_open_until_a_ruling(table):
    evidence = table.when("dispute 4 --by Bo", "evidence")
    assert (evidence["replay"]["ok"], evidence["explanation"]["total"]) == (True, 15)
    assert table.when("verify", "disputes.0.open") is True
    table.given("ruling 4 stands")
    assert table.when("verify", "disputes.0.open") is False
    assert "settled at 11" in table.exported("--format", "markdown")
    assert 'settled at <a class="ref" href="#e11">11</a>' in table.exported("--format", "html")


def test_an_entry_that_is_no_roll_can_be_disputed_but_not_overturned(table):
    table.given("dispute 8")
    table.refuses("ruling 8 success", "stands")
    assert table.when("ruling 8 stands", "entry") == 11


@pytest.mark.parametrize("line", ["explain 4", "history Bo", "whatif 4 check Ana --why x", "state --at 7", "log"])
def test_a_player_can_ask_their_own_copy(table, line):
    table.export("night.jsonl")
    assert table.run(f"{line} --from night.jsonl") == table.run(line)


@pytest.mark.parametrize("line", ["initiative Ana=2 Bo=1", "tag Ana slow until Bo", "damage Bo 1"])
def test_an_undone_entry_is_explained_though_someone_it_names_was_undone_too(table, line):
    table.given("new gone --system dice", "add Ana", "add Bo", line, "undo", "undo")
    assert table.when("explain 4", "explanation")["had changed"] == ["nothing on the table"]
    assert "</html>" in table.exported("--format html")
