"""What a phone says when the server is dishonest, or only unlucky."""

import hashlib
import json

import pytest
from playwright.sync_api import expect

import rollbook
from rollbook.infrastructure.web import frames, news
from support.forging import event, parsed, relink, rewrite
from support.phones import phones
from support.serving import Client, hosting
from support.verifier import canonical


@pytest.fixture
def phone(browser):
    with phones(browser) as new:
        yield new


@pytest.fixture
def url(table):
    table.given("new night --system d20", "add Ana Bruno dex=3")
    with hosting() as url:
        yield url


@pytest.fixture
def ana(url, phone):
    """Her seat is entry 3."""
    return phone().open(url).take("Ana")


def serve_forged(monkeypatch, forge, *, relinked=True):
    """From now on entry 4 is served as `forge` leaves it."""
    honest = news.News.fields

    def fields(self, request, evening, head, after):
        served, lines = honest(self, request, evening, head, after), parsed("".join(head.lines[: head.count]))
        if after < 4 <= len(lines):
            forge(lines)
            served["records"] = [canonical(line) + "\n" for line in (relink(lines) if relinked else lines)[after:]]
        return served

    monkeypatch.setattr(news.News, "fields", fields)


def other_faces(lines):
    dice = event(lines, 4, "dice.rolled")
    dice["faces"][0] = dice["faces"][0] % 20 + 1


def own_dice(lines):
    event(lines, 4, "dice.rolled")["source"] = "generated"


def other_key(lines):
    event(lines, 4, "key.used")["key"] = "ab" * 32


def other_key_and_commitment(lines):
    other_key(lines)
    event(lines, 4, "opened")["said"]["request"]["commitment"] = hashlib.sha256(b"\xab" * 32).hexdigest()


def other_command(lines):
    event(lines, 4, "opened")["said"]["command"]["side"]["stats"] = []


def other(field, value):
    return lambda lines: event(lines, 4, "opened")["said"]["request"].update({field: value})


@pytest.mark.parametrize(
    ("forge", "to_the_roller", "to_others"),
    [
        (other_faces, "The faces in entry 4 are not", "The faces in entry 4 are not"),
        (own_dice, "The faces in entry 4 are not", None),
        (other_key, "The key in entry 4 is not", None),
        (other_key_and_commitment, "Entry 4 is not what this phone sent", "The key in entry 4 is not"),
        (other_command, "Entry 4 is not what this phone sent, which was: check dex", None),
        (other("line", "check"), "Entry 4 is not what this phone sent", None),
        (other("bits", "00" * 32), "Entry 4 is not what this phone sent", None),
        (other("receipt", "2-0000-0000-0000-0000"), "Entry 4 is not what this phone sent", None),
    ],
)
def test_a_roll_that_the_gm_changes_gets_a_warning_and_no_tick(
    url, ana, phone, monkeypatch, forge, to_the_roller, to_others
):
    watcher = to_others and phone().open(url)
    serve_forged(monkeypatch, forge)
    ana.send("check dex")
    for each, saying in ((ana, to_the_roller), (watcher, to_others)):
        if each:
            each.warns(saying)
            expect(each.at(".tick")).to_have_count(0)


def test_an_entry_that_does_not_fit_the_chain_gets_a_warning(table, ana, monkeypatch):
    serve_forged(monkeypatch, lambda lines: event(lines, 4, "note.taken").update(text="other"), relinked=False)
    table.given("note this")
    ana.warns("Entry 4 does not follow")


def test_faces_on_the_page_that_are_not_those_on_record_get_a_warning(ana, monkeypatch):
    honest = frames.rendered
    monkeypatch.setattr(
        frames, "rendered", lambda told: [(at, html.replace('">1</span>', '">2</span>')) for at, html in honest(told)]
    )
    ana.send("roll d1")
    ana.warns("The faces shown for entry 4")
    expect(ana.at("#result .cross")).to_be_visible()


def test_no_bits_are_sent_against_a_commitment_that_is_not_in_the_log(ana):
    def swapped(route):
        route.fulfill(json=route.fetch().json() | {"commitment": "ab" * 32})

    played = []
    ana.page.route("**/try?*", swapped)
    ana.page.route("**/play?*", lambda route: played.append(route))
    ana.send("check dex")
    expect(ana.at("#problem")).to_contain_text("Nothing was rolled")
    assert played == []


def test_a_roll_that_is_called_recorded_and_dropped_gets_a_warning(ana):
    ana.page.route("**/play?*", lambda route: route.fulfill(json={"entry": 4, "repeated": False}))
    ana.send("check dex")
    ana.warns("the log does not have it: check dex")
    assert [each["line"] for each in ana.save()["unrecorded"]] == ["check dex"]


def test_a_refusal_after_the_bits_is_shown_and_saved_as_sent_not_recorded(table, ana):
    def withdrawn(route):
        table.given("undo")
        route.continue_()

    table.given("ask check Ana dex")
    ana.page.route("**/play?*", withdrawn)
    ana.at(".answer").click()
    expect(ana.at("#notices")).to_contain_text("Sent, not recorded: answer 4. Call 4 was withdrawn")
    ana.page.reload()
    expect(ana.at("#unrecorded")).to_contain_text("answer 4")
    assert [each["line"] for each in ana.save()["unrecorded"]] == ["answer 4"]
    ana.is_calm()
    assert rollbook.verify("saved.jsonl")["ok"]


def test_silence_is_met_with_the_same_request_across_reloads_and_tabs(table, url, ana):
    sent = []

    def lost(route):
        sent.append(route.request.post_data)
        route.abort()

    ana.page.context.route("**/play?*", lost)
    ana.send("check dex")
    expect(ana.at("#notices")).to_contain_text("Sent, not recorded: check dex")
    assert len(ana.save()["unrecorded"]) == 1
    other_tab = ana.tab().open(url)
    ana.page.close()
    other_tab.send("roll d6")
    expect(other_tab.at("#problem")).to_contain_text("not been answered yet")
    other_tab.page.context.unroute_all()
    expect(other_tab.at("#e4 .tick.own")).to_be_attached()
    expect(other_tab.at("#notices")).to_be_empty()
    assert len(sent) > len(set(sent)) == 1
    assert event(parsed(table.exported()), 4, "opened")["said"]["request"]["bits"] == json.loads(sent[0])["bits"]
    assert (table.when("receipt", "entry"), other_tab.save()["unrecorded"]) == (4, [])


def test_an_undo_an_amendment_and_a_lost_seat_are_told_without_a_warning(table, ana):
    ana.roll("check dex")
    ana.roll("check dex")
    table.given("undo", "amend 4 check Ana dex -2", "unseat Ana")
    notices = ["The GM undid your entry 5.", "The GM amended your entry 4.", "You no longer have a seat."]
    for notice in notices:
        expect(ana.at("#notices")).to_contain_text(notice)
    expect(ana.at("#e4 .tick")).to_have_count(0)
    for _ in notices:
        ana.tap("Dismiss")
    ana.take("Ana").roll("check dex")
    ana.is_calm()


def test_a_wound_slipped_in_before_a_roll_is_named_in_its_explanation(table, ana):
    def slipped(route):
        table.given("damage Ana 3")
        route.continue_()

    ana.page.route("**/play?*", slipped)
    assert table.when(f"explain {ana.roll('check dex')}", "crossed") == [4]
    ana.at("#e5 summary").click()
    expect(ana.at("#e5 .explanation [href='#e4']")).to_be_visible()


def test_a_roll_by_someone_who_read_the_secret_off_the_network_gets_a_warning(table, url, ana):
    with ana.page.expect_request("**/play?*") as overheard:
        ana.roll("check dex")
    thief = Client(url)
    thief.secret = overheard.value.post_data_json["secret"]
    thief.play("check dex")
    ana.warns("Entry 5 is in your name, but this phone did not send it.")
    expect(ana.at("#e5 .cross")).to_be_attached()
    assert table.when("verify", "ok")


def reworded(lines):
    event(lines, 2, "opened")["said"]["why"] = "added later"
    return relink(lines)


@pytest.mark.parametrize(("forge", "saying"), [(reworded, "Entry 2 is not"), (lambda lines: lines[:2], "only 2")])
def test_a_changed_history_is_a_warning_that_folds_lasts_and_is_kept_apart(table, url, ana, forge, saying):
    seen = [table.when(f"receipt {number}", "receipt") for number in (1, 2, 3)]
    rewrite("book.db", forge(parsed(table.exported("--gm"))))
    ana.warns(saying)
    ana.at("#alarm summary").click()
    with rollbook.Book("book.db") as book:
        later = [book.run("note later")["receipt"] for _ in range(2)]
    expect(ana.at("#latest")).to_have_text(later[-1])
    ana.open(url)
    expect(ana.at("#alarm summary")).to_be_visible()
    expect(ana.at("#warnings")).to_be_hidden()
    witness = ana.save()
    assert (witness["receipts"], len(witness["warnings"])) == (seen, 1)
    assert not rollbook.verify("saved.jsonl")["ok"]


def test_the_receipts_that_the_first_releases_page_kept_still_count(table, url, phone):
    watcher, kept = phone(), json.dumps({"seen": ["1-0000-0000-0000-0000"], "alarm": ""})
    watcher.page.add_init_script(f"localStorage.setItem('rollbook:{table.app.find('night').id}', '{kept}')")
    watcher.open(url).warns("Entry 1 is not")
