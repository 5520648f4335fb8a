"""The screen's server, spoken to as its page does, and as others might."""

import json
import socket
import subprocess
from pathlib import Path
from urllib.parse import urlsplit

import pytest

import rollbook
from rollbook.cli.commands import screen as command
from rollbook.infrastructure.application import board
from rollbook.infrastructure.web.shared import server
from support.made_up import stand_in_for, text_of, untranslated
from support.screen import fetch, screen_on
from support.table import PROGRAM, under_rules_version

PANELS = ("table", "who&who=1", "who&who=1,2", "add", "players", "end", "downloads", "report", "evenings")


@pytest.fixture
def screen(tmp_path):
    with screen_on(tmp_path / "book.db") as screen:
        yield screen


def files():
    return {path for path in Path().rglob("*") if path.parts[0] != "home" and not path.name.startswith("book.db")}


def test_a_stranger_gets_nothing_and_writes_nothing(table, screen):
    table.given("new night --system d20", "add Ana dex=1", "note zanzibar --secret")
    phone, order = screen.seat("Ana"), screen.order("note written")
    before, parts = table.run("receipt"), urlsplit(screen.url)
    root, players = f"http://{parts.netloc}/", urlsplit(screen.players_url)
    strangers = [
        (root, {}),
        (f"{root}/", {}),
        (f"{root}{phone.secret}/", {}),
        (root + players.path[1:], {}),
        (f"http://{players.netloc}{parts.path}", {}),
        (screen.url, {"Host": f"rebound.example:{parts.port}"}),
        (screen.url, {"Host": players.netloc}),
        (screen.url, {"Origin": f"http://{players.netloc}"}),
        (screen.url, {"Origin": "null"}),
    ]
    download = f"download?what=record&gm=true&session={order['session']}"
    assert "zanzibar" in fetch(screen.url + download)[1]
    for address, headers in strangers:
        for route, body in (("", None), ("board", None), (download, None), ("run", order), ("complete", "check A")):
            status, text, _ = fetch(address + route, body, **headers)
            assert status in (403, 404, 405), (address, headers, route)
            assert "zanzibar" not in text and "Ana" not in text and parts.path not in text
    assert table.run("receipt") == before


def test_the_screens_token_reaches_no_player_and_no_file(table, screen):
    table.given("new night --system d20", "add Ana")
    token, (_, _, headers) = urlsplit(screen.url).path.strip("/"), fetch(screen.url)
    assert (headers["Referrer-Policy"], headers["Cache-Control"]) == ("no-referrer", "no-store")
    campaign = screen.players_url
    assert token not in campaign
    for route in ("", "news?wait=0", "export.jsonl"):
        status, text, _ = fetch(campaign + route)
        assert (status, token in text) == (200, False)
    assert not [path for path in Path().rglob("*") if path.is_file() and token.encode() in path.read_bytes()]


def test_no_line_reads_or_writes_a_path(table, screen):
    table.given("new night --system zuria", "add Ana", "export --gm -o gm.jsonl", "backup safe.db")
    Path("party.csv").write_text("name\nzanzibar\n", "utf-8")
    Path("game.toml").write_text('title = "zanzibar"', "utf-8")
    Path("chat.txt").write_text(receipt := table.when("receipt", "receipt"), "utf-8")
    before = files()
    for line, advice in {
        "export -o out.html": "Downloads",
        "rollbook rollbook export": "Downloads",
        "stats --language -o out.csv": "Downloads",
        "stats —language -o —session=out.csv": "requires an argument",
        "backup out.db": "Downloads",
        "backup out.db --session --help": "no option --session",
        "restore safe.db": "Evenings",
        "import gm.jsonl": "Evenings",
        "state --from gm.jsonl": "Evenings",
        "amend 2 add Ana --from=gm.jsonl": "Evenings",
        "note --secret x --db out.db": "Evenings",
        'note --secret "x --db out.db"': None,
        "roll d6 --DB out.db": "Evenings",
        "new --game game.toml": "Evenings",
        "verify gm.jsonl": "End and audit",
        "verify --receipt chat.txt": "takes a receipt",
        "add --file party.csv": "Add characters",
        "amend 2 add --file party.csv": "Add characters",
        "whatif 2 add --file party.csv": "Add characters",
        "deck cards party.csv": "The table",
        "table loot party.csv": "The table",
        "play chat.txt": "shell",
        "demo --folder out": "shell",
        "serve": "Players",
    }.items():
        answer = screen.run(line)
        assert (answer["kind"], (advice or "") in answer["text"]) == ("refused" if advice else "done", True), answer
    assert (files(), table.when("sessions", "sessions.#"), table.when("state", "entry")) == (before, 1, 3)
    assert "each one given matches" in screen.run(f"verify --receipt {receipt}")["text"]


def test_files_come_by_upload_and_stay_off_the_disk(table, screen):
    game = b'title = "Mine"\n[check]\nroll = "2d6+@stat"\n[tables]\nloot = "loot.csv"\n'
    assert "also needs loot.csv" in screen.run("new --game=mine.toml", {"mine.toml": game})["text"]
    answer = screen.run("new own --game=mine.toml", {"mine.toml": game, "loot.csv": b"1-3,coins\n4-6,gem\n"})
    assert answer["kind"] == "done", answer
    screen.run("add --file=../party.csv", {"../party.csv": "name;wits\nBegoña;2\n".encode("cp1252")})
    assert 'data-line="check Begoña wits"' in screen.board("panel=who&who=1")
    assert 'data-line="roll on loot"' in screen.board()
    assert (files(), Path("../party.csv").exists()) == (set(), False)


def test_a_gms_record_can_be_uploaded_into_an_empty_book(screen, tmp_path):
    with rollbook.Book(tmp_path / "other.db") as other:
        other.run("new far --system athkri")
        players, gm = (other.run(line)["content"].encode() for line in ("export", "export --gm"))
    assert "players' export" in screen.run("import far.jsonl", {"far.jsonl": players})["text"]
    assert "junk.txt" in screen.run("import junk.txt", {"junk.txt": b"junk"})["text"]
    assert "imported 1 entry" in screen.run("import far.jsonl", {"far.jsonl": gm})["text"]
    assert "<h1>far</h1>" in screen.board()


def test_an_upload_opens_no_other_path(table, screen):
    table.given("new night --system dice", "export --gm -o gm.jsonl")
    before, record = files(), Path("gm.jsonl").read_bytes()
    for line in ("import gm.jsonl", "verify gm.jsonl", "verify own", "restore own", "backup own", "export -o own"):
        answer = screen.run(line, {"own": record})
        assert (answer["kind"], "no file by its name" in answer["text"]) == ("refused", True), line
    assert files() == before


def test_an_order_that_is_sent_again_is_recorded_once(table, screen):
    table.given("new --system dice")
    order = screen.order("roll d20")
    assert screen.send(order) == screen.send(order)
    assert table.when("state", "entry") == 2


def test_a_bare_undo_takes_back_nothing_unseen(table, screen):
    table.given("new --system d20", "add Ana dex=1")
    phone = screen.seat("Ana")
    receipt, early = table.when("note first", "receipt"), screen.order("undo")
    receipt = phone.play("check dex", receipt)["receipt"]
    assert "Entry 5 has only just arrived" in screen.send(early)["text"]
    question = screen.run("undo")
    assert (question["kind"], "from their phone" in question["text"]) == ("question", True)
    phone.play("check dex", receipt)
    assert screen.run("undo", agreed=question["last"])["kind"] == "refused"
    assert table.when("state", "entry") == 6


def test_what_cannot_be_undone_asks_first(table, screen):
    table.given("new --system d20", "add Ana", "add Troll --npc --secret", "roll d6 --secret")
    screen.seat("Ana")
    for line in ("reveal 4", "reveal Troll", "dispute 4", "cut Ana walrus", "unseat Ana", "end"):
        last, question = table.when("state", "entry"), screen.run(line)
        assert (question["kind"], table.when("state", "entry")) == ("question", last)
        assert screen.run(line, agreed=question["last"])["kind"] == "done"


def test_a_correction_says_which_later_results_change_before_it_changes_them(table, screen):
    table.given("new --system d20", "add Ana dex=1", "check Ana dex vs 10 = 8")
    assert "Later results that would change" in screen.run("whatif 2 add Ana dex=2")["text"]
    for line in ("amend 2 add Ana dex=2 # misread", "set Ana dex=0 --after 2 # cursed"):
        question = screen.run(line)
        assert "entry 3: total" in question["text"]
        assert screen.run(question["line"], agreed=question["last"])["kind"] == "done"
    assert table.when("explain 3", "total") == 8


def test_an_order_for_an_evening_that_is_no_longer_open_is_refused(table, screen):
    table.given("new first --system dice")
    stale = screen.order("note for the first")
    screen.run("new second --system dice")
    assert "another evening" in screen.send(stale)["text"]


def test_a_request_that_cannot_be_read_gets_one_line(table, screen):
    table.given("new --system dice")
    for route, body in (("run", b"\xff"), ("run", {"id": "12345678"}), ("board?who=x", None), ("board?entry=-1", None)):
        assert fetch(screen.url + route, body)[:2] == (400, "The screen cannot read that request.")
    assert "Add characters" in screen.board("panel=entry&entry=99&who=99&until=99")


def test_the_work_for_an_entry_does_not_grow_with_the_evening(table, screen, monkeypatch):
    table.given("new --system dice", "roll d6 --times 50")
    told, tell = [], board.Teller.tell
    monkeypatch.setattr(board.Teller, "tell", lambda teller, entry: told.append(entry) or tell(teller, entry))
    work = []
    for _ in range(2):
        told.clear()
        screen.run("roll d6")
        work.append(len(told))
        table.given(*["roll d6 --times 50"] * 4)
    assert work[0] == work[1]
    assert 'id="e1"' in screen.board("until=20")


def test_an_evening_of_the_first_release_is_offered_only_what_it_can_hold(tmp_path, screen):
    with under_rules_version(1, tmp_path / "book.db") as table:
        table.given("new --system zuria", "add Ana")
    shown = screen.board("panel=who&who=1")
    assert ("Ask a phone" in shown, "register:yes" in shown, "Right answers" in shown) == (False, False, True)


@pytest.mark.parametrize("system", ["zuria", "athkri", "simbran", "d20"])
def test_no_word_escapes_translation(table, screen, monkeypatch, system):
    stand_in_for("eu", monkeypatch)
    pages = [fetch(f"{screen.url}?lang=eu")[1]]
    lines = ["add Аня Боб сила=3 мана=1/2", "add Волк --npc --secret", "clock ночь 4", "tag Аня сон"]
    lines += ["initiative" if system == "zuria" else "initiative with d6", "check Аня сила +1 vs 3", "dispute 7"]
    table.given(f"new вечер --system {system} --lang eu --seed 1", *lines, "ask check party сила", "ask roll Аня d6")
    screen.seat("Аня")
    pages += [fetch(f"{screen.url}?panel={panel}")[1] for panel in (*PANELS, "entry&entry=7", "table&hidden=true")]
    asked = ["check Аня сила =", "end", "undo 5", "reveal Волк", "unseat Аня", "whatif 2 add Аня Боб сила=9", "export"]
    pages += [screen.run(line)["html"] for line in asked]
    table.given("end")
    pages.append(fetch(screen.url)[1])
    typed = [
        *lines,
        *asked,
        "rollbook screen --lan",
        "check",
        "vs",
        *table.when("state", "rules"),
        "F2",
        "ac",
        "longrest",
    ]
    rules = {word for rule in board.house_rules(table.ledger.game.rules).items() for word in (rule[0], *rule[1].words)}
    allowed = {
        "Rollbook",
        "hp",
        "luck",
        *table.ledger.game.rules.abilities,
        *(part for word in rules for part in word.split("-")),
    }
    allowed |= {"Twenty", "sided", *table.ledger.game.rules.fights.actions}
    assert untranslated("\n".join(map(text_of, pages)), typed, allowed) == set()


def test_the_screen_stays_on_loopback_with_lan(monkeypatch, shell):
    asked, served, opened = [], [], []

    def stand_in(lan, *more):
        asked.append(lan)
        return socket.create_server(("127.0.0.1", 0))

    def run(sites):
        served.extend(listener.getsockname() for _, listener in sites)
        for site, _ in sites:
            site.stop()

    monkeypatch.setattr(command, "listen", stand_in)
    monkeypatch.setattr("rollbook.infrastructure.web.shared.reach.own_addresses", lambda: ["laptop.example"])
    monkeypatch.setattr(server, "run", run)
    monkeypatch.setattr(command, "open_browser", opened.append)
    monkeypatch.setattr("rollbook.cli.shell._settle_in", lambda: None)
    reply = shell.json("screen", "--lan", "--port", "0")
    assert (asked, opened) == ([True], [reply["url"]])
    assert served[0] == ("127.0.0.1", urlsplit(reply["url"]).port)
    assert reply["players_url"].startswith(f"http://laptop.example:{served[1][1]}/")


def test_the_program_serves_an_empty_book_and_logs_nothing():
    arguments = [*PROGRAM, "--json", "screen", "--no-browser", "--port", "0"]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as program:
        try:
            url = json.loads(program.stdout.readline())["url"]
            assert "What shall we play?" in fetch(url)[1]
        finally:
            program.terminate()
        assert urlsplit(url).path.encode() not in b"".join(program.communicate())


def test_the_demo_says_how_to_open_its_evening_on_the_screen(shell):
    told = shell("demo", "--folder", "tour")[1].splitlines()
    _, _, book, _, session, _ = next(line for line in told if line.endswith("crypt screen")).split()
    with screen_on(book, session=session) as screen:
        assert "the lantern was lit" in screen.board()
