"""A generated game with a canary in everything that is kept from one side, and a search for those canaries."""

import re
import shutil
from dataclasses import dataclass
from pathlib import Path

from hotwash.adapters import api
from hotwash.adapters.storage.sqlite_store import open_log
from hotwash.adapters.testing.stored import file_of, new_log
from hotwash.domain import events as ev
from hotwash.replays.play import answering

GAME, EARLIER, EXPORT = "game.hotwash", "earlier.hotwash", "mail.jsonl"
PLANTED = {
    f"canary-{where}"
    for where in (
        "id", "name", "trait", "value", "marker", "mark", "note", "dispute", "ruling", "bookmark",
        "edit", "public", "undo", "branch", "reading", "change", "correction",
    )
}  # fmt: skip


@dataclass
class Planted:
    """The folder that holds the game, and what a test needs to know to ask about it."""

    folder: Path
    scenario: str
    side: str
    other: str
    hidden_ids: set[str]
    """The ids that the rules themselves gave to units which the side has never seen."""
    hidden_event: int
    hidden_edit: int
    public_edit: int
    roll: int
    order: int
    """The side's last choice, which `other_order` could replace."""
    other_order: str
    next_order: str
    unit: str
    reading: str
    end: int

    def found_in(self, text):
        ids = "|".join(map(re.escape, ["canary-id", *self.hidden_ids]))
        return set(re.findall(rf"canary-[a-z]+|(?<![\w-])(?:{ids})(?![\w-])", text.lower()))

    def revealed(self, log):
        """The canaries on units that the rules have since shown to the side. They are no longer secrets."""
        events = (event for name in log.journal.names for event in log.line(name).events)
        shown = [e for e in events if isinstance(e, ev.UnitRevealed) and _is_for(e, self.side)]
        return self.found_in(repr(shown))


def plant(folder, scenario, side, seed):
    line = _opening_turns(scenario, seed)
    sides = line.opening.rulebook.sides
    others = [name for name in sides if name != side]
    path = file_of(folder / GAME, _with_hidden_pieces(line, side, others[0]))
    shutil.copy(path, folder / EARLIER)
    name, reading = next(iter(line.opening.rulebook.readings.items()))
    readings = {name: next(value for value in reading.values if value != line.opening.readings[name])}
    with api.Game(path) as game:
        game.auto(sides=others)
        game.umpire(f"points {side} 1", why="A slip")
        game.undo("canary-undo")
        public_edit = game.status()["n"] + 1
        game.umpire(f"points {side} 2", why="canary-public")
        hidden_edit = game.status()["n"] + 1
        in_sight = {unit["id"] for unit in game.seen_by(side).show()["units"]}
        for unit in [unit["id"] for unit in game.show()["units"] if unit["id"] not in in_sight]:
            game.umpire(f"change {unit} name=canary-name canary-trait=canary-value", why="canary-edit")
        with open_log(path) as log:
            answering.change_readings(log, log.line(), readings, "canary-change")
        options = game.auto(sides=others)["options"]
        game.seen_by(side).do(options[0])
        next_order = game.auto(sides=others)["options"][0]
        events = game.log()
        order = max(e["n"] for e in events if e.get("by") == ev.PERSON)
        hidden = [e["n"] for e in events if e["seen_by"] and side not in e["seen_by"]]
        roll = max(e["n"] for e in events if e["type"] in ("dice_rolled", "card_drawn") and e["seen_by"] is None)
        game.branch("at-roll", at=roll - 1, why="canary-branch")
        game.branch("early", at=2, readings=readings, why="canary-reading")
        game.correct(order, options[1], name="corrected", why="canary-correction")
        _remark(game, hidden_edit, roll, others[0])
        game.export(folder / EXPORT)
    with open_log(path) as log:
        events = log.line().events
    ids = {event.unit for event in events if isinstance(event, ev.UnitPlaced)}
    ids -= {event.unit for event in events if isinstance(event, ev.WholeUnit) and _is_for(event, side)}
    ids -= set(re.findall(r"[\w-]+", events[0].model_dump_json().lower()))
    return Planted(
        folder, scenario, side, others[0], ids - PLANTED, hidden[0], hidden_edit, public_edit, roll, order,
        options[1], next_order, min(in_sight), f"{name}={readings[name]}", len(events),
    )  # fmt: skip


def _is_for(event, side):
    return event.seen_by is None or side in event.seen_by


def _opening_turns(scenario, seed):
    """One, or as many as it takes for every side to have a unit."""
    log = new_log(scenario, seed)
    while True:
        answering.auto(log, log.line(), answering.bot_seats(log.line(), "sensible"), turns=1)
        state = log.line().state()
        if state.over or all(map(state.units_of, state.vp)):
            return log.line()


def _with_hidden_pieces(line, side, other):
    """No edit can name a new hidden unit or marker, so these are written straight in. The audit then has a finding."""
    n = line.step_start(len(line))
    model = min(line.state(n).units_of(other), key=lambda unit: unit.is_seen_by(side))
    like = {"side": other, "kind": model.kind, "place": model.place, "strength": model.strength}
    return [
        *line.events[:n],
        ev.UnitPlaced(seen_by=(other,), unit="canary-id", name="canary-name", traits=dict(model.traits), **like),
        ev.MarkerChanged(seen_by=(other,), marker="canary-marker", value="canary-mark", place=model.place),
        ev.StepEnded(seen_by=(other,)),
    ]


def _remark(game, hidden, public, other):
    """Dispute 1 is for everyone. The rest are hidden by their event, or by their audience."""
    game.dispute(public, "Was that cocked?")
    for n, audience in ((hidden, []), (public, [other]), (public, ["umpire"])):
        game.note(n, "canary-note", audience=audience)
        game.ruling(game.dispute(n, "canary-dispute", audience=audience)["number"], "canary-ruling")
    game.bookmark(hidden, "canary-bookmark")
    game.note(hidden, "Something stirs", audience=["all"])
