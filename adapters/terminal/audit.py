"""Prints an audit's findings, each with what the log says and what the rules say."""

from collections.abc import Sequence

from hotwash.adapters.terminal.screen import heading, say
from hotwash.adapters.terminal.why import passages
from hotwash.projections.phrases import counted
from hotwash.replays.disputes.audit import Audit, AuditFinding
from hotwash.replays.disputes.cautions import dice_verdict, opening_sentence

_KINDS = {
    "illegal-order": "an illegal order",
    "wrong-consequence": "not what the rules give",
    "wrong-dice": "not the engine's dice",
    "impossible": "impossible",
    "rules-changed": "the rules changed during this step",
    None: "a hidden event is wrong",
}


def show_audit(found: Audit) -> None:
    faults = [finding for finding in found["findings"] if finding["kind"] != "reading"]
    if faults:
        say((f"{counted(len(faults), 'fault')} in {found['n']} events on {found['branch']}.", "bold red"))
        _findings(faults, "The rules")
        if (version := found["version"])["played"] != version["installed"]:
            say(f"\nThe game began under version {version['played']} of its rules, and this is {version['installed']}.")
    elif found["imported"]:
        say(f"All {found['n']} events on {found['branch']} hang together.")
    else:
        say(("Clean: ", "green"), f"all {found['n']} events on {found['branch']} follow the rules.")
    for sentence in dice_verdict(found):
        say(sentence)
    if found["opening_code"]:
        say((opening_sentence(found["opening_code"]), "dim"))
    if found["readings"] or found["changes"]:
        moments = [finding for finding in found["findings"] if finding["kind"] == "reading"]
        readings = " ".join(f"{name}={value}" for name, value in found["readings"].items())
        under = " and ".join(filter(None, [readings, "these rules" * bool(found["changes"])]))
        heading(f"Under {under}, {counted(len(moments), 'moment') if moments else 'nothing'} would have changed")
        for change in found["changes"]:
            say(f"  {change}")
        _findings(moments, "Instead")
    for title, listed in (
        ("Gaps between logs, and rolls that were undone", found["cautions"]),
        ("Umpire's edits and changes of reading or rules", found["edits"]),
        ("Dice typed in where the engine would have rolled", found["typed"]),
        ("Where this line left another", found["forks"]),
        ("Where the dice were changed for new ones", found["keys"]),
        ("Dice carried over by a correction", found["carried"]),
    ):
        if listed:
            heading(title)
            passages(listed)
    for undo in found["undone"]:
        heading(f"{'Dice' if undo['rolls'] else 'A reveal'} undone at event {undo['n']}, and kept on {undo['branch']}")
        say(f"{undo['author']}: {undo['reason'] or 'no reason shown'}")
        passages(sorted(undo["rolls"] + undo["reveals"], key=lambda told: told["n"]))


def _findings(findings: Sequence[AuditFinding], other: str) -> None:
    for finding in findings:
        about = [f"Event {finding['n']}", f"turn {finding['turn']}", finding["rule"] and f"rule {finding['rule']}"]
        what = finding["following"] or _KINDS.get(finding["kind"])
        say("\n", (", ".join(filter(None, about)), "bold"), f": {what}" if what else "")
        say(("  The log:".ljust(13), "dim"), finding["recorded"])
        say((f"  {other}:".ljust(13), "dim"), finding["expected"])
