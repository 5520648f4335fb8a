"""The exported page's receipt box, and that `verify` gives the same answer for the same text."""

import random
from pathlib import Path
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

import rollbook
from rollbook.infrastructure.present.html import rendering
from rollbook.infrastructure.present.html.assets import inlined
from support.accessibility import violations
from support.chat import chat, made_up, mistyped
from support.forging import event, parsed, relink, saved
from support.table import Table

ASK = """async (text) => {
  const answer = document.getElementById("checked");
  document.getElementById("receipt").value = text;
  document.getElementById("check").requestSubmit();
  while (!answer.dataset.answer) await new Promise((resume) => setTimeout(resume));
  const items = [...document.querySelectorAll("#receipts-found li")].map(({ firstChild, dataset }) =>
    [firstChild.textContent, dataset.verdict, dataset.evening ?? null, Number(dataset.entry) || null]);
  return [answer.dataset.answer, items];
}"""
LAST = 5


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    folder, receipts, hashes = tmp_path_factory.mktemp("receipts"), {}, []
    with Table(folder / "book.db") as table:
        for name, start in (("one", "--system dice"), ("two", "--after one"), ("three", "--after two")):
            table.given(f"new {name} {start}", f"add Ana{name}", "note Quiet", f"roll Ana{name} d20", "end")
            receipts[name] = [None, *(table.when(f"receipt {entry}", "receipt") for entry in range(1, LAST + 1))]
            hashes.append(table.when("receipt", "hash"))
        table.export(folder / "night.html")
        exports = {name: table.exported(f"--session {name}") for name in receipts}
    return SimpleNamespace(**receipts, hashes=hashes, exports=exports, page=folder / "night.html")


def record(played, kind):
    one, two, three = map(parsed, played.exports.values())
    if kind in ("edited", "rewritten"):
        event(one, 3, "opened")["said"]["line"] = "note Loud"
    if kind == "rewritten":
        relink(one)
    return saved({"single": two, "cut": two[:3]}.get(kind, one + two + three), f"{kind}.jsonl")


def open_box(page, file):
    """The box alone, on a record that may be one that Rollbook would refuse to export."""
    assets, box = inlined("receipts", "receipts.css"), rendering.part("box", template="receipts.html")
    head = f"<html lang=en><title>Box</title><style>{assets['style']}</style>"
    page.set_content(f"{head}<main><h1>Box</h1>{box}</main>")
    start = f"(lines) => {{ {assets['script']}\nmodules['html/receipts'].watchReceipts(async () => lines); }}"
    page.evaluate(start, parsed(Path(file).read_text("utf-8")))


def by_verify(file, text):
    Path("chat.txt").write_bytes(text.encode())
    try:
        report = rollbook.verify(file, receipts=["chat.txt"])
    except rollbook.Refusal:
        return ["none", []]
    items = [[each[key] for key in ("receipt", "verdict", "evening", "entry")] for each in report["receipts_given"]]
    return ["passed" if report["ok"] else "failed", items]


def by_both(page, file, text):
    (answer, items), (verified, given) = page.evaluate(ASK, text), by_verify(file, text)
    assert (answer, sorted(items, key=str)) == (verified, sorted(given, key=str)), text
    return answer, [tuple(item[1:]) for item in items]


@pytest.fixture
def ask(page, played):
    def ask(kind, text):
        open_box(page, file := record(played, kind))
        return by_both(page, file, text)

    return ask


def test_the_page_and_verify_agree_on_generated_chat(page, played):
    pick, seen = random.Random(15), set()
    true = [*played.one[1:], *played.two[1:], *played.three[1:]]

    def some_receipt():
        good = pick.choice([*true, *played.hashes])
        false = made_up(pick, pick.randrange(8))
        return pick.choice([good, good, good, good.replace("-", " "), mistyped(pick, good), false])

    for kind in ("single", "cut", "campaign", "edited", "rewritten"):
        open_box(page, file := record(played, kind))
        for _ in range(25):
            answer, items = by_both(page, file, chat(pick, [some_receipt() for _ in range(pick.randrange(7))]))
            seen |= {answer, *(verdict for verdict, _, _ in items)}
    assert seen >= {"none", "failed", "matches", "slip", "past_end", "changed", "earlier_changed"}


@pytest.mark.parametrize("chat", ["See you at 8 next week same time! Receipt: {}", "_{}_", "*{}*"])
def test_a_good_receipt_matches_whatever_is_around_it(ask, played, chat):
    assert ask("single", chat.format(played.two[LAST])) == ("passed", [("matches", "two", LAST)])


def test_escaped_dashes_are_read(ask, played):
    assert ask("single", "Ana: " + played.two[2].replace("-", "\\-")) == ("passed", [("matches", "two", 2)])


def test_a_good_opening_receipt_does_not_excuse_a_false_closing_one(ask, played):
    answer = ask("single", f"{played.two[1]}\n{LAST}-GEJ5-0MMQ-GCHR-RQME")
    assert answer == ("failed", [("matches", "two", 1), ("changed", None, None)])


def test_each_receipt_of_a_campaign_is_listed_with_its_evening(ask, played, page):
    answer = ask("campaign", f"{played.three[1]} {played.one[LAST]}")
    assert answer == ("passed", [("matches", "three", 1), ("matches", "one", LAST)])
    expect(page.locator("#receipts-found li").last).to_contain_text("the record of one is unchanged up to entry 5")


def test_a_slip_another_evening_another_session_and_a_short_record_are_told_apart(ask, played, page):
    good = played.two[4]
    text = " ".join([good, good[:-1] + "U", "3" + good[1:], played.one[LAST], played.three[2], "9" + played.one[1]])
    assert ask("single", text)[1] == [
        ("matches", "two", 4),
        ("slip", "two", 4),
        ("slip", "two", 4),
        ("other_evening", None, LAST),
        ("other_session", None, None),
        ("past_end", None, None),
    ]
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        assert violations(page) == {}


@pytest.mark.parametrize("kind", ["edited", "rewritten"])
def test_no_evening_after_an_altered_one_is_called_unchanged(ask, played, page, kind):
    answer = ask(kind, f"{played.one[LAST]} {played.two[2]} {played.three[2]}")
    assert answer == (
        "failed",
        [("changed", "one", LAST), ("earlier_changed", "two", 2), ("earlier_changed", "three", 2)],
    )
    expect(page.locator("#receipts")).not_to_contain_text("unchanged")


def test_a_receipt_from_before_the_damage_does_not_pass_the_record(ask, played):
    assert ask("edited", played.one[2]) == ("failed", [("matches", "one", 2)])


def test_an_answer_goes_when_the_text_changes(page, played):
    page.goto(f"{played.page.as_uri()}#proof")
    page.fill("#receipt", played.three[LAST])
    page.press("#receipt", "Enter")
    expect(page.locator("#checked")).to_have_text("It matches.")
    page.press("#receipt", "Backspace")
    expect(page.locator("#checked")).to_be_empty()
    expect(page.locator("#receipts-found li")).to_have_count(0)


@pytest.mark.parametrize("weeks", ["one two", "two three", "two one", "three two"])
def test_two_weeks_receipts_are_counted_apart_and_do_not_pass(ask, played, page, shell, weeks):
    text = " ".join(getattr(played, week)[entry] for week in weeks.split() for entry in (1, LAST))
    answer, items = ask("single", text)
    assert (answer, sorted(each[0] for each in items)) == ("failed", ["matches"] * 2 + ["other_evening"] * 2)
    expect(page.locator("#checked")).to_contain_text("2 match; 2 are from other evenings")
    assert violations(page) == {}
    status, output, _ = shell("verify", "single.jsonl", "--receipt", "chat.txt")
    assert status == 1 and "receipts  2 match; 2 are from other evenings" in output and "NOT PASSED" in output


@pytest.mark.parametrize("false", ["3-GEJ5-0MMQ-GCHR-RQME", "9-GEJ5-0MMQ-GCHR-RQME"])
def test_another_weeks_receipts_do_not_excuse_a_false_one_among_this_weeks(ask, played, page, false):
    text = " ".join([played.one[1], played.one[LAST], played.two[1], false, played.two[LAST], played.three[1]])
    answer, items = ask("single", text)
    assert answer == "failed" and items[3][0] in ("other_session", "past_end")
    expect(page.locator("#checked")).to_contain_text("do NOT match")
