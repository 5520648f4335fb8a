import pytest
from prompt_toolkit.completion import CompleteEvent
from prompt_toolkit.document import Document

from rollbook.cli.console.completion import LineCompleter


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("ch", ["check "]),
        ("check o", ['"Old Tom" ']),
        ("check Malen eus", ["euskara "]),
        ("check Malen help=3:s", ["help=3:stubborn "]),
        ("check Malen vs leg", ["legendary ", "legendarioa "]),
        ("attack Malen weapon=a", ["weapon=axe "]),
        ("amend 3 check Malen biz", ["bizkortasuna "]),
        ("rule pen", ["penalties=worst ", "penalties=sum "]),
        ("use ni", ["night "]),
        ("undo --t", ["--to "]),
        ("note Mal", []),
    ],
)
def test_tab_offers_the_words_of_the_game_in_play(table, typed, offered):
    table.given(
        "new night --system zuria", "add Malen euskara=1 traits=stubborn", 'add "Old Tom"', "equip Malen weapon axe 2"
    )
    completer = LineCompleter(table._workspace)
    assert [each.text for each in completer.get_completions(Document(typed), CompleteEvent())] == offered
