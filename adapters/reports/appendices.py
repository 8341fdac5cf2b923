"""The report's closing sections: luck, disputes and notes, other lines, and the receipt."""

from collections.abc import Iterator, Sequence

from hotwash.adapters.reports.blocks import Block, Bullets, Heading, Link, Paragraph, RichText, Strong, Table
from hotwash.adapters.viewer.page_data import PageData, comparison
from hotwash.adapters.viewer.page_types import Note
from hotwash.domain import events as ev
from hotwash.domain.model import titled
from hotwash.domain.state import State
from hotwash.projections.face_counts import DieLuck, Faces
from hotwash.projections.narrative import narrate
from hotwash.projections.phrases import name_of
from hotwash.projections.views import is_imported
from hotwash.replays.disputes import chances
from hotwash.replays.log.gamelog import GameLog
from hotwash.replays.log.lines import Line
from hotwash.replays.log.receipts import receipt
from hotwash.replays.play.branching import branches
from hotwash.replays.play.undo_history import undos

_FACE_COLUMNS = ("Dice", "Thrown>", "Average>", "Expected>", "p>", "Verdict")


def luck(log: GameLog, line: Line, state: State) -> Iterator[Block]:
    """The Luck section: how the dice compare with their odds."""
    found = chances.luck(log, line, state.viewer)
    yield Paragraph(found["text"])
    if found["warnings"]:
        yield Bullets(found["warnings"])
    if found["caution"]:
        yield Paragraph(found["caution"])
    if own := found["players"] + found["buttons"]:
        own.sort(key=lambda row: row["player"])
        listed = [(row["player"], row["button"] or Strong("All"), f"d{row['sides']}", *_figures(row)) for row in own]
        yield Table(("Player", "Button", *_FACE_COLUMNS), listed)
    for which, rows in (("", found["dice"]), ("undone ", found["undone"])):
        if judged := [row for row in rows if row["verdict"] != "too-few"]:
            yield Table(("Side", *_FACE_COLUMNS), [_dice_row(state, row, which) for row in judged])
    if rules := [row["text"] for row in found["rules"] if row["verdict"] == "fair"]:
        yield Heading("The result furthest from its odds, for each rule")
        yield Bullets(rules)
    if any(row["verdict"] == "too-few" for row in found["dice"] + found["undone"]):
        yield Paragraph(
            "Dice that were thrown too seldom to judge are left out. The luck command lists them.", aside=True
        )


def _dice_row(state: State, row: DieLuck, which: str) -> Sequence[RichText]:
    return name_of(state, row["side"]), f"{which}{row['source']} d{row['sides']}", *_figures(row)


def _figures(row: Faces) -> Sequence[str]:
    test = ("", "too few") if row["verdict"] == "too-few" else (f"{row['p']:.2g}", row["verdict"])
    return f"{row['rolls']:,}", f"{row['average']:.2f}", f"{(row['sides'] + 1) / 2:.2f}", *test


def disputes(page_data: PageData, line: Line, side: str | None) -> Iterator[Block]:
    """The section of disputes, rulings, notes, the umpire's edits and undos."""
    notes = page_data.notes(line, side)
    if not any(note["dispute"] for note in notes):
        yield Paragraph("Nothing was disputed.")
    for note in notes:
        if note["kind"] == "dispute":
            yield Heading(f"{note['title']}: {'open' if note['open'] else 'settled'}")
            yield Paragraph(_about(note), aside=True)
        if note["dispute"]:
            who = f"Ruling by {note['author']}" if note["kind"] == "ruling" else note["author"]
            yield Paragraph((Strong(f"{who}{_readers(note)}:"), f" {note['text']} {note['remedy']}"))
    if plain := [note for note in notes if not note["dispute"]]:
        yield Heading("Notes and bookmarks")
        rows = [(_about(n), (Strong(f"{n['title']} by {n['author']}{_readers(n)}:"), f" {n['text']}")) for n in plain]
        yield Table(("Event", "Note"), rows)
    if edits := [t for t in narrate(line.events, side) if isinstance(t.event, ev.Intervention)]:
        yield Heading("The umpire's edits")
        yield Bullets([(f"Turn {told.turn}. {told.text} ", Link(told.n)) for told in edits])
    if taken := page_data.undos(line, side):
        yield Heading("Taken back")
        yield Bullets([(f"{undo['text']} ", Link(undo["n"])) for undo in taken])


def _about(note: Note) -> RichText:
    if note["elsewhere"]:
        return f"Event {note['n']} of {note['elsewhere']}: {note['story']}"
    return f"{note['story']} ", Link(note["n"])


def _readers(note: Note) -> str:
    return f" ({note['audience']})" if note["audience"] else ""


def other_lines(page_data: PageData, line: Line, side: str | None, included: Sequence[Line]) -> Iterator[Block]:
    """The What if section: where each other line forks, and how it ended."""
    if side and is_imported(line.events):
        return
    if side:
        yield Paragraph("A side's report leaves other lines out, since they may show what that side never saw.")
        return
    listed, names = branches(page_data.log), {other.name for other in included}
    others = [branch for branch in listed if not branch.undone and branch.line.stream != line.stream]
    for branch in others:
        other, theirs, compared = branch.line, page_data.branch(branch), comparison(line, branch.line, side)
        yield Heading(other.name)
        link = Link(compared["fork"], "Compare the two.", line.name, other.name) if other.name in names else ""
        yield Paragraph(
            (f"It leaves {line.name} after event {compared['fork']}. {theirs['reason']} ", link), aside=True
        )
        firsts = [first["text"] if first else "Nothing yet." for first in compared["first"] or (None, None)]
        ours = next(page_data.branch(own) for own in listed if own.line.name == line.name)
        rows = [(line.name, firsts[0], ours["summary"]), (other.name, firsts[1], theirs["summary"])]
        yield Table(("Line", "The first difference", "Where it led"), rows)
    if not others and not is_imported(line.events):
        yield Paragraph("No other line was played.")
    told = {undo["kept_as"] for undo in undos(page_data.log, line)}
    if undone := [branch for branch in listed if branch.undone and branch.line.name not in told]:
        yield Heading("Taken back on other lines")
        reasons = [(branch, branch.fork.reason if branch.fork else None) for branch in undone]
        yield Bullets([f"{b.line.name}, after event {b.at}: {reason or 'no reason given'}" for b, reason in reasons])


def receipt_and_rules(log: GameLog, line: Line, state: State) -> Iterator[Block]:
    """The Receipt section, with the rule set, options, readings and credits."""
    opening = state.opening
    if state.viewer:
        yield Paragraph("A side's report has no receipt, since a hash of hidden events can give them away.")
    else:
        yield Paragraph(Strong(str(receipt(log, line))))
        yield Paragraph(
            "Keep this code. To see whether the game file still holds the history told here, give it to Verify, under "
            "Files on the game's page, or to hotwash verify --receipt. It does not show that the dice were honest or "
            "the orders legal: Luck and Audit do that."
        )
    book = opening.rulebook
    if options := [(Strong(f"{titled(name)}."), f" {book.options.get(name, '')}") for name in opening.options]:
        yield Heading("Optional rules")
        yield Bullets(options)
    if readings := [(about.doubt, about.values.get(state.readings[name], "")) for name, about in book.readings.items()]:
        yield Heading("How unclear rules were read")
        yield Table(("The doubt", "The reading"), readings)
    terms = f"Rule set: {titled(opening.ruleset)}, version {opening.version}.", book.credit, opening.chart.credit
    yield from (Paragraph(term, aside=True) for term in terms if term)
