"""A hidden sheet's seal is no cover for choosing a card."""

from support.forging import audit, event, parsed, relink


def test_a_sealed_draw_is_checked_against_the_whole_deck_while_the_sheet_is_hidden(table):
    table.given("new --system dice --seed x", "add Ana", "add Klarg hp=9 --npc", "deck action poker")
    table.given("draw Ana", "draw Klarg", "initiative with cards", "end")
    lines = parsed(table.exported())
    assert audit(lines)["ok"]
    event(lines, 5, "entry.opened")["said"] = {"command": {"do": "screened", "word": "draw"}}
    lines[4]["events"] += [
        ["part.screened/1", {"sheets": [2]}],
        ["part.sealed/1", {"digest": "0" * 64, "secrecy": "hidden"}],
    ]
    assert audit(relink(lines))["ok"]
    picked = event(lines, 5, "cards.picked")
    picked.update(cards=["As"], left="1")
    report = audit(relink(lines))
    assert (report["first_bad_entry"], report["dice"]) == (5, "failed")
