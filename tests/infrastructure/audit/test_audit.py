"""The table of cheats in docs/audit.md, row by row, and what else can be done to a record."""

import copy
import json
import random
import sys
from pathlib import Path

import pytest

import rollbook
from rollbook.infrastructure.logformat.chat import read_receipt, receipts_in
from support import verifier
from support.forging import audit, event, parsed, relink, rewrite, saved, tamper, verdicts
from support.table import Table

GENERATED, ENTERED, LAST = 4, 5, 8


@pytest.fixture
def table(table):
    table.given(
        "new night --system athkri --seed walrus",
        "add Ana luck=2 stealth=7",
        "cut Ana otter",
        "check Ana stealth vs 12",
        "check Ana +1 vs 12 = 2 5 9",
        "roll Ana d20",
        "note The end is near",
        "end",
    )
    return table


@pytest.fixture(params=["export", "book"])
def check(request, table):
    """Audits forged entries, as a file or written back into the book."""

    def in_the_book(lines, *receipts):
        rewrite("book.db", lines)
        with rollbook.open_book("book.db") as book:
            return book.verify(receipts=receipts)

    return audit if request.param == "export" else in_the_book


@pytest.fixture
def lines(table):
    return parsed(table.exported("--gm"))


def receipt(table, entry=""):
    return table.when(f"receipt {entry}", "receipt")


def change_a_card(lines):
    drawn = event(lines, GENERATED, "cards.drawn")
    old = drawn["cards"][0]
    new = next(card for card in (old[:-1] + suit for suit in "shdc") if card not in drawn["cards"])
    lines[GENERATED - 1] = json.loads(json.dumps(lines[GENERATED - 1]).replace(f'"{old}"', f'"{new}"'))


def change_an_outcome(lines):
    event(lines, ENTERED, "check.resolved")["outcome"] = "success"


def change_a_modifier(lines):
    event(lines, ENTERED, "entry.opened")["said"]["command"]["side"]["modifiers"][0]["value"] = 2
    side = event(lines, ENTERED, "check.resolved")["side"]
    side["terms"][1]["value"], side["total"] = 2, 7


def change_an_entered_face(lines):
    lines[ENTERED - 1] = json.loads(json.dumps(lines[ENTERED - 1]).replace('"9"', '"8"'))


def drop(lines):
    del lines[GENERATED - 1]


def swap(lines):
    lines[GENERATED - 1], lines[GENERATED] = lines[GENERATED], lines[GENERATED - 1]


def repeat(lines):
    lines.insert(GENERATED, copy.deepcopy(lines[GENERATED - 1]))


def test_an_honest_record_passes_and_says_what_it_could_not_check(table, check, lines):
    report = check(lines, receipt(table), table.when("receipt 1", "hash"))
    assert verdicts(report) == ("ok", "ok", "ok", "ok", None)
    assert any("Entered faces" in line for line in report["unchecked"])


@pytest.mark.parametrize(
    ("cheat", "entry"),
    [(change_a_card, 4), (change_an_outcome, 5), (change_a_modifier, 5), (drop, 4), (swap, 4), (repeat, 5)],
)
def test_any_change_breaks_the_chain_at_its_entry(check, lines, cheat, entry):
    cheat(lines)
    report = check(lines)
    assert (report["ok"], report["chain"], report["first_bad_entry"]) == (False, "failed", entry)


def test_a_changed_generated_face_with_a_forged_chain_is_caught_by_replay(check, lines):
    change_a_card(lines)
    assert verdicts(check(relink(lines))) == ("ok", "none", "ok", "failed", GENERATED)


def test_a_changed_outcome_with_a_forged_chain_is_caught_by_replay(check, lines):
    change_an_outcome(lines)
    assert verdicts(check(relink(lines))) == ("ok", "none", "failed", "ok", ENTERED)


@pytest.mark.parametrize(("cheat", "entry"), [(drop, 4), (swap, 4), (repeat, 5)])
def test_a_moved_roll_with_a_forged_chain_is_caught_by_replay(check, lines, cheat, entry):
    cheat(lines)
    report = check(relink(lines))
    assert (report["chain"], report["rules"], report["first_bad_entry"]) == ("ok", "failed", entry)


@pytest.mark.parametrize("cheat", [change_a_modifier, change_an_entered_face])
def test_a_changed_modifier_or_entered_face_is_caught_only_by_a_receipt_from_then_or_later(table, check, lines, cheat):
    before, then, later = (receipt(table, entry) for entry in (ENTERED - 1, ENTERED, LAST))
    cheat(lines)
    assert check(relink(lines), before)["ok"]
    assert verdicts(check(lines, then)) == ("ok", "failed", "ok", "ok", ENTERED)
    assert check(lines, before, later)["receipts"] == "failed"


def test_dropping_the_last_entries_is_caught_only_by_a_later_receipt(table, check, lines):
    kept = receipt(table)
    assert check(lines[:5])["ok"]
    assert "past the end" in check(lines[:5], kept)["findings"][0]["problem"]


def test_showing_players_different_histories_is_caught_by_each_others_receipts(table):
    Path("both.jsonl").write_text(table.exported("--gm"), "utf-8")
    with Table("other.db") as other:
        other.given("import both.jsonl", "note one story")
        table.given("note another story")
        assert table.verify(receipts=[receipt(other)])["receipts"] == "failed"
        assert other.verify(receipts=[receipt(table)])["receipts"] == "failed"


def test_a_seed_tried_until_it_suits_is_undone_by_a_cut(table):
    def first_roll(seed, *cut):
        return table.given(f"new --system dice --seed {seed}", "add Ana", *cut, "roll d1000")["total"]

    seed = next(seed for seed in range(200) if first_roll(seed) > 900)
    assert first_roll(seed, "cut Ana walrus") != first_roll(seed)


def test_swapping_the_seed_after_the_commitment_is_caught(table):
    lines = parsed(table.exported())
    event(lines, LAST, "seed.revealed")["value"] = "00" * 32
    assert audit(relink(lines))["dice"] == "failed"


def test_undoing_and_rolling_again_is_visible(table):
    table.given("new --system dice", "add Ana", "roll Ana d20 = 1", "undo", "roll d6", "roll Ana d20 = 20")
    (undone,) = table.when("verify --players", "undone")
    assert (undone["entry"], undone["replaced_by"]["entry"]) == (3, 6)
    assert "rolled again at 6: Ana d20: 20" in table.text("verify")


def test_looking_ahead_and_typing_false_faces_are_not_detectable_and_the_audit_says_so(table):
    table.given("new --system dice", "backup peek.db")
    with Table("peek.db") as peek:
        foreseen = peek.when("roll 5d100", "faces")
    assert table.when("roll 5d100", "faces") == foreseen
    report = table.given("roll d20 = 20", "end", "verify")
    assert report["ok"]
    assert [any(words in line for line in report["unchecked"]) for words in ("looked ahead", "GM's word")] == [True] * 2


def seal(line, public):
    contents = verifier.canonical(line["events"])
    line["secrets"] = [{"salt": "0" * 32, "contents": contents}]
    digest = verifier.digest("rollbook seal", "0" * 32, contents).hex()
    line["events"] = [*public, ["part.sealed/1", {"digest": digest, "secrecy": "secret"}]]


def test_sealing_an_open_roll_to_hide_it_is_caught(table, lines):
    held = receipt(table, GENERATED)
    said = {"command": {"do": "secret", "generated": True}, "secret": True}
    seal(lines[GENERATED - 1], [["entry.opened/1", {"at": event(lines, GENERATED, "opened")["at"], "said": said}]])
    assert verdicts(audit(relink(lines)))[2::2] == ("failed", GENERATED)
    del lines[GENERATED - 1]["secrets"], lines[0]["seeds"]
    report = audit(lines[:-1])
    assert (report["first_bad_entry"], "counter" in report["findings"][0]["problem"]) == (6, True)
    assert audit(lines, held)["receipts"] == "failed"


def test_a_seal_on_an_open_entry_fails_even_unopened(table):
    lines = parsed(table.exported())
    lines[6]["events"].append(["part.sealed/1", {"digest": "0" * 64, "secrecy": "hidden"}])
    assert verdicts(audit(relink(lines)))[2::2] == ("failed", 7)


def problems(lines):
    return [(each["entry"], each["problem"].partition(": ")[2]) for each in audit(relink(lines))["findings"]]


@pytest.mark.parametrize("sheets", [[1], [1, 2]], ids=["in place of a hidden one", "beside a hidden one"])
def test_a_seal_for_a_sheet_that_is_not_hidden_is_caught(table, sheets):
    table.given("new --system dice", "add Ana", "add Ogre str=4 --npc", "roll Ogre d20+@str")
    lines = parsed(table.exported())
    event(lines, 4, "part.screened")["sheets"] = sheets
    assert (4, "it is sealed for a sheet that is not hidden") in problems(lines)


def test_a_public_form_that_says_other_than_its_seal_is_caught(table):
    table.given("new --system dice", "roll d20 --secret = 20")
    lines = parsed(table.exported("--gm"))
    event(lines, 2, "entry.opened")["said"]["command"] = {"do": "secret"}
    assert problems(lines) == [(2, "its public form does not match what its seal holds")]


def test_a_time_must_give_its_offset(lines):
    event(lines, ENTERED, "entry.opened")["at"] = "2026-12-25T21:07:00.12345"
    assert problems(lines) == [(ENTERED, "its time is not a time, so nothing from here on can be replayed")]


def test_an_evening_that_is_rewritten_no_longer_fits_the_next(table, lines):
    table.given("new later --after night")
    change_an_entered_face(lines)
    saved([*relink(lines), *parsed(table.exported("--gm"))])
    report = rollbook.verify("forged.jsonl")
    assert "does not link to the end of night" in str(report)
    assert not report["ok"]


def test_a_secret_changed_before_it_is_revealed_is_caught(table):
    table.given("note --secret the butler", "reveal 9")
    lines = parsed(table.exported())
    opened = event(lines, 10, "seal.opened")
    opened["contents"] = opened["contents"].replace("butler", "cook")
    assert verdicts(audit(relink(lines)))[2::2] == ("failed", 10)


def test_a_receipt_from_another_session_fails(table):
    other = table.given("new --system dice")["receipt"]
    table.given("use night")
    assert verdicts(table.verify(receipts=[other]))[:2] == ("ok", "failed")


def test_an_audit_never_ends_on_a_bare_verdict(table):
    assert "Not checked" in table.text("verify")
    assert "but for what is not checked" in table.text("verify").splitlines()[-1]


@pytest.mark.parametrize("typed", ["42-GEJ5-0MMQ-GCHR-RQME", "42 gej5 ommq gchr rqme", " 42–gej50mmqgchrrqme "])
def test_a_receipt_is_read_in_any_case_with_dashes_or_spaces(typed):
    assert (read_receipt(typed).entry, read_receipt(typed).code) == (42, "GEJ50MMQGCHRRQME")


def test_receipts_are_picked_out_of_chat_and_a_mangled_one_is_not_skipped(table):
    good, wrapped = receipt(table, 3), receipt(table, 5).replace("-", "\\-\n", 2)
    chat = f"[2026-12-25 21:07] Ana: {good.lower()}!\nI got 17 with 1d20 plus 2d10 at 8 WHAT TIME DOES THAT\n{wrapped}"
    assert [each.entry for each in receipts_in(f"{chat} 21:07 {receipt(table, 6)}")] == [3, 5, 6]
    Path("chat.txt").write_text(chat, "utf-16")
    assert table.when("verify --receipt chat.txt", "receipts", "receipts_given.#") == ("ok", 2)
    Path("chat.txt").write_text(f"{chat} {receipt(table)[:-1]}")
    assert table.when("verify --receipt chat.txt", "receipts") == "failed"


def test_something_that_holds_no_receipt_is_refused(table):
    Path("chat.txt").write_text("good game")
    table.refuses("verify --receipt chat.txt", "holds no receipt")
    table.refuses("verify --receipt 42-NOPE", "neither a receipt nor a file")


def test_a_stored_name_is_never_imported(table, check, lines):
    lines[6]["events"][1][0] = "os:system"
    assert "does not know" in check(relink(lines))["findings"][0]["problem"]


def test_a_change_in_place_is_caught_by_replay_too(table, shell):
    tamper("book.db", "UPDATE rollbook_events SET state = replace(state, '\"total\":6', '\"total\":16')")
    status, output, _ = shell("replay")
    assert (status, "first at entry 5" in output) == (1, True)


def leaves(value):
    for key, each in value.items() if isinstance(value, dict) else enumerate(value):
        yield from leaves(each) if isinstance(each, dict | list) else [(value, key)]


def test_no_forgery_crashes_the_audit_or_gets_past_a_receipt(table):
    table.given("new --system zuria --seed forged", "add Ana", "add Wolf --npc")
    table.given("initiative", "attack Ana vs Wolf", "cut Ana x")
    table.given(
        "check Wolf --secret", "amend 3 add Wolf skill=1 --npc --rejudge", "dispute 5", "ruling 5 success", "undo"
    )
    table.given("reveal 7", "end")
    honest, kept, pick = table.exported(), receipt(table), random.Random(1)
    for _ in range(250):
        lines = parsed(honest)
        holder, key = pick.choice(list(leaves([data for line in lines for _, data in line["events"]])))
        holder[key] = pick.choice([each for each in (0, 2, 9, -1, "x", "joker", None, []) if each != holder[key]])
        assert audit(relink(lines), kept)["receipts"] == "failed"


@pytest.mark.parametrize("system", ["athkri", "zuria", "simbran"])
def test_a_verifier_written_from_the_manual_agrees(table, system):
    table.given(
        f"new --system {system}", "add Iñaki Bo skill=1", "roll Bo 3d6!+dF", 'cut Bo "Ça va"', "roll d20 --secret"
    )
    own = {"athkri": "damage Bo 3d6", "zuria": "initiative", "simbran": "check Bo skill hidden=3"}[system]
    table.given("check inaki skill", own, "amend 3 roll Bo 3d6!+dF+1", 'note "\\ \t ☃ 𝄞', "end", "reveal all")
    table.export("night.jsonl")
    assert verifier.verify("night.jsonl", [receipt(table, 4), receipt(table)]) >= 7
    lines = parsed(table.exported())
    event(lines, 3, "dice.rolled")["faces"][0] = event(lines, 3, "dice.rolled")["faces"][0] % 6 + 1
    with pytest.raises(SystemExit, match="entry 3: broken chain"):
        verifier.verify(saved(lines))
    with pytest.raises(SystemExit, match="entry 3: wrong faces"):
        verifier.verify(saved(relink(lines)))


def test_that_verifier_is_short_and_needs_only_the_standard_library():
    for module in Path(verifier.__file__).parent.glob("*.py"):
        lines = module.read_text("utf-8").splitlines()
        assert len(lines) < 200
        imported = {line.split()[1] for line in lines if line.startswith(("import ", "from "))}
        assert {name for name in imported if not name.startswith(".")} <= sys.stdlib_module_names
