"""What a check or an import found, in plain words for the page."""

import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import NotRequired, TypedDict

from hotwash.adapters.storage.integrity import Verification
from hotwash.projections.phrases import capital, counted, side_name
from hotwash.replays.disputes.audit import audit
from hotwash.replays.disputes.cautions import dice_verdict, failure, faults, opening_sentence
from hotwash.replays.disputes.plain_cautions import plain_arrival, plain_cautions
from hotwash.replays.exchange.importing import Imported
from hotwash.replays.log.gamelog import GameLog
from hotwash.replays.log.journal import MAIN
from hotwash.replays.log.lines import Line

_FOR_A_TERMINAL = re.compile(r"`hotwash |\s--[a-z]")
_OF_AN_EVENT = re.compile(r"Event \d+: ")
_OUTCOMES = {
    "new": "{what} has come in whole.",
    "continuation": "{what} goes on from where your copy stopped.",
    "fork": "{what} went another way in their copy. Yours is unchanged, and theirs is kept as the branch {kept_as}.",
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


def imported(found: Imported, verdict: str, log: GameLog, side: str | None) -> Result:
    """What came in and what to know of it. The account of each check, and of the dice, is folded away."""
    if not found["changed"]:
        return result("The game already has all of that. Nothing was changed.")
    told = result(verdict) | {"folded": []}
    for line in found["lines"]:
        is_main = line["name"] == MAIN
        if line["outcome"] in _OUTCOMES:
            what = "the game" if is_main else f"the branch {line['name']}"
            told["details"].append(capital(_OUTCOMES[line["outcome"]].format(what=what, kept_as=line["kept_as"])))
        if is_main and line["orders"]:
            given = (
                f"{counted(n, 'order')} for {side_name(log.line().opening, who)}" for who, n in line["orders"].items()
            )
            told["details"].append(f"It brings {' and '.join(given)}.")
        lead = [text for text in line["cautions"] if not _OF_AN_EVENT.match(text) or "fails the audit" in text]
        if (is_main or line["outcome"] == "continuation") and len(lead) < len(line["cautions"]):
            lead += plain_arrival(log, log.line(line["kept_as"]), line["shared"], side)
        where = "" if line["kept_as"] == MAIN else f"On the branch {line['kept_as']}: "
        told["cautions"] += [where + text for text in dict.fromkeys(lead)]
        told["folded"] += [where + text for text in (*line["checks"], *line["cautions"]) if text not in lead]
    if found["notes"]:
        told["details"].append(f"New notes, disputes and rulings: {found['notes']}.")
    return told
