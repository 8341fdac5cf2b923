"""The command `settings`, and the flags that it shares with `new`."""

from collections.abc import Iterable
from typing import Annotated

from typer import Option

from hotwash.adapters.cli.options import As, Author, Branch, GameFile, Json, Quiet
from hotwash.adapters.cli.play import bots_by_side, show_status, tell_play
from hotwash.adapters.storage.sqlite_store import open_log
from hotwash.adapters.terminal.screen import say, table
from hotwash.domain.events import GameStarted
from hotwash.replays.log.journal import GAME_MASTER, MAIN
from hotwash.replays.play import settings as table_settings
from hotwash.replays.play.settings import Settings

Dice = Annotated[
    list[str] | None,
    Option(
        "--dice",
        metavar="[SIDE=]MODE",
        help="Who rolls, for one side or for all: engine, typed, or all-typed (tie-breaks too). Repeatable.",
    ),
]
Bots = Annotated[
    list[str] | None,
    Option(
        "--bot", metavar="SIDE[=BOT]", help="Seat a bot, which stays: sensible, random, strong or none. Repeatable."
    ),
]
Answers = Annotated[
    list[str] | None,
    Option("--answer", metavar='"WHO KIND ANSWER"', help='A standing answer, as "chalk-2 react always". Repeatable.'),
]

_ROLLERS = {"engine": "the engine's", "typed": "typed in", "all-typed": "typed in, tie-breaks too"}


def dice_by_side(flags: Iterable[str] | None) -> tuple[str | None, dict[str, str]]:
    """The mode for every side, if one is given, and those for single sides."""
    modes = {side: mode for side, _, mode in (flag.rpartition("=") for flag in flags or ())}
    return modes.pop("", None), modes


def settings(
    game: GameFile,
    dice: Dice = None,
    bot: Bots = None,
    answer: Answers = None,
    drop: Annotated[
        list[str] | None, Option(metavar="ID", help="Drop a standing answer, or all of them. Repeatable.")
    ] = None,
    author: Author = GAME_MASTER,
    branch: Branch = MAIN,
    side: As = None,
    quiet: Quiet = False,
    json: Json = False,
) -> None:
    """See or change who rolls for each side, which sides bots play, and the standing answers."""
    with open_log(game) as log:
        line = log.line(branch)
        viewer, start = line.side(side), len(line)
        usual, modes = dice_by_side(dice)
        if changing := bool(dice or bot or answer or drop):
            table_settings.change(
                log,
                line,
                dice=table_settings.side_dice(line, usual, modes, viewer),
                bots=bots_by_side(bot),
                standing=answer or (),
                drop=drop or (),
                author=author,
                side=viewer,
            )
        now = table_settings.settings(log, line, viewer)
        if not json:
            _show(line.opening, now)
            tell_play(line, start, viewer)
        if json or (changing and not quiet):
            show_status(log, line, viewer, json=json, more={"settings": now})


def _show(opening: GameStarted, now: Settings) -> None:
    rows = []
    for name, side in opening.rulebook.sides.items():
        player = f"the {now['bots'][name]} bot" if name in now["bots"] else "the rules" if side.automatic else "people"
        rows.append((side.name, player, _ROLLERS[now["dice"][name]]))
    table(("Side", "Played by", "Dice"), rows)
    say()
    if now["standing"]:
        table(
            ("Standing answer", "To drop it"), ((given["text"], f"--drop {given['id']}") for given in now["standing"])
        )
    else:
        say(('No standing answers. Add one with --answer "WHO KIND ANSWER".', "dim"))
