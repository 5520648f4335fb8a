"""Posting to a stand-in for Discord."""

import re
import stat
import subprocess
import sys
from pathlib import Path

import pytest

import rollbook
from rollbook.cli.console.history import DiscreetHistory
from rollbook.infrastructure.application import posting
from rollbook.infrastructure.chats import discord
from rollbook.infrastructure.chats.courier import Courier
from support.discord import TOKEN, stand_in, until
from support.table import PROGRAM


@pytest.fixture
def chat():
    with stand_in() as chat:
        yield chat


@pytest.fixture
def deliver(table, chat, monkeypatch):
    """The courier's work, in this process."""
    monkeypatch.setattr(Courier, "wake", lambda self: None)
    monkeypatch.setattr(posting, "_RETRIES", (0,))
    table.given("new night --system d20", "add Ana hp=9", f"post {chat.address}")

    def deliver():
        (campaign,) = table.app.courier.campaigns()
        until(lambda: not posting.post_next(table.app, campaign))
        return [line for message in chat.messages for line in message.split("\n")]

    return deliver


def numbers(lines):
    return [int(line[1:].partition("-")[0]) for line in lines]


def test_entries_go_as_discord_asks_with_receipts_that_verify(table, chat, deliver):
    receipt = table.when("roll Ana d20 = 7", "receipt")
    assert deliver()[1:] == [f"`{receipt}` Ana d20: 7 = 7"]
    ((_, path, headers, body),) = chat.requests
    assert (path.endswith("?wait=true"), body["allowed_mentions"]) == (True, {"parse": []})
    assert re.fullmatch(r"DiscordBot \(.+, .+\)", headers["User-Agent"])
    Path("chat.txt").write_text(chat.messages[0], "utf-8")
    assert [each["verdict"] for each in table.when("verify --receipt chat.txt", "receipts_given")] == ["matches"] * 2


def test_nothing_secret_is_posted_and_no_text_pings_or_formats(table, chat, deliver):
    table.given("add Orc hp=7713 ac=6619 --npc", "add Mole --npc --secret", "note walrus --secret", "damage Orc 2")
    table.given("roll Ana d20 vs Orc ac", "roll d977 --secret # otter", "undo", "note @everyone <@1> **x** ||y|| `z`")
    lines = deliver()
    table.run("post --story")
    assert [
        word for word in ("7713", "6619", "771", "Mole", "walrus", "d977", "otter") if word in str(chat.messages)
    ] == []
    assert lines[-1].endswith(r"note: \@everyone \<\@1\> \*\*x\*\* \|\|y\|\| \`z\`")


def test_no_message_is_too_long(table, chat, deliver):
    table.given(*["note " + "🎲*" * 3000] * 3, *["note " + "word " * 40] * 30)
    assert numbers(deliver()) == list(range(2, 36))
    assert table.when("post --story", "story") is True
    assert max(map(discord.length, chat.messages)) <= 2000


def test_it_obeys_a_pause_and_resumes_after_failures_into_the_next_evening(table, chat, deliver):
    chat.replies += [(429, {"retry_after": 0.3}), (500, {}), (None, None)]
    table.given("note one", "end", "new next --after night", "note two")
    assert numbers(deliver()) == [2, 3, 4, 1, 2]
    assert chat.requests[1][0] - chat.requests[0][0] >= 0.3
    assert table.when("post", "chat", "waiting", "problem") == ("on", 0, None)


def test_a_chat_that_has_disappeared_is_reported_and_a_new_one_resumes(table, chat, deliver):
    with stand_in() as gone:
        table.given(f"post {gone.address}", "note one")
    posting.post_next(table.app, *table.app.courier.campaigns())
    assert table.when("post", "waiting", "problem") == (2, "The chat cannot be reached.")
    table.refuses("post --story", "cannot be reached")
    table.run(f"post {chat.address}")
    assert numbers(deliver()) == [2, 3]


def test_it_stops_for_good_on_404(table, chat, deliver):
    chat.replies.append((404, {"code": 10015}))
    deliver()
    table.run("note later")
    assert (deliver(), len(chat.requests), table.when("post", "chat")) == ([], 1, "gone")
    table.refuses("post --story", "no chat")


def test_words_that_the_chat_refuses_leave_their_receipts(table, chat, deliver):
    chat.replies.append((400, {"code": 200000}))
    assert deliver() == [f"`{table.when('receipt', 'receipt')}`"]


def test_another_campaign_is_not_posted(table, deliver):
    table.given("new other --system dice", "note elsewhere")
    assert (numbers(deliver()), table.when("post", "chat")) == ([2], "none")


def test_the_address_is_kept_out_of_the_book_the_replies_and_the_history(table, chat, deliver):
    deliver()
    table.run("backup safe.db")
    (history := DiscreetHistory(Path("history"))).keep(f"post {chat.address}")
    with pytest.raises(rollbook.Refusal) as refusal:
        table.run(f"post https://example.invalid/api/webhooks/1/{TOKEN}")
    shown = [
        str(refusal.value),
        table.text("post"),
        str(table.run("post")),
        table.exported("--gm"),
        *history.get_strings(),
    ]
    assert TOKEN not in str(shown)
    (note,) = [path for path in Path().rglob("*") if path.is_file() and TOKEN.encode() in path.read_bytes()]
    assert sys.platform == "win32" or stat.S_IMODE(note.stat().st_mode) == 0o600
    assert (table.when("post --stop", "chat"), note.exists()) == ("none", False)


@pytest.mark.parametrize(
    ("address", "is_taken"),
    [
        ("https://discord.com/api/webhooks/12/aB-c_d", True),
        ("https://canary.discordapp.com/api/v10/webhooks/12/abc?thread_id=3", True),
        ("http://discord.com/api/webhooks/12/abc", False),
        ("https://discord.com.example.invalid/api/webhooks/12/abc", False),
        ("http://127.0.0.1:1@example.invalid/", False),
    ],
)
def test_only_discord_or_this_machine_is_an_address(address, is_taken):
    try:
        discord.check_address(address)
    except rollbook.Refusal:
        assert not is_taken
    else:
        assert is_taken


def test_a_shell_line_does_not_wait_for_a_slow_chat(table, chat):
    table.run("new night --system dice")
    chat.is_open.clear()
    for words in (["post", chat.address], ["note", "one"], ["note", "two"]):
        subprocess.run([*PROGRAM, *words], check=True, capture_output=True)
    until(lambda: chat.requests)
    assert chat.messages == []
    chat.is_open.set()
    until(lambda: "two" in str(chat.messages))
    table.run("post --stop")
    assert numbers("\n".join(chat.messages).split("\n")) == [1, 2, 3]
