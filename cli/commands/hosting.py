"""The commands that keep running: `play` and `serve`."""

import gc
import sys
from importlib.util import find_spec

from rollbook.cli import scripts, terminal
from rollbook.cli.desk import Desk
from rollbook.cli.reply import Reply
from rollbook.domain.refusal import Refusal
from rollbook.infrastructure.files.reading import path_of, read_text


def take_over(desk: Desk, verb: str) -> None:
    if desk.busy:
        raise Refusal(f"{verb} is for the shell. Run it in another terminal: rollbook {verb}")
    desk.busy = True
    gc.freeze()
    gc.enable()


def play(desk: Desk, file: str | None, keep_going: bool) -> Reply:
    take_over(desk, "play")
    if file is None and sys.stdin is not None and sys.stdin.isatty():
        from rollbook.cli.console.console import Console

        Console(desk).run()
        return Reply.shown()
    desk.confirm = None
    if file is None or file == "-":
        lines = scripts.standard_input()
    else:
        lines, desk.folder = iter(scripts.lines_of(read_text(file))), path_of(file).parent
    return Reply.shown(ok=scripts.run_script(desk, lines, keep_going=keep_going))


def serve(desk: Desk, lan: bool, port: int | None, new_token: bool) -> Reply:
    take_over(desk, "serve")
    if not all(find_spec(module) for module in ("starlette", "uvicorn", "segno")):
        raise Refusal('serve needs the web extra. In a clone of Rollbook: pip install ".[web]"')
    from rollbook.infrastructure.files import settings
    from rollbook.infrastructure.web import server
    from rollbook.infrastructure.web.feed import Feed

    listing = desk.listing()
    desk.options = desk.options._replace(players=False)
    feed = Feed(desk.shelf().evening(listing), listing.name)
    token = settings.page_token(listing.id, renew=new_token)
    listener = server.listen(lan, port)
    url = f"http://{server.own_address(lan)}:{listener.getsockname()[1]}/{token}/"
    reach = "Anyone on this network with the address can read it." if lan else "For phones, add --lan."
    lines = [f"The players' page for {listing.name}: {url}", f"{reach} Ctrl-C stops it."]
    terminal.show(Reply(lambda: {"url": url, "session": listing.name}, lambda: lines), desk.options.json)
    if not desk.options.json:
        terminal.show_qr(url)
    server.run(feed, token, listener)
    return Reply.shown()
