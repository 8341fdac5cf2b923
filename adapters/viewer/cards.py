"""Converts questions, explanations and notes to the JSON that the page draws."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from hotwash.domain.engine.questions import Choice, Question, Roll
from hotwash.domain.events import GameStarted
from hotwash.domain.state import State
from hotwash.projections.odds import chances, odds, percent
from hotwash.projections.phrases import capital, name_of
from hotwash.projections.why import working
from hotwash.replays.disputes import notes as remarks
from hotwash.replays.disputes.remedies import remedy_text
from hotwash.replays.log.gamelog import GameLog
from hotwash.replays.log.lines import Line
from hotwash.replays.play.status import asking

MOST_ROWS = 20
MOST_FOLLOWED = 20


def question(asked: Question | None, state: State, side: str | None) -> dict[str, Any] | None:
    """The open question as a side may see it, or None if the game is over."""
    if asked is None:
        return None
    view = state.view(side) if side else state
    described = asking(asked, view, side)
    if described["side"] is None:
        return no_question(described["prompt"])
    return no_question(described["prompt"]) | {
        "asks": described["asks"],
        "side": described["side"],
        "unit": described["unit"],
        "options": [
            {"word": word, "name": _option_name(view, word), "hint": described["hints"].get(word, "")}
            for word in described["options"]
        ],
        "places": _other_places(asked, state),
        "form": described["form"] or "",
        "dice": described["dice"] | {"target": asked.target} if isinstance(asked, Roll) else None,
        "odds": _odds(state.opening, asked),
        "rule": rule(state.opening, asked.rule),
    }


def no_question(reason: str) -> dict[str, Any]:
    """A placeholder for a question that this page cannot answer."""
    nothing = dict.fromkeys(("side", "unit", "dice", "rule"))
    return nothing | {"asks": "hidden", "prompt": reason, "options": [], "places": [], "form": "", "odds": []}


def rule(opening: GameStarted, name: str | None) -> dict[str, Any] | None:
    """A rule's title, origin and text, or None if the rulebook has no such rule."""
    written = opening.rulebook.rules.get(name or "")
    return written.model_dump(include={"title", "origin", "text"}) if written else None


def _option_name(state: State, word: str) -> str:
    name = name_of(state, word)
    return capital(name.replace("-", " ")) if name == word and word not in state.opening.map.places else capital(name)


def _other_places(asked: Question, state: State) -> list[str]:
    """The places that a question takes without listing them, such as every square within reach."""
    if not isinstance(asked, Choice) or asked.form is None or asked.topic != "place":
        return []
    return [place for place in state.opening.map.places if place not in asked.options and asked.form.accepts(place)]


def _odds(opening: GameStarted, asked: Question) -> list[dict[str, Any]]:
    return [] if isinstance(asked, Choice) or chances(asked) is None else _outcomes(odds(opening, asked))


def why(found: Mapping[str, Any]) -> dict[str, Any]:
    """The explanation of an event, cut down to what the page shows."""
    roll = found["roll"] or {"dice": None, "table": []}
    dice = roll["dice"]
    return {
        "causes": [{"n": cause["n"], "text": cause["text"]} for cause in found["causes"]],
        "roll": dice and {key: dice[key] for key in ("sides", "faces", "target")} | {"facts": _facts(roll)},
        "table": _outcomes(roll["table"]),
        "rules": [{key: rule[key] for key in ("title", "origin", "text")} for rule in found["rules"]],
        "readings": [
            f"{reading['doubt']} Read here as {reading['id']}={reading['value']}: "
            + reading["values"].get(reading["value"], "")
            for reading in found["readings"]
        ],
        "followed": [{"n": effect["n"], "text": effect["text"]} for effect in found["followed"][:MOST_FOLLOWED]],
    }


def _facts(roll: Mapping[str, Any]) -> list[str]:
    source = "Typed in at the table" if roll["source"] == "typed" else "Rolled by the engine"
    carried = ", and carried over from another line" if roll["carried"] else ""
    return list(filter(None, (working(roll["dice"]), f"{source}{carried}.")))


def _outcomes(table: Sequence[Mapping[str, Any]]) -> list[dict[str, Any]]:
    """A roll's table. If it is too long to read, only the row that came up."""
    return [
        {
            "result": row.get("totals") or row["result"],
            "text": row["text"] or (row["result"] if row.get("totals") else ""),
            "chance": "" if row["chance"] is None else percent(row["chance"]),
            "share": round(row["chance"] or 0, 3),
            "marked": row["came_up"],
        }
        for row in table
        if row["came_up"] or len(table) <= MOST_ROWS
    ]


def notes(log: GameLog, line: Line, side: str | None) -> list[dict[str, Any]]:
    """A card for each note, with each dispute's rulings after it."""
    return [card for note in remarks.notes(log, line, side) for card in _note_cards(line, note)]


def _note_cards(line: Line, note: Mapping[str, Any]) -> Iterator[dict[str, Any]]:
    number = note.get("number")
    shared = {
        "dispute": number,
        "n": note["n"],
        "elsewhere": None if note["branch"] == line.name else note["branch"] or "another line",
        "story": note["story"] or "",
        "audience": remarks.readers(line, note["audience"]),
    }
    yield shared | {
        "kind": note["kind"],
        "title": f"Dispute {number}" if number else capital(note["kind"]),
        "text": note["text"],
        "author": note["author"],
        "open": note.get("open", False),
        "remedy": "",
    }
    for ruling in note.get("rulings", ()):
        remedy = f"Remedy: {remedy_text(ruling)}." if ruling["remedy"] else ""
        said = {"text": ruling["text"], "author": ruling["author"]}
        yield shared | said | {"kind": "ruling", "title": "Ruling", "open": False, "remedy": remedy}
