"""A book's webhooks, and the process that posts to them, so that no line of play waits for a chat.

They are noted outside the book, where no export or backup reaches.
"""

import os
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from rollbook.domain.kernel.value import Value
from rollbook.infrastructure.files.settings import keep_note, note_for

if TYPE_CHECKING:
    from filelock import BaseFileLock

IDLE_SECONDS = 10
"""How long the process stays after its last work. It is not looked for again within half of that."""


class Webhook(Value):
    address: str
    """Empty once Discord has said that it is gone."""
    language: str
    posted: dict[str, int]
    """The last entry of each evening that needs no posting."""
    not_before: float = 0
    problem: str = ""
    failures: int = 0


class Courier:
    def __init__(self, label: str, location: str) -> None:
        self._folder, self._location = note_for(label, "chats"), location
        self._woken = -float("inf")

    def campaigns(self) -> list[str]:
        """Those with a webhook, each by the id of its first evening."""
        return [each.stem for each in self._folder.glob("*.json")]

    def webhook(self, campaign: str) -> Webhook | None:
        with suppress(OSError, msgspec.DecodeError):
            return msgspec.json.decode(self._note(campaign).read_bytes(), type=Webhook)
        return None

    def keep(self, campaign: str, webhook: Webhook | None, was: Webhook | None = None) -> None:
        """With `was`, only if that is still its webhook, since the GM may have stopped it meanwhile."""
        with self.lock("notes"):
            if was and self.webhook(campaign) != was:
                return
            if webhook:
                keep_note(self._note(campaign), msgspec.json.encode(webhook).decode())
            else:
                self._note(campaign).unlink(missing_ok=True)

    def lock(self, name: str) -> "BaseFileLock":
        from filelock import FileLock

        self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        return FileLock(self._folder / f"{name}.lock")

    def wake(self) -> None:
        """Nothing that goes wrong here may cost an entry."""
        if time.monotonic() - self._woken < IDLE_SECONDS / 2 or not self._folder.exists():
            return
        with suppress(OSError):  # A lock that is held raises one too.
            if any(webhook.address for each in self.campaigns() if (webhook := self.webhook(each))):
                self.lock("courier").acquire(timeout=0).lock.release()
                self._woken = time.monotonic()
                self._start()

    def _start(self) -> None:
        import subprocess
        import threading

        process = subprocess.Popen(
            [sys.executable, "-P", "-m", "rollbook.infrastructure.application.posting"],
            env=os.environ | {"ROLLBOOK_DB": self._location},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
            creationflags=getattr(subprocess, "DETACHED_PROCESS", 0),
        )
        threading.Thread(target=process.wait, daemon=True).start()

    def _note(self, campaign: str) -> Path:
        return self._folder / f"{campaign}.json"
