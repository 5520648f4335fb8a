"""`join` with its lines from a pipe. Standard output has one reply for each, and the rest goes to standard error."""

import sys

from rollbook.cli import scripts, terminal
from rollbook.cli.seat.showing import greeting, notice_lines, show_reply, verdict
from rollbook.cli.seat.visit import Visit
from rollbook.cli.showing import watched
from rollbook.domain.kernel.refusal import InternalError, Refusal
from rollbook.domain.syntax.line import is_blank
from rollbook.domain.syntax.usage import LEAVING
from rollbook.infrastructure.joining.notices import Alarm, Notice


def run_piped(visit: Visit, *, keep_going: bool) -> bool:
    """Whether every line was done."""
    alarms: list[str] = []

    def tell(notice: Notice) -> None:
        if isinstance(notice, Alarm):
            alarms.append(notice.text)
        for line in notice_lines(notice):
            terminal.complain(line)

    visit.begin(tell)
    for line in greeting(visit):
        terminal.complain(line)
    visit.follow()
    all_done, had_any = True, False
    for number, text in enumerate(scripts.standard_input() if sys.stdin else (), 1):
        if is_blank(text):
            continue
        if text.strip().lower() in LEAVING:
            break
        had_any, is_refused = True, False
        terminal.check_listening()
        with visit.lock:
            try:
                with watched():
                    result = visit.run(text)
                    show_reply(result, json=visit.json, alarms=alarms)
                alarms.clear()
                all_done &= result.ok
            except (Refusal, InternalError) as failure:
                terminal.show_failure(failure, visit.json, number)
                all_done, is_refused = False, True
            visit.after_reply()
        if is_refused and not keep_going:
            break
    with visit.lock:
        if not visit.trouble:
            visit.refresh()
        if not (had_any or visit.workspace.options.json):
            terminal.say([verdict(visit)])
    return all_done
