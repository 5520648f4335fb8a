"""A phone keeps up with the table, and says truly whether it does."""

import re

import pytest
from playwright.sync_api import expect

import rollbook
from support.serving import Client, hosting, port_of

AS_SENT = """[...document.querySelectorAll("#story > li, #now, #cast, #waiting, #rest, #me, #summons, h1")]
.map((part) => {
  const copy = part.cloneNode(true);
  copy.querySelectorAll(".checked").forEach((tick) => tick.remove());
  return copy.className + copy.innerHTML.trim();
})"""


@pytest.fixture
def table(table):
    table.given("new night --system athkri --seed x", "add Ana Bruno sneak=7 luck=3")
    return table


def test_entries_recorded_one_at_a_time_leave_the_page_as_a_fresh_server_gives_it(table, phone):
    stretches = [
        ["check Ana sneak vs 14 = 2 5 9", "chip Ana", "dispute 4", "dispute 5", "ruling 4 failure", "ruling 5 stands"],
        [
            "amend 4 check Ana sneak vs 15 --rejudge",
            "ask check Ana sneak",
            "answer",
            "ask roll Ana d6",
            "note --secret x",
        ],
        [
            "check Bruno = joker 3 4",
            "check Ana vs 9 = 4 5 6",
            "joker Bruno fail",
            "roll Bruno d6 --times 12",
            "dispute 4",
        ],
        ["undo", "redo", "rename Bruno Bittor", "reveal 14", "add Carla --npc", "undo", "ruling 4 success"],
        ["remove Bittor", "set Ana sneak=9 --after 3 --rejudge", "title Dusk", "end --yes"],
    ]
    with hosting() as url:
        ana = phone().open(url).take("Ana")
        fresh = ana.tab()
        for lines in stretches:
            for line in lines:
                table.given(line)
                ana.catch_up(table)
            with hosting() as restarted:
                fresh.page.route(
                    f"{url}**",
                    lambda route: route.fulfill(
                        response=route.fetch(url=route.request.url.replace(url, restarted).replace("wait=8", "wait=0"))
                    ),
                )
                fresh.page.goto(url)
                expect(fresh.at("#me")).to_be_visible()
                while len(ana.page.evaluate(AS_SENT)) > (count := len(fresh.page.evaluate(AS_SENT))):
                    fresh.at("#older").click()
                    expect(fresh.at("#story > li")).not_to_have_count(count - 7)
                wanted = fresh.page.evaluate(AS_SENT)
                fresh.page.unroute_all(behavior="ignoreErrors")
                fresh.page.goto("about:blank")
            ana.page.wait_for_function(f"(wanted) => JSON.stringify({AS_SENT}) === JSON.stringify(wanted)", arg=wanted)
        ana.is_calm()


def test_a_rescued_check_and_a_lapsed_ruling_are_marked_as_they_happen(table, phone):
    with hosting() as url:
        watcher = phone().open(url)
        table.given("check Ana sneak vs 14 = 2 5 9")
        expect(watcher.at("#e3 .verdict.failure")).to_have_count(1)
        table.given("chip Ana")
        expect(watcher.at("#e3 s.overruled")).to_have_text("failure")
        table.given("ruling 3 failure")
        expect(watcher.at("#e4 .verdict.failure")).to_contain_text("by ruling")
        table.given("amend 3 check Ana sneak vs 15 --rejudge")
        expect(watcher.at("#e5")).to_have_class(re.compile("lapsed"))


def test_a_phone_follows_the_campaign_with_its_seat_and_can_save_the_last_evening(table, phone):
    with hosting() as url:
        ana, sleeper = phone().open(url).take("Ana"), phone().open(url).take("Bruno")
        sleeper.page.goto("about:blank")
        last = table.when("end", "receipt")
        expect(ana.at("#status")).to_have_text("this evening has ended")
        table.given("new dawn --after night", *["roll gm d6 --times 20"] * 2)
        expect(ana.at("h1")).to_have_text("dawn")
        for each in (ana, sleeper.open(url)):
            each.roll("check sneak")
            each.is_calm()
        sleeper.page.get_by_role("link", name="night").click()
        expect(sleeper.at("#status.ended")).to_be_visible()
        assert sleeper.save()["receipts"][-1] == last
    assert rollbook.verify("saved.jsonl")["ok"]


def test_a_silent_server_is_not_called_live_and_a_restart_raises_no_warning(table, phone):
    ana = phone()
    ana.page.clock.install()
    with hosting() as url:
        ana.open(url).take("Ana")
        unanswered = []
        ana.page.route("**/view?*", lambda route: unanswered.append(route))
        with ana.page.expect_request("**/view?*"):
            table.given("note the last that gets through")
        ana.page.clock.run_for(12_100)
        expect(ana.at("#status")).to_have_class("offline")
        ana.page.unroute_all()
    table.given("note while it was away")
    with hosting(port=port_of(url)):
        expect(ana.at("#e5")).to_contain_text("while it was away")
        expect(ana.at("#status")).to_have_text("live")
        ana.roll("roll d6")
        ana.is_calm()


def test_many_tabs_share_a_seat_and_one_that_falls_behind_accuses_nobody(table, phone):
    with hosting() as url:
        first = phone().open(url).take("Ana")
        tabs = [first.tab().open(url) for _ in range(7)]
        late, held = tabs[0], []
        late.page.route(
            "**/view?*",
            lambda route: held.append((route, route.fetch(url=route.request.url.replace("wait=8", "wait=0")))),
            times=1,
        )
        for tab in (tabs[-1], first, tabs[-2]):
            tab.roll("roll d6")
        for route, stale in held:
            route.fulfill(response=stale)
        for tab in (first, *tabs):
            expect(tab.at("#story .tick.own")).to_have_count(3)
            tab.is_calm()


def test_my_character_and_the_turn_fit_one_screen_and_the_others_take_a_line_each(table, phone):
    table.given(
        "add Carla Dani Eneko",
        "add Wolf1-9 --npc",
        "set Ana fight=4 lore=2 charm=5 wits=1 bow=d8",
        "check Ana = joker 4 9",
    )
    table.given("initiative Bruno=5 Ana=4 Carla=3 Dani=2 Eneko=1", "tag Ana blessed")
    with hosting() as url:
        ana = phone().open(url).take("Ana")
        table.given("next")
        expect(ana.at(".your-turn")).to_be_in_viewport(ratio=1)
        for part in ("#now .turn", "#me .joker", "#me .tokens", "#me .badge", "#newest"):
            expect(ana.at(part)).to_be_in_viewport(ratio=1)
        me = ana.at("#me").bounding_box()
        assert me["y"] + me["height"] <= ana.at("#dock").bounding_box()["y"]
        assert max(line.bounding_box()["height"] for line in ana.at("#cast > li").all()) < 50
        assert ana.at("#cast").evaluate("(list) => list.scrollHeight === list.clientHeight")
        ana.at("#proof").scroll_into_view_if_needed()
        table.given("ask check Ana sneak vs 12")
        expect(ana.at(".answer")).to_be_in_viewport(ratio=1)
        assert ana.page.title().startswith("Your roll!")


def test_a_reader_is_told_of_new_entries_and_can_search_jump_and_go_back(table, phone):
    table.given("roll Ana d6 = 2 # the Ñandú", *["roll Bruno d6 --times 20"] * 3, "amend 3 roll Ana d6+1 # the Ñandú")
    with hosting() as url:
        reader = phone().open(url)
        reader.at("#e45").evaluate("(entry) => entry.scrollIntoView()")
        place = reader.at("#e45").bounding_box()["y"]
        table.given("note one", "note two")
        expect(reader.at("#fresh")).to_have_text("New entries: 2")
        assert reader.at("#e45").bounding_box()["y"] == pytest.approx(place, abs=2)
        reader.at("#fresh").click()
        expect(reader.at("#e66")).to_be_in_viewport()
        reader.at("#e64 .ref").first.click()
        expect(reader.at("#results [data-entry='3'] .explanation")).to_contain_text("receipt")
        reader.at("#results .mark .ref").click()
        expect(reader.at("#e64 .explanation")).to_be_in_viewport()
        reader.at("#search").fill("nandu ana")
        expect(reader.at("#results > [data-entry='3']")).to_be_visible()
        expect(reader.at("#results > li", has_text="Bruno")).to_have_count(0)
        reader.at("#search").fill("")
        reader.at("#older").click()
        expect(reader.at("#e5")).to_contain_text("Bruno")
        table.given("rename Bruno Bittor")
        expect(reader.at("#e5")).to_contain_text("Bittor")
        reader.at("#search").fill("4")
        expect(reader.at("#results .explanation")).to_contain_text("receipt")
        expect(reader.at("#search")).to_be_in_viewport(ratio=1)
        reader.at("#search").fill("")
        expect(reader.at("#story")).to_be_visible()
        reader.page.evaluate("scrollTo(0, 0)")
        table.given("note three")
        expect(reader.at("#story > li")).to_have_count(60)


def test_the_one_saved_file_passes_even_if_an_entry_lands_while_it_is_made(table, phone):
    with hosting() as url:
        ana, bruno = phone().open(url).take("Ana"), Client(url, "Bruno")
        ana.roll("check sneak")

        def slowly(route):
            record = route.fetch()
            bruno.play("roll d6")
            ana.catch_up(table)
            route.fulfill(response=record)

        ana.page.route("**/export.jsonl?*", slowly)
        witness = ana.save()
    assert (len(witness["receipts"]), witness["unrecorded"], witness["warnings"]) == (5, [], [])
    assert rollbook.verify("saved.jsonl")["ok"]


def test_a_browser_that_stores_nothing_can_still_play(table, phone):
    with hosting() as url:
        ana = phone()
        ana.page.add_init_script("Object.defineProperty(window, 'localStorage', {get() { throw new Error('no'); }})")
        ana.open(url).take("Ana").roll("roll d6")
        expect(ana.at("#kept")).to_contain_text("will not store")
