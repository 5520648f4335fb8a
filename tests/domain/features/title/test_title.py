def test_the_latest_title_names_this_evening_alone(table):
    table.given("new one --system dice", "title The cave", 'title "The goblin\'s  cave"')
    assert table.when("state", "title") == "The goblin's cave"
    table.given("undo")
    assert table.when("state", "title") == "The cave"
    table.given("end", "new --after one")
    assert table.when("state", "title") is None
