"""`rollbook serve` on loopback, with a real browser for a phone."""

import json
import socket
import urllib.error
import urllib.request

import pytest
from playwright.sync_api import expect

import rollbook
from support.forging import event, parsed, relink, rewrite
from support.serving import serving

MARK = "zanzibar"
expect.set_options(timeout=20_000)
fetch = urllib.request.build_opener(urllib.request.ProxyHandler({})).open


@pytest.fixture
def table(table):
    table.given(f"new night --system simbran --seed {MARK}", "add Bruno climb=35", "note The cliff")
    return table


def port_of(url):
    return int(url.split(":")[2].split("/")[0])


def test_a_roll_arrives_live_and_a_tap_explains_it(table, page):
    with serving() as url:
        page.goto(url)
        expect(page.locator("#status")).to_have_text("live")
        table.given("check Bruno climb vs 50 = 40", "damage Bruno 7")
        expect(page.locator("#e4")).to_contain_text("success")
        expect(page.locator("#sheets")).to_contain_text("7")
        page.click("#e4 summary")
        expect(page.locator("#e4 .explanation")).to_contain_text("+35 climb, from entry 2")
        receipt = table.when("undo", "receipt")
        expect(page.locator("#e5 s")).to_be_visible()
        expect(page.locator("#latest")).to_have_text(receipt)
        for button, name in (("#save", "receipts.txt"), ("a.button", "record.jsonl")):
            with page.expect_download() as download:
                page.click(button)
            download.value.save_as(name)
    report = rollbook.verify("record.jsonl", receipts=["receipts.txt"])
    assert (report["ok"], len(report["receipts_given"])) == (True, 6)


def first_update(url, **headers):
    with fetch(urllib.request.Request(f"{url}events", headers=headers), timeout=20) as stream:
        return next(line for line in stream if line.startswith(b"data: "))[6:].decode()


def test_the_page_and_its_updates_are_served_without_a_browser(table):
    table.given("note Łukasz climbs")
    with serving() as url:
        assert "Łukasz climbs" in fetch(url).read().decode()
        assert json.loads(first_update(url))["records"]


def test_a_secret_stays_out_of_every_response_until_it_is_revealed(table, page):
    with serving() as url:
        page.goto(url)
        table.given(f"note --secret {MARK}", f"check Bruno climb hidden=-987654:{MARK} # {MARK}")
        expect(page.locator("#e5")).to_contain_text("hidden")
        bodies = [
            fetch(url + path).read().decode() for path in ("", "export.jsonl", "explain/1", "explain/4", "explain/5")
        ]
        everything = "".join([*bodies, first_update(url), page.content()])
        seeds = parsed(table.exported("--gm"))[0]["seeds"].values()
        assert not [each for each in (MARK, "987654", *seeds) if each in everything]
        table.given("reveal 4")
        expect(page.locator("#e4")).to_contain_text(MARK)


def test_it_is_read_only_on_loopback_and_refuses_a_wrong_token(table, page):
    with serving() as url:
        assert url.startswith("http://127.0.0.1:")
        wrong = f"{url[:-2]}_é/"
        assert [page.goto(wrong + path).status for path in ("", "events", "explain/1", "export.jsonl")] == [403] * 4
        with pytest.raises(urllib.error.HTTPError, match="405"):
            fetch(url, data=b"roll d6")
        resumed = json.loads(first_update(url, **{"Last-Event-ID": table.when("receipt 2", "receipt")}))
        assert (resumed["after"], len(resumed["records"])) == (2, 1)


def test_a_phone_resumes_after_a_drop_without_alarm(table, page):
    with serving() as url:
        page.goto(url)
        expect(page.locator("#status")).to_have_text("live")
    table.given("note while it was away")
    with serving(port_of(url)):
        expect(page.locator("#e4")).to_contain_text("while it was away")
        expect(page.locator("#kept")).to_contain_text("holds 4")
        expect(page.locator("#alarm")).to_be_hidden()


def rewritten(lines):
    event(lines, 2, "opened")["said"]["why"] = "added later"
    return relink(lines)


@pytest.mark.parametrize(("forge", "saying"), [(rewritten, "Entry 2 is not"), (lambda lines: lines[:2], "only 2")])
def test_a_phone_warns_of_a_rewritten_or_shorter_log_and_does_not_forget(table, page, forge, saying):
    with serving() as url:
        page.goto(url)
        expect(page.locator("#kept")).to_contain_text("holds 3")
        rewrite("book.db", forge(parsed(table.exported("--gm"))))
        expect(page.locator("#alarm")).to_contain_text(saying)
        page.reload()
        expect(page.locator("#alarm")).to_be_visible()


def test_a_missing_extra_and_a_busy_port_each_get_one_line(table, shell, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        assert "Choose another with --port" in shell("serve", "--port", busy.getsockname()[1])[2]
    monkeypatch.setattr("rollbook.cli.commands.serve.find_spec", lambda name: None)
    assert shell("serve") == (1, "", 'serve needs the web extra. In a clone of Rollbook: pip install ".[web]"\n')
