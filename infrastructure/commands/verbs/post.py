"""`post`."""

from collections.abc import Sequence

from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import Misuse, Refusal
from rollbook.infrastructure.application import posting
from rollbook.infrastructure.commands.workspace import Workspace
from rollbook.infrastructure.results import Posted


def run_post(workspace: Workspace, address: Sequence[str], story: bool, stop: bool) -> Posted:
    """No refusal repeats the address."""
    workspace.check_writable()
    app, access = workspace.app, workspace.access()
    if stop and (address or story):
        raise Misuse(tr("--stop goes by itself."))
    if doubt := workspace.doubt:
        raise Refusal(doubt)
    if stop:
        return posting.disconnect(app, access)
    if address:
        posting.connect(app, access, " ".join(address), workspace.voice.code)
    return posting.post_story(app, access) if story else posting.status(app, access)
