"""What a phone says when the server is dishonest, or only unlucky."""

import hashlib
import json

import pytest
from playwright.sync_api import expect

import rollbook
from rollbook.domain.kernel.value import replace
from rollbook.domain.log.receipts import receipt
from rollbook.infrastructure.application.page import PlayersPages
from rollbook.infrastructure.web.players import frames
from support.forging import event, parsed, relink, rewrite
from support.serving import Client, hosting
from support.verifier import canonical


@pytest.fixture
def url(table):
    table.given("new night --system d20", "add Ana Bruno dex=3")
    with hosting() as url:
        yield url


@pytest.fixture
def ana(url, phone):
    """Her seat is entry 3."""
    return phone().open(url).take("Ana")


def other_faces(lines, entry):
    dice = event(lines, entry, "dice.rolled")
    dice["faces"][0] = dice["faces"][0] % 20 + 1


def own_dice(lines, entry):
    event(lines, entry, "dice.rolled")["source"] = "generated"


def other_key(lines, entry):
    event(lines, entry, "key.used")["key"] = "ab" * 32


def other_key_and_commitment(lines, entry):
    other_key(lines, entry)
    other("commitment", hashlib.sha256(b"\xab" * 32).hexdigest())(lines, entry)


def other_command(lines, entry):
    event(lines, entry, "opened")["said"]["command"]["side"]["stats"] = []


def other(field, value):
    return lambda lines, entry: event(lines, entry, "opened")["said"]["request"].update({field: value})


FACES, KEY = "The faces in entry {} are not", "The key in entry {} is not"
CHANGED = "Entry {} is not what this phone sent, which was: check dex"
FORGERIES = {
    4: (other_faces, FACES, FACES),
    5: (own_dice, FACES, FACES),
    6: (other_key, KEY, KEY),
    7: (other_key_and_commitment, CHANGED, KEY),
    8: (other("bits", "00" * 32), CHANGED, None),
    9: (other_command, CHANGED, None),
    10: (other("line", "check"), CHANGED, None),
    11: (other("receipt", "2-0000-0000-0000-0000"), CHANGED, None),
}
"""For each entry: what is done to it, and what the roller's phone and any other then say."""


def test_a_roll_that_the_gm_changes_gets_a_warning_and_no_tick(url, ana, phone, monkeypatch):
    def forged(self, access, known):
        """A whole other log, with a sound chain."""
        true = honest(self, access, "")
        lines = parsed("".join(true.lines))
        for entry in range(4, len(lines) + 1):
            FORGERIES[entry][0](lines, entry)
        receipts = [receipt(line["entry"], bytes.fromhex(line["link"])) for line in relink(lines)]
        true_receipts.update(zip(receipts, true.receipts, strict=True))
        after = receipts.index(known) + 1 if known else 0
        served = tuple(canonical(line) + "\n" for line in lines[after:])
        return replace(true, after=after, lines=served, receipts=tuple(receipts[after:]))

    def page(self, access, shown=""):
        true = honest_page(self, access, true_receipts.get(shown, shown))
        served = forged(self, access, "").receipts[int(true.entries.receipt.split("-")[0]) - 1]
        return replace(true, entries=replace(true.entries, receipt=served))

    honest, honest_page, true_receipts = PlayersPages.records, PlayersPages.page, {}
    watcher = phone().open(url)
    monkeypatch.setattr(PlayersPages, "records", forged)
    monkeypatch.setattr(PlayersPages, "page", page)
    monkeypatch.setattr("rollbook.domain.log.seats.permissions.place_of", lambda entries, receipt: 1)
    for entry, (_, to_the_roller, to_others) in FORGERIES.items():
        ana.send("check dex")
        ana.warns(to_the_roller.format(entry))
        expect(ana.at("#result .cross")).to_be_visible()
        ana.at("#done").click()
        if to_others:
            watcher.warns(to_others.format(entry))
    expect(ana.at(".tick")).to_have_count(0)
    expect(ana.at("#warnings")).not_to_contain_text("does not follow")


def test_an_entry_that_does_not_fit_the_chain_gets_a_warning(table, url, phone, monkeypatch):
    def forged(self, access, known):
        true = honest(self, access, known)
        return replace(true, lines=tuple(line.replace("this", "that") for line in true.lines))

    honest, watcher = PlayersPages.records, phone().open(url)
    monkeypatch.setattr(PlayersPages, "records", forged)
    table.given("note this")
    watcher.warns("Entry 3 does not follow")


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
    ana.take("Ana").roll("check dex")
    for _ in notices[:-1]:
        ana.tap("Dismiss")
    expect(ana.at("#notices")).to_be_empty()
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
