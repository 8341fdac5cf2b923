"""What a check or an import found, in plain words for the page."""

import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import NotRequired, TypedDict

from hotwash.adapters.storage.integrity import Verification
from hotwash.projections.phrases import counted
from hotwash.replays.disputes.audit import audit
from hotwash.replays.disputes.cautions import dice_verdict, failure, faults, opening_sentence
from hotwash.replays.disputes.plain_cautions import plain_cautions
from hotwash.replays.exchange.importing import Imported
from hotwash.replays.log.gamelog import GameLog
from hotwash.replays.log.lines import Line

_FOR_A_TERMINAL = re.compile(r"`hotwash |\s--[a-z]")
_OUTCOMES = {
    "new": "The line {name} is new.",
    "continuation": "The line {name} goes on from event {shared}.",
    "fork": "The two copies of {name} part after event {shared}. Yours is unchanged, and theirs is kept as {kept_as}.",
}


class Result(TypedDict):
    """A verdict, then what was checked, then what the reader should know."""

    ok: bool
    verdict: str
    details: list[str]
    cautions: list[str]
    folded: NotRequired[list[str]]
    """The detail behind the cautions, for whoever asks for it."""
    receipt: NotRequired[str]
    game: NotRequired[str]
    """The file of the game that was made or changed."""
    scenario: NotRequired[str]
    """The file of the scenario that was added."""
    choices: NotRequired[list[str]]
    """Nothing is done yet. These are the games that the file could go into, with "" for a new one."""


def result(verdict: str, details: Iterable[str] = (), notable: Iterable[str] = (), *, ok: bool = True) -> Result:
    return {"ok": ok, "verdict": verdict, "details": list(details), "cautions": list(notable)}


def in_page_words(message: str, folder: Path) -> str:
    """A message without the folder's path, or the sentences that send the reader to a command or a flag."""
    sentences = re.split(r"(?<=[.?]) ", message.replace(f"{folder}{os.sep}", ""))
    return " ".join([sentences[0], *(later for later in sentences[1:] if not _FOR_A_TERMINAL.search(later))])


def damage(found: Verification, path: Path) -> list[str]:
    return [in_page_words(finding["text"], path.parent) for finding in found["findings"]]


def verified(found: Verification, path: Path, *, held: bool) -> Result:
    """`held` says that an earlier receipt was checked too."""
    if found["receipt"] is None:
        return result("This file is damaged.", notable=damage(found, path), ok=False)
    sound = f"{counted(found['events'], 'event')} in {counted(found['branches'], 'line')} match their hashes."
    if not found["ok"]:
        told = result("That receipt does not hold.", [sound], damage(found, path), ok=False)
    else:
        told = result("The file is sound, and that receipt still holds." if held else "The file is sound.", [sound])
    return told | {"receipt": found["receipt"]}


def audited(log: GameLog, line: Line, side: str | None) -> Result:
    found = audit(log, line, side=side)
    wrong, extent = faults(found, 0), f"{counted(found['n'], 'event')} on the line {found['branch']}"
    verdict = f"{counted(len(wrong), 'fault')} in the {extent}." if wrong else f"All {extent} follow the rules."
    details = [*dice_verdict(found), *([opening_sentence(found["opening_code"])] if found["opening_code"] else [])]
    if wrong and (version := found["version"])["played"] != version["installed"]:
        details.append(f"It began under version {version['played']} of its rules, and this is {version['installed']}.")
    # `cautions` would name only the first fault.
    legal = found | {"findings": [finding for finding in found["findings"] if finding not in wrong]}
    lead, detail = plain_cautions(log, line, legal, side)
    notable = [*(f"Event {fault['n']} is wrong. {failure(fault)}" for fault in wrong), *lead]
    return result(verdict, details, notable, ok=not wrong) | {"folded": detail}


def imported(found: Imported, verdict: str) -> Result:
    if not found["changed"]:
        return result("The game already has all of that. Nothing was changed.")
    details: list[str] = []
    for line in found["lines"]:
        details += (
            [_OUTCOMES[line["outcome"]].format_map(line), *line["checks"]] if line["outcome"] in _OUTCOMES else []
        )
    if found["notes"]:
        details.append(f"New notes, disputes and rulings: {found['notes']}.")
    several = sum(bool(line["cautions"]) for line in found["lines"][1:])
    notable = [f"{line['kept_as']}: " * bool(several) + text for line in found["lines"] for text in line["cautions"]]
    return result(verdict, details, notable)
