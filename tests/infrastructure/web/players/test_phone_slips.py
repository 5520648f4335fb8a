"""A phone that comes late, is small or is tapped in a hurry, and what it may and may not vouch for."""

from playwright.sync_api import expect

from rollbook.domain.kernel.value import replace
from rollbook.infrastructure.application.page import PlayersPages
from support.forging import event, parsed
from support.serving import Client, ask, hosting
from support.verifier import canonical


def test_a_latecomer_ticks_only_the_rolls_whose_promise_it_saw_first(table, phone):
    table.given("new night --system dice", "add Ana Bruno")
    with hosting() as url:
        ana, bruno = Client(url, "Ana"), Client(url, "Bruno")
        table.given("roll d6 --times 30")
        before = ana.play("roll d20")["entry"]
        late = phone().open(url)
        for seat in (ana, bruno):
            expect(late.at(f"#e{seat.play('roll d20')['entry']} .tick")).to_be_attached()
        expect(late.at(f"#e{before}")).to_be_attached()
        expect(late.at(f"#e{before} .checked")).to_have_count(0)
        late.is_calm()


def test_a_face_that_is_typed_in_beside_the_joint_ones_gets_no_tick(table, phone, monkeypatch):
    def forged(self, access, known):
        true = honest(self, access, known)
        if true.after != 3 or not true.lines:
            return true
        (line,) = parsed("".join(true.lines))
        line["events"].append(["dice.rolled/1", {**event([line], 1, "dice.rolled"), "source": "entered"}])
        return replace(true, lines=(canonical(line) + "\n",))

    honest = PlayersPages.records
    table.given("new night --system dice", "add Ana")
    with hosting() as url:
        ana, watcher = Client(url, "Ana"), phone().open(url)
        monkeypatch.setattr(PlayersPages, "records", forged)
        ana.play("roll d20")
        watcher.catch_up(table)
        expect(watcher.at("#e4 .tick")).to_have_count(0)


def test_a_roll_that_is_changed_by_a_correction_to_another_entry_is_told_and_linked(table, phone):
    table.given("new night --system d20", "add Ana dex=3")
    with hosting() as url:
        ana = phone().open(url).take("Ana")
        ana.roll("check dex vs 10")
        table.given("set Ana dex=-30 --after 3 --rejudge")
        ana.at("#notices").get_by_role("link", name="Your entry 4 was judged again at entry 5.").click()
        expect(ana.at("#e4 .explanation")).to_be_visible()

        ana.roll("check dex vs 10")
        ana.page.evaluate("{ const now = Date.now(); Date.now = () => now; }")  # All in one millisecond.
        table.given(*(f"amend 5 set Ana dex={dex} --rejudge" for dex in range(8)), "ask roll Ana d6")
        expect(ana.at(".answer")).to_be_in_viewport(ratio=1)
        expect(ana.at(".notice:visible")).to_have_count(9)
        expect(ana.at(".notice").first).to_contain_text("2 of your entries were judged again at entry 14.")
        ana.is_calm()


def test_a_small_phone_in_a_hurry(table, phone):
    table.given("new night --system dice", "add Kid1-20")
    with hosting() as url:
        kid = phone(viewport={"width": 320, "height": 568}).open(url)
        kid.at("#dock").evaluate("dock => dock.style.display = 'none'")
        kid.page.mouse.dblclick(160, 520)
        expect(kid.at("#go")).to_be_visible()
        assert kid.page.evaluate("document.elementFromPoint(160, 520).id") == "go"
        assert ask(url, "view")["receipt"].startswith("2-"), "The second tap must not confirm the seat."
        kid.at("#go").click()
        expect(kid.at("#roller")).to_be_hidden()
        assert kid.page.evaluate("document.documentElement.scrollWidth") == 320

        kid.tap("d6", "#me")
        kid.at("[data-for=count] [data-step='1']").dblclick()
        expect(kid.at("#count")).to_have_value("3")
        kid.at("#real").click()
        expect(kid.at("#keys button")).to_have_count(6)
        kid.at("#keys").evaluate("keys => [5, 0, 2, 3].forEach((at) => keys.children[at].click())")
        expect(kid.at("#typed b")).to_have_text(["6", "1", "3"])
        kid.at("#close").click()

        kid.page.set_viewport_size({"width": 568, "height": 320})
        kid.at("#proof").scroll_into_view_if_needed()
        table.given("ask roll party d6")
        expect(kid.at(".answer")).to_be_in_viewport(ratio=1)
