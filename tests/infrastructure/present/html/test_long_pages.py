"""A long page is small enough to send, reads with scripts off, and still carries its record."""

import base64
import random
import re
import zlib
from pathlib import Path

import pytest
from playwright.sync_api import expect

import rollbook
from rollbook.infrastructure.logformat.deflated import deflated, inflated
from rollbook.infrastructure.present.html import page as exported_page
from support.table import Table, under_rules_version

BYTES_AN_ENTRY = 5_000_000 // (40 * 300)
SCRIPT_AND_STYLE = re.compile("<(script|style)>.*?</\\1>", re.DOTALL)


@pytest.fixture(scope="module", autouse=True)
def long_at_a_hundred():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(exported_page, "MOST_UNPACKED", 100)
        yield


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """An evening of 300 entries, as both pages and as its record."""
    folder, pick = tmp_path_factory.mktemp("long"), random.Random(1)
    with Table(folder / "book.db") as table, table.app.book.database.transaction():
        table.given("new keep --system athkri --seed x", "add Ana Bo Cy luck=3 skill=5", "scene The gate")
        table.given(
            "note Iñaki’s <b>lamp</b>", "check Ana skill vs 10 = 2 6 9", "amend 5 check Ana skill +1 vs 10 --rejudge"
        )
        for _ in range(294):
            table.run(f"check {pick.choice(['Ana', 'Bo', 'Cy'])} skill {pick.randint(-2, 2):+} vs 10")
        for name, options in (("keep.html", "html"), ("gm.html", "html --gm"), ("gm.jsonl", "jsonl --gm")):
            (folder / name).write_bytes(table.exported("--format", options).encode())
        (folder / "receipt").write_text(table.when("receipt", "receipt"), "utf-8")
    return folder


def with_block(folder, name, change):
    """The players' page, with other packed bytes in one of its blocks."""
    text = (folder / "keep.html").read_text("utf-8")
    block = re.search(f'zlib" id="{name}">\n(.*?)\n</script>', text, re.DOTALL)[1]
    packed = change(zlib.decompress(base64.b64decode(block)))
    Path("changed.html").write_text(text.replace(block, base64.encodebytes(packed).decode().strip()), "utf-8")
    return "changed.html"


def test_an_entry_takes_no_more_than_its_share_of_five_megabytes(folder):
    page = SCRIPT_AND_STYLE.sub("", (folder / "keep.html").read_text("utf-8"))
    growing = page[page.index('<section class="evening"') :]
    assert len(growing.encode()) / 300 < BYTES_AN_ENTRY * 0.9


def test_a_change_to_a_large_sheet_does_not_store_it_again(table):
    table.given("new --system dice", *[f"clock c{at} 6" for at in range(40)], "add Ana Bo", "initiative Ana=2 Bo=1")
    before = len(table.exported("--format html"))
    table.given(*[line for at in range(20) for line in (f"clock c{at} +1", "next")])
    assert (len(table.exported("--format html")) - before) / 40 < 1600


def test_it_is_verified_read_and_imported(folder, table):
    assert 'type="application/zlib" id="record"' in (folder / "keep.html").read_text("utf-8")
    report = rollbook.verify(folder / "keep.html", receipts=[(folder / "receipt").read_text("utf-8")])
    assert (report["ok"], report["page"], report["receipts"], report["entries"]) == (True, "ok", "ok", 300)
    Path("gm.html").write_text((folder / "gm.html").read_text("utf-8"), "utf-16", newline="\r\n")
    assert table.when("state --from gm.html", "characters.#") == 3
    table.given("import gm.html")
    assert table.exported("--format jsonl --gm --session keep").encode() == (folder / "gm.jsonl").read_bytes()


def test_the_gms_copy_is_known_though_its_seeds_are_packed(folder, table):
    for name in ("gm.html", "keep.html"):
        Path(name).write_bytes((folder / name).read_bytes())
    table.given("new --system dice")
    table.refuses(f'export --from "{folder}/gm.html" --campaign -o gm.html', "other readers")
    table.given(f'export --from "{folder}/gm.html" --campaign -o keep.html')


def test_a_released_session_is_packed_like_any_other():
    with under_rules_version(1, "old.db") as table, table.app.book.database.transaction():
        table.given("new --system dice", *["roll d6"] * 100)
        page = table.exported("--format html")
        table.given("export -o old.html")
        assert table.when("verify old.html", "ok")
    assert 'application/zlib" id="guide"' in page
    assert 'application/zlib" id="record"' in page


@pytest.mark.parametrize(
    ("change", "verdict"),
    [
        (lambda data: zlib.compress(data, 1), "ok"),
        (lambda data: zlib.compress(data.replace(b"verdict failure", b"verdict success", 1)), "failed"),
        (lambda data: zlib.compress(data) + b"more", "failed"),
    ],
)
def test_the_working_is_judged_by_what_it_unpacks_to(folder, change, verdict):
    assert rollbook.verify(with_block(folder, "guide", change))["page"] == verdict


def test_an_altered_or_cut_record_fails_where_it_goes_wrong(folder):
    altered = with_block(folder, "record", lambda data: zlib.compress(data.replace(b"lamp", b"torch")))
    assert rollbook.verify(altered)["first_bad_entry"] == 4
    report = rollbook.verify(with_block(folder, "record", lambda data: zlib.compress(data)[:9000]))
    assert (report["ok"], report["first_bad_entry"] > 10) == (False, True)
    assert "cut off" in str(report)


@pytest.mark.parametrize(
    ("packed", "problem"),
    [(zlib.compress(b"0" * 20_000_000), "100 times its size"), (b"no zlib", "is damaged")],
    ids=["bomb", "noise"],
)
def test_a_bomb_or_noise_is_refused(folder, packed, problem):
    with pytest.raises(rollbook.Refusal, match=problem):
        rollbook.verify(with_block(folder, "record", lambda _: packed))


def test_an_honest_record_is_never_packed_into_a_bomb():
    dull = b"a" * 3_000_000
    assert b"".join(inflated(deflated(dull).encode().split())) == dull


def test_with_scripts_off_each_entry_is_a_line(browser, folder):
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto((folder / "keep.html").as_uri())
        assert page.locator(".story > li").count() == 300
        assert page.inner_text("#e4") == "note: Iñaki’s <b>lamp</b>"
        assert page.inner_text("#e5") == "Ana skill: 2 [6] 9 +5 +1 = 12 vs 10, success [amended at 6]"
        assert page.locator("#sheets").is_visible()


def test_with_scripts_it_works_as_a_short_page_does(page, folder):
    page.goto((folder / "keep.html").as_uri() + "#e290")
    expect(page.locator("#e290 .explanation")).to_be_in_viewport()
    expect(page.locator("#e100 .card")).to_have_count(0)
    page.locator("#e100").evaluate("entry => { entry.scrollIntoView(); scrollBy(0, 8 - innerHeight / 4); }")
    expect(page.locator("#e100 .card").first).to_be_in_viewport()
    page.fill("#search", "inaki's")
    expect(page.locator(".entry:visible .note")).to_have_text(["Iñaki’s <b>lamp</b>"])
    page.click("#menu")
    page.click("#proof > summary")
    page.fill("#receipt", (folder / "receipt").read_text("utf-8"))
    page.press("#receipt", "Enter")
    expect(page.locator("#checked")).to_contain_text("It matches")
