"""`join`: a seat or a watcher, at a prompt or from a pipe."""

import sys
from contextlib import closing

from rollbook.cli.seat.piped import run_piped
from rollbook.cli.seat.visit import Visit
from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import Misuse
from rollbook.infrastructure.commands.workspace import Workspace
from rollbook.infrastructure.joining.address import read_address
from rollbook.infrastructure.joining.memory import users_memory
from rollbook.infrastructure.joining.transport import Http
from rollbook.infrastructure.present.json.results import Shown


def join(workspace: Workspace, address: str, who: str | None, its_pass: str | None, keep_going: bool) -> Shown:
    transport = Http(read_address(address))
    if workspace.options.export:
        raise Misuse(tr("join reads the table at its address. Leave out --from."))
    if who is not None and not who.strip():
        raise Misuse(tr("--as needs a character's name. Leave it out to watch."))
    with closing(users_memory()) as memory, closing(Visit(workspace, transport, memory, who)) as visit:
        visit.seat.its_pass = its_pass or ""
        if sys.stdin is not None and sys.stdin.isatty():
            from rollbook.cli.seat.prompt import Prompt

            Prompt(visit).run()
            return Shown(not visit.alarmed)
        return Shown(run_piped(visit, keep_going=keep_going) and not visit.alarmed)
