"""Checks that logs are of one module, on one map, and of one game."""

from collections.abc import Iterator, Sequence

from hotwash.adapters.vassal.order import Outline
from hotwash.adapters.vassal.reading.logs import Log
from hotwash.adapters.vassal.reading.module import Module
from hotwash.adapters.vassal.sources import SetUp
from hotwash.domain.errors import Refused, listing, quoted


def check_module(logs: Sequence[Log], module: Module | None, given: Module | None = None, is_new: bool = False) -> None:
    """The oldest logs do not name their module, and are taken on trust."""
    named = [(log.name, log.module) for log in logs if log.module]
    named += [("The module given", given.name)] if given else []
    wanted = module.name if module else next((name for _, name in named), None)
    for file, name in named:
        if module and is_new and name != wanted:
            raise Refused(
                f"{file} is for {quoted(name)}, and the module is {quoted(module.name)}. "
                "Nothing was written. Give the module that it was played with."
            )
        if wanted and name != wanted:
            raise Refused(
                f"{file} is for {quoted(name)}, and this game is of {quoted(wanted)}. "
                "Nothing was written. Import it into a game of its own, with its own module."
            )


def check_boards(logs: Sequence[Log], setup: SetUp) -> None:
    for window in setup.module.windows:
        ours = setup.boards.get(window.id) or window.default_boards
        for log in logs:
            if (theirs := log.boards.get(window.id)) and set(theirs) != set(ours):
                raise Refused(
                    f"{log.name} lays out {quoted(window.name)} with {listing(board.name for board in theirs)}, and "
                    f"this game has {listing(board.name for board in ours)}, or has them another way round. "
                    "Nothing was written. Import it into a game of its own."
                )


def check_one_game(order: Sequence[Outline]) -> None:
    """A piece keeps its id for a whole game, and another game's pieces have others."""
    met: set[str] = set()
    for each in order:
        if met and each.starting and met.isdisjoint(each.starting):
            raise Refused(
                f"{each.log.name} has no piece in common with {order[0].log.name}, so they are of two games. "
                "Nothing was written. Import each into a game of its own."
            )
        met |= each.pieces


def other_versions(logs: Sequence[Log], module: Module | None) -> Iterator[str]:
    for version in dict.fromkeys(log.module_version for log in logs if log.module_version):
        if module and version != module.version:
            yield (
                f"Some of this was played with version {version} of the module, and the game has {module.version}. "
                "Pictures and place names may differ."
            )
