"""Converts questions, explanations and notes to the JSON that the page draws."""

from collections.abc import Iterator, Sequence

from hotwash.adapters.viewer import page_types as page
from hotwash.adapters.viewer.wording import in_names, remedy_in_words
from hotwash.domain.engine.questions import Choice, Question, Roll
from hotwash.domain.events import GameStarted
from hotwash.domain.state import State
from hotwash.projections.odds import chances, odds, percent
from hotwash.projections.phrases import capital, result_name, word_name
from hotwash.projections.why import DiceInfo, RollInfo, TableRow, Why, dice_arithmetic
from hotwash.replays.disputes import notes as remarks
from hotwash.replays.log.gamelog import GameLog
from hotwash.replays.log.lines import Line
from hotwash.replays.play.status import open_question

MOST_ROWS = 20


def question(asked: Question | None, state: State, side: str | None) -> page.Question | None:
    """The open question as a side may see it, or None if the game is over."""
    if asked is None:
        return None
    view = state.view(side) if side else state
    described = open_question(asked, view, side)
    prompt = described["prompt"] or ""
    if described["side"] is None or described["asks"] is None:
        return no_question(prompt)
    return no_question("") | {
        "side": described["side"],
        "unit": described["unit"],
        "against": asked.against if isinstance(asked, Roll) and asked.against in view.units else None,
        "dice": _dice_wanted(asked) if isinstance(asked, Roll) else None,
        "rule": rule(state.opening, asked.rule),
        "asks": described["asks"],
        "prompt": in_names(prompt, view),
        "options": [option(view, word, described["hints"].get(word, "")) for word in described["options"]],
        "places": other_places(asked, state),
        "form": described["form"] or "",
        "odds": _odds(view, asked),
    }


def no_question(reason: str) -> page.Question:
    """A placeholder for a question that this page cannot answer."""
    return {
        "side": None,
        "unit": None,
        "against": None,
        "dice": None,
        "rule": None,
        "asks": "hidden",
        "prompt": reason,
        "options": [],
        "places": [],
        "shortcuts": {},
        "towards": None,
        "groups": [],
        "standing": {},
        "form": "",
        "odds": [],
    }


def rule(opening: GameStarted, name: str | None) -> page.Rule | None:
    """A rule's title, origin and text, or None if the rulebook has no such rule."""
    written = opening.rulebook.rules.get(name or "")
    return {"title": written.title, "origin": written.origin, "text": written.text} if written else None


def dice(roll: DiceInfo) -> page.Dice:
    """The dice to draw. A log has thousands, so what is usual is left unsaid."""
    drawn: page.Dice = {"sides": roll["sides"], "faces": roll["faces"], "target": roll["target"]}
    if roll["least"] is not None:
        drawn["least"] = roll["least"]
    if min(roll["each"]) < roll["sides"]:
        drawn["each"] = roll["each"]
    if roll["opposed"]:
        drawn["opposing"] = roll["opposed"]["dice"]
    return drawn


def _dice_wanted(asked: Roll) -> page.DiceWanted:
    return {
        "count": asked.count,
        "sides": asked.sides,
        "each": list(asked.sizes),
        "target": asked.target,
        "least": asked.least,
        "ordered": asked.read == "digits" or asked.each is not None or asked.opposed is not None,
    }


def option(state: State, word: str, hint: str) -> page.Option:
    name = capital(word_name(state, word))
    return {"word": word, "name": name, "hint": in_names(hint, state).removeprefix(f"{name}: ")}


def other_places(asked: Question, state: State) -> list[str]:
    """The places that a question takes without listing them, such as every square within reach."""
    if not isinstance(asked, Choice) or asked.form is None or asked.topic != "place":
        return []
    return [place for place in state.opening.map.places if place not in asked.options and asked.form.accepts(place)]


def _odds(view: State, asked: Question) -> list[page.Outcome]:
    if isinstance(asked, Choice) or chances(asked) is None:
        return []
    table = [
        TableRow(
            result=row["result"],
            name=result_name(view, row["result"]),
            totals=None,
            text=row["text"],
            chance=row["chance"],
            came_up=row["came_up"],
        )
        for row in odds(view.opening, asked)
    ]
    return _outcomes(table)


def why(found: Why) -> page.Why:
    """The explanation of an event, cut down to what the page shows."""
    roll = found["roll"]
    rules: list[page.Rule] = [{"title": r["title"], "origin": r["origin"], "text": r["text"]} for r in found["rules"]]
    rules += [
        {"title": "Changed during play", "origin": "house", "text": f"{change['text']}."} for change in found["changes"]
    ]
    giver = found["order"] and found["order"].get("player_name")
    shown: page.Why = {
        "causes": [{"n": cause["n"], "text": cause["text"]} for cause in found["causes"]],
        "roll": _roll(roll, roll["dice"]) if roll and roll["dice"] else None,
        "table": _outcomes(roll["table"]) if roll else [],
        "rules": rules,
        "readings": [
            f"{reading['doubt']} Read here as: {reading['values'].get(reading['value'] or '', '')}"
            for reading in found["readings"]
        ],
        "reading_ids": [reading["id"] for reading in found["readings"]],
        "followed": [{"n": effect["n"], "text": effect["text"]} for effect in found["followed"]],
    }
    if giver:
        shown["giver"] = giver
    return shown


def _roll(roll: RollInfo, thrown: DiceInfo) -> page.ExplainedRoll:
    carried = ", and carried over from another line" if roll["carried"] else ""
    facts = list(filter(None, (dice_arithmetic(thrown), roll["facts"], f"{capital(roll['how'])}{carried}.")))
    return {**dice(thrown), "facts": facts}


def _outcomes(table: Sequence[TableRow]) -> list[page.Outcome]:
    """A roll's table. If it is too long to read, only the row that came up."""
    return [
        {
            "result": row["totals"] or row["name"],
            "text": row["text"] or (row["name"] if row["totals"] else ""),
            "chance": "" if row["chance"] is None else percent(row["chance"]),
            "share": round(row["chance"] or 0, 3),
            "marked": row["came_up"],
        }
        for row in table
        if row["came_up"] or len(table) <= MOST_ROWS
    ]


def notes(log: GameLog, line: Line, side: str | None) -> list[page.Note]:
    """A card for each note, with each dispute's rulings after it."""
    return [card for note in remarks.notes(log, line, side) for card in _note_cards(line, note)]


def _note_cards(line: Line, note: remarks.Note) -> Iterator[page.Note]:
    number = note.get("number")
    card: page.Note = {
        "dispute": number,
        "n": note["n"],
        "elsewhere": None if note["branch"] == line.name else note["branch"] or "another line",
        "story": note["story"] or "",
        "audience": remarks.readers(line, note["audience"]),
        "kind": note["kind"],
        "title": f"Dispute {number}" if number else capital(note["kind"]),
        "text": note["text"],
        "author": note["author"],
        "open": note.get("open", False),
        "remedy": "",
    }
    yield card
    for ruling in note.get("rulings", ()):
        yield card | {
            "kind": "ruling",
            "title": "Ruling",
            "text": ruling["text"],
            "author": ruling["author"],
            "open": False,
            "remedy": f"Remedy: {remedy_in_words(line.opening, ruling)}." if ruling["remedy"] else "",
        }
