"""Describing a fault in a rule set's own code, so that its author can find it."""

from pathlib import PurePath
from traceback import walk_tb

from hotwash.domain.errors import Impossible


def describe_fault(fault: Exception, package: str, *, secret: bool = False) -> str:
    """What went wrong, and the last line of the package that was running: `KeyError: 'x' (hill/fire.py, line 9)`.

    A fault's own message may name anything in the game, so among secrets only its type is given.
    """
    what = str(fault) if isinstance(fault, Impossible) else f"{type(fault).__name__}: {fault}"
    if secret:
        what = f"{type(fault).__name__}, whose message is withheld as it may name a secret"
    ours = [
        (frame, number)
        for frame, number in walk_tb(fault.__traceback__)
        if f"{frame.f_globals.get('__name__')}.".startswith(f"{package}.")
    ]
    if not ours:
        return what
    frame, number = ours[-1]
    folder = (frame.f_globals.get("__package__") or "").split(".")[package.count(".") :]
    file = PurePath(*folder, PurePath(frame.f_code.co_filename).name).as_posix()
    return f"{what} ({file}, line {number}, in {frame.f_code.co_name})"
