"""The routes that give the record itself."""

from collections import Counter
from contextlib import AbstractContextManager, nullcontext

from starlette.requests import Request
from starlette.responses import Response

from rollbook.infrastructure.web.players import asking
from rollbook.infrastructure.web.players.asking import Query
from rollbook.infrastructure.web.players.campaign import Campaign
from rollbook.infrastructure.web.players.evening import Evening, Head
from rollbook.infrastructure.web.players.limits import Allowance, Limits, counted
from rollbook.infrastructure.web.players.rejections import too_often
from rollbook.infrastructure.web.shared.requests import as_json

MOST_RECORDS = 1000
_FEW_RECORDS = 100


class News:
    def __init__(self, campaign: Campaign, limits: Limits) -> None:
        self._campaign, self._limits = campaign, limits
        self._waiting: Counter[str] = Counter()
        self._reads = Allowance(limits.address)

    async def news(self, request: Request, query: Query) -> Response:
        evening = await self.awaited(request, query, query.after)
        head = evening.head
        return as_json(self.fields(request, query, evening, head, head.place_of(query.after)))

    async def export(self, request: Request, query: Query) -> Response:
        with self.costly(request, "export"):
            head = (await self.awaited(request, query)).head
            return Response("".join(head.lines[: head.count]), media_type="application/x-ndjson")

    def costly(self, request: Request, kind: str) -> AbstractContextManager[None]:
        return self._reads.spent_by(f"{kind} {asking.sender(request)}")

    async def awaited(self, request: Request, query: Query, *known: str) -> Evening:
        """The evening asked for, once it has news for one who knows these receipts or the wait is over."""
        campaign, seconds, sender = self._campaign, query.wait, asking.sender(request)
        if seconds and self._waiting[sender] >= self._limits.waiting:
            raise too_often(1)
        with counted(self._waiting, sender):
            evening = await campaign.evening(query.session)
            # A receipt is never said to be missing on the strength of an earlier look.
            if not (seconds and known and all(map(evening.head.place_of, known))):
                await campaign.look(evening)
            if seconds and set(known) == {evening.head.receipt} and not campaign.after(evening):
                await campaign.wait(evening, known[0], seconds)
            return evening

    def fields(self, request: Request, query: Query, evening: Evening, head: Head, after: int) -> dict[str, object]:
        end = min(head.count, after + MOST_RECORDS)
        with self.costly(request, "records") if end - after > _FEW_RECORDS else nullcontext():
            records = head.lines[after:end]
        return {
            "session": evening.id,
            "name": evening.name,
            "campaign": self._campaign.id,
            "next": self._campaign.after(evening),
            "left_behind": {each.id: each.name for each in self._campaign.left_behind},
            "ended": head.ended,
            "play": self._campaign.play,
            "lang": query.lang or self._campaign.language(evening),
            "after": after,
            "records": records,
            "more": end < head.count,
        }
