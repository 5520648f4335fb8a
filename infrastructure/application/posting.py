"""Posting what the players may see to a campaign's chat. Run as a program, it is the courier of `ROLLBOOK_DB`."""

import time
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress

from msgspec.structs import replace

from rollbook.domain.kernel.messages import speaking, tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.views.entries import EntryView, Teller
from rollbook.infrastructure.application import formats
from rollbook.infrastructure.application.access import Access
from rollbook.infrastructure.application.service import Rollbook
from rollbook.infrastructure.chats import discord
from rollbook.infrastructure.chats.courier import IDLE_SECONDS, Webhook
from rollbook.infrastructure.locales import catalogue_of
from rollbook.infrastructure.present.markdown.chat import chat_line
from rollbook.infrastructure.results import Posted

_LOOK_EVERY = 0.25
_RETRIES = (1, 2, 4, 8, 15, 30, 60)
"""The seconds between tries at a chat that fails. After them all, the courier waits to be woken again."""
_LONGEST_PAUSE = 10
"""That `post --story` sits out."""


def connect(app: Rollbook, access: Access, address: str, language: str) -> None:
    """Posting begins with the latest entry, or goes on where the last webhook stopped."""
    discord.check_address(address)
    evenings = app.sessions.campaign(access)
    posted = {each.listing.id: app.sessions.extent(each).entries for each in evenings}
    posted[access.listing.id] -= 1
    old = app.courier.webhook(evenings[0].listing.id)
    app.courier.keep(evenings[0].listing.id, Webhook(address, language, old.posted if old else posted))


def disconnect(app: Rollbook, access: Access) -> Posted:
    app.courier.keep(_campaign(app, access), None)
    return Posted("none")


def status(app: Rollbook, access: Access) -> Posted:
    """It also sets the posting going again."""
    webhook = app.courier.webhook(_campaign(app, access))
    if webhook is None or not webhook.address:
        return Posted("gone" if webhook else "none")
    if waiting := sum(len(numbers) for _, numbers in _waiting(app, access, webhook)):
        app.courier.wake()
    return Posted("on", waiting, webhook.problem)


def post_story(app: Rollbook, access: Access) -> Posted:
    campaign = _campaign(app, access)
    webhook = app.courier.webhook(campaign)
    if webhook is None or not webhook.address:
        raise Refusal(tr("This campaign posts to no chat. To give it a Discord webhook: post ADDRESS"))
    with app.sessions.reading(replace(access, actor="players")) as evening:
        story = b"".join(
            formats.render_story([evening], "markdown", for_gm=False, most=discord.LONGEST_MESSAGE)
        ).decode()
    pause, deadline = webhook.not_before - time.time(), time.time() + _LONGEST_PAUSE
    while time.time() + pause < deadline:
        time.sleep(max(0, pause))
        try:
            discord.send(webhook.address, story)
            return replace(status(app, access), story=True)
        except discord.Gone:
            app.courier.keep(campaign, replace(webhook, address=""))
            raise Refusal(tr("The story was not posted. {problem}", problem=tr("The webhook is gone."))) from None
        except discord.NotSent as failure:
            if not (pause := failure.wait):
                raise Refusal(tr("The story was not posted. {problem}", problem=failure)) from None
    raise Refusal(tr("The story was not posted. {problem}", problem=tr("The chat asks for a pause.")))


def _campaign(app: Rollbook, access: Access) -> str:
    return app.sessions.campaign(access)[0].listing.id


def _waiting(app: Rollbook, access: Access, webhook: Webhook) -> Iterator[tuple[Access, range]]:
    """A book that was put back from a backup can be shorter than what was posted."""
    for evening in app.sessions.campaign(access):
        last, posted = app.sessions.extent(evening).entries, webhook.posted.get(evening.listing.id, 0)
        if posted != last:
            yield replace(evening, actor="players"), range(min(posted + 1, last), last + 1)


def post_next(app: Rollbook, campaign: str) -> bool:
    """Try one message, if one is due. Gives whether any entry was waiting."""
    webhook = app.courier.webhook(campaign)
    first = next((each for each in app.listings() if each.id == campaign), None)
    if not (webhook and webhook.address and first and (due := next(_waiting(app, Access(first), webhook), None))):
        return False
    if time.time() < webhook.not_before:
        return True
    access, numbers = due
    with speaking(catalogue_of(app.language(access) or webhook.language)):
        with app.sessions.reading(access) as session:
            ledger = session.ledger
            views = [] if ledger.table.origin else _fitting(Teller(ledger), numbers)
        try:
            pause = _send(webhook.address, views) if views else 0
            posted = webhook.posted | {access.listing.id: views[-1].number if views else numbers[-1]}
            now = replace(webhook, posted=posted, not_before=time.time() + pause, problem="", failures=0)
        except discord.Gone:
            now = replace(webhook, address="")
        except discord.NotSent as failure:
            pause = failure.wait or _RETRIES[min(webhook.failures, len(_RETRIES) - 1)]
            failures = webhook.failures + (not failure.wait)
            now = replace(webhook, not_before=time.time() + pause, problem=str(failure), failures=failures)
    app.courier.keep(campaign, now, webhook)
    return True


def _fitting(teller: Teller, numbers: range) -> list[EntryView]:
    views, room = list[EntryView](), discord.LONGEST_MESSAGE + 1
    for number in numbers:
        view = teller.tell(teller.ledger.entry(number))
        if (room := room - discord.length(chat_line(view)) - 1) < 0:
            break
        views.append(view)
    return views


def _send(address: str, views: Sequence[EntryView]) -> float:
    """If the chat's own filter refuses the words, the receipts still go."""
    try:
        return discord.send(address, "\n".join(map(chat_line, views)))
    except discord.NotSent as failure:
        if not failure.is_rejected:
            raise
    return discord.send(address, "\n".join(chat_line(each, worded=False) for each in views))


def deliver(app: Rollbook) -> None:
    """Until nothing has waited for a while, or the chats have failed for some minutes."""
    busy = moved = time.monotonic()
    with app.courier.lock("courier").acquire(timeout=1):
        posted: object = None
        while time.monotonic() < min(busy + IDLE_SECONDS, moved + sum(_RETRIES)) and app.courier.campaigns():
            if sum(post_next(app, each) for each in app.courier.campaigns()):
                busy = time.monotonic()
            now = [webhook.posted for each in app.courier.campaigns() if (webhook := app.courier.webhook(each))]
            moved, posted = moved if now == posted else time.monotonic(), now
            time.sleep(_LOOK_EVERY)
    # An entry that came while the lock was still held has woken nobody.
    if time.monotonic() < moved + sum(_RETRIES):
        for each in app.listings():
            if each.id in app.courier.campaigns():
                status(app, Access(each))


if __name__ == "__main__":
    with closing(Rollbook()) as application, suppress(TimeoutError):  # Another courier has the lock.
        deliver(application)
