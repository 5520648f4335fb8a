"""Beside the screen, each campaign has a players' address of its own."""

import re
from urllib.parse import urlsplit

from playwright.sync_api import expect

from support.screen import screen_on
from support.screen_page import gm_at
from support.serving import Client, ask, hosting


def address_on(screen):
    return re.search('<a href="(http[^"]*)"', screen.board("panel=players"))[1]


def test_an_address_serves_one_campaign_and_seats_nobody_in_another():
    with screen_on("book.db") as screen:
        first = screen.players_url
        assert ask(first, "news").refusal == (503, "unavailable")
        for line in ("new one --system d20", "add Ana", "new two --system d20", "add Bo"):
            screen.run(line)
        second = address_on(screen)
        one, two = ask(first, "news"), ask(second, "news")
        assert (one["name"], one["play"], two["name"], two["play"]) == ("one", False, "two", True)
        assert ask(first, "news", session=two["session"]).refusal == (404, "not-found")
        assert Client(first).post("seat", who="Bo", id="12345678", session=two["session"]).refusal == (403, "read-only")
        screen.run("use one")
        assert (address_on(screen), ask(first, "news")["play"], ask(second, "news")["play"]) == (first, True, False)


def test_it_outlasts_the_screen_and_is_the_one_that_serve_gives(table):
    with screen_on("book.db") as screen:
        screen.run("new one --system d20")
    path = urlsplit(screen.players_url).path
    table.given("end", "new later --after one", "new other --system d20")
    with screen_on("book.db", session="later") as again, hosting(session="one") as url:
        assert urlsplit(again.players_url).path == urlsplit(url).path == path
        assert urlsplit(again.url).path != urlsplit(screen.url).path
    with screen_on("book.db", session="other") as other:
        assert ask(urlsplit(other.players_url)._replace(path=path).geturl(), "news").refusal == (403, "wrong-address")


def test_the_room_is_shown_the_open_campaigns_address(table, browser):
    table.given("new one --system d20")
    with gm_at(browser, "book.db") as gm:
        gm.open()
        gm.screen.run("new two --system d20")
        expect(gm.at("h1")).to_contain_text("two")
        gm.click("Players", "#top")
        gm.click("Show it to the room")
        expect(gm.at("#room code")).to_have_text(address_on(gm.screen))
        assert address_on(gm.screen) != gm.screen.players_url
        gm.screen.run("add Ana")
        expect(gm.at("#app")).to_have_attribute("data-last", "2")
        expect(gm.at("#room")).to_be_visible()
