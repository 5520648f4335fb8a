"""`replay`."""

from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.value import replace
from rollbook.infrastructure.application import replaying
from rollbook.infrastructure.commands.workspace import Workspace
from rollbook.infrastructure.results import Replayed


def run_replay(workspace: Workspace, to: int | None, step: bool) -> Replayed:
    walk = None if workspace.options.json else workspace.walk
    if step and walk is None:
        raise Refusal(tr("replay --step needs a terminal. Without one: replay --to N"))
    sessions, access = workspace.app.sessions, workspace.access()
    replayed = replaying.replayed(sessions.codec, access.listing.name, sessions.stored(access), to)
    if not (step and walk):
        return replayed
    walk(replayed)
    return replace(replayed, steps=(), state=None)
