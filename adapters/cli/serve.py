"""The command `serve`."""

import webbrowser
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from hotwash.adapters.cli.options import As, Branch
from hotwash.adapters.storage import files
from hotwash.adapters.terminal.screen import console, say
from hotwash.domain.errors import Refused
from hotwash.replays.log.journal import MAIN

if TYPE_CHECKING:
    from hotwash.adapters.web.seats.sharing import Sharing


def serve(
    game: Annotated[
        Path,
        Argument(
            metavar="[GAME_OR_FOLDER]",
            help="A game, or a folder of them. The default is this folder.",
            show_default=False,
        ),
    ] = Path(),
    port: Annotated[
        int | None, Option(min=0, max=65535, metavar="N", help="The port. The default is 8765, or any that is free.")
    ] = None,
    browser: Annotated[bool, Option("--open/--no-open", help="Whether to open the page in your browser.")] = True,
    share: Annotated[bool, Option("--share", help="Open it to the network, with a link for each seat.")] = False,
    host: Annotated[
        str | None, Option(metavar="ADDRESS", help="With --share: the address to listen on. The default is all.")
    ] = None,
    url: Annotated[
        str | None, Option("--url", metavar="URL", help="With --share: what links begin with, behind a proxy.")
    ] = None,
    branch: Branch = MAIN,
    side: As = None,
) -> None:
    """Start, play and review games in the browser, until Ctrl-C."""
    from hotwash.adapters.reports.debrief import html_report, write_report
    from hotwash.adapters.web import app
    from hotwash.adapters.web.folder import Folder, open_session
    from hotwash.adapters.web.guard import LOOPBACK
    from hotwash.adapters.web.seats.addresses import EVERYWHERE, Address
    from hotwash.adapters.web.seats.sharing import Sharing
    from hotwash.adapters.web.session import Session

    if not share and (host or url):
        raise Refused(f"--{'host' if host else 'url'} is for a shared game. Add --share.")
    if share and side:
        raise Refused("--as does not go with --share, where each seat has its own view. Open your seat's link instead.")
    host = host or (EVERYWHERE if share else LOOPBACK)
    with ExitStack() as stack:
        served: Session | Folder
        if not files.exists(game) or not game.is_dir():
            served = stack.enter_context(closing(open_session(game, html_report, write_report, branch, side)))
            title = str(game)
        elif branch == MAIN:
            served, title = Folder(game, html_report, write_report, side), f"The folder {game.resolve()}"
        else:
            raise Refused(f"--branch is for one game, and {game.resolve()} is a folder. Name the game.")
        with app.listen(port, host) as listener, suppress(KeyboardInterrupt):
            address = Address.of(host, listener.getsockname()[1], url)
            sharing = Sharing(served, address) if share else None
            if sharing:
                _say_links(title, sharing, one_game=isinstance(served, Session))
            else:
                say(
                    f"{title} is at {address.url}", "" if served.writable else " (read-only)", ". Press Ctrl-C to stop."
                )
            console().file.flush()
            if browser:
                Thread(
                    target=webbrowser.open, args=[sharing.host_link if sharing else address.url], daemon=True
                ).start()
            app.server(served, listener, sharing).run([listener])


def _say_links(title: str, sharing: "Sharing", *, one_game: bool) -> None:
    links = [("host", sharing.host_link), *((seat.name, link) for seat, link in (sharing.links() if one_game else ()))]
    say(f"{title} is shared. Keep the host's link, and give each person only their own. Press Ctrl-C to stop.")
    width = max(len(name) for name, _ in links)
    for name, link in links:
        # A link that was folded to fit the terminal could not be copied.
        console().print(f"{name:<{width}}  {link}", soft_wrap=True, markup=False, highlight=False)
