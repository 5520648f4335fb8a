"""Which evening is served when two go on from the same one."""

from support.serving import ask, hosting


def test_the_chosen_evening_is_served_until_a_new_one_is_begun(table):
    table.given("new one --system dice", "end", "new two --after one", "new mistake --after one")
    with hosting(session="two") as url:
        assert (ask(url, "news")["name"], ask(url, "news")["next"]) == ("two", None)
        table.given("new three --after one")
        assert ask(url, "news")["name"] == "three"
