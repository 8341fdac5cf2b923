"""Assembles a debrief and writes it atomically."""

import re
from collections.abc import Iterable, Mapping
from contextlib import ExitStack, suppress
from pathlib import Path

from hotwash.adapters.reports import appendices, findings, opening, results
from hotwash.adapters.reports.blocks import Block, Debrief, Section
from hotwash.adapters.reports.html import html
from hotwash.adapters.reports.markdown import markdown
from hotwash.adapters.reports.players import players
from hotwash.adapters.reports.source import Source
from hotwash.adapters.reports.turning_points import turning_points
from hotwash.adapters.reports.turns import turn_by_turn
from hotwash.adapters.storage import files
from hotwash.adapters.viewer.analysis import of_review, of_turning_points
from hotwash.adapters.viewer.page_data import PageData
from hotwash.adapters.viewer.page_types import TurningPoints
from hotwash.adapters.viewer.viewpoints import STILL_MASKED, report_viewpoint
from hotwash.domain import events as ev
from hotwash.domain.errors import Refused
from hotwash.projections.phrases import counted, viewer_name
from hotwash.projections.views import seen
from hotwash.replays.log.gamelog import GameLog
from hotwash.replays.log.journal import MAIN
from hotwash.replays.log.lines import Line
from hotwash.replays.play.branching import branches
from hotwash.replays.review.results import Review

MOST_LINES = 12
"""How many lines the viewer in a report holds. Any others are only described."""

ANIMATED = (".gif", ".webp")

_OUR_PICTURE = re.compile(r"(turn-[0-9]+|turning-point-[0-9]|expected-score)\.png")
_MAP_PIXELS = 2800
"""A scan is shrunk to this once, rather than decoded whole for each turn's PNG."""


def check_destination(path: Path, force: bool) -> None:
    """Refuse a path that cannot be written, before any work is done on the report."""
    if path.suffix.lower() not in (".html", ".htm", ".md", *ANIMATED):
        raise Refused(f"A report is written as .html or .md, or as a replay in .gif or .webp. {path.name} is none.")
    files.check_absent(path, force)
    if path.suffix.lower() == ".md" and _pictures_of(path).exists() and not force:
        raise Refused(f"{_pictures_of(path)} already exists. Choose another name, or give --force to write in it.")


def write_report(
    log: GameLog,
    line: Line,
    path: Path,
    *,
    side: str | None = None,
    force: bool = False,
    turning: TurningPoints | None = None,
    review: Review | None = None,
) -> None:
    """Write `.html`, `.md` with a folder of pictures beside it, or an animated replay."""
    check_destination(path, force)
    if (suffix := path.suffix.lower()) not in (".md", *ANIMATED):
        files.write_text(path, html_report(PageData(log), line, side, turning, review)[0], force)
        return
    # A map of windows is shown a part at a time, and so needs more of its pixels.
    folder, page_data = _pictures_of(path), PageData(log, _MAP_PIXELS * (2 if line.opening.chart.windows else 1))
    if suffix in ANIMATED:
        from hotwash.adapters.reports.animation import animation

        with files.drafting(path, force) as draft:
            draft.write_bytes(animation(line, side, page_data.sheet, suffix))
        return
    written = debrief(page_data, _source(line, side, turning, review), [])
    text, pictures = markdown(written, page_data.sheet, folder.name)
    try:
        with ExitStack() as drafts:
            drafts.enter_context(files.drafting(path, force)).write_bytes(text.encode("utf-8", "replace"))
            folder.mkdir(exist_ok=True)
            for name, picture in pictures.items():
                drafts.enter_context(files.drafting(folder / name, force)).write_bytes(picture)
    except BaseException:
        with suppress(OSError):
            folder.rmdir()
        raise
    # An earlier report's pictures may show what this one leaves out.
    for old in folder.iterdir():
        if _OUR_PICTURE.fullmatch(old.name) and old.name not in pictures:
            with suppress(OSError):
                old.unlink()


def html_report(
    page_data: PageData, line: Line, side: str | None, turning: TurningPoints | None, review: Review | None = None
) -> tuple[str, str]:
    """The page and its content security policy."""
    others = [] if side else [b.line for b in branches(page_data.log) if not b.undone and b.line.stream != line.stream]
    lines, source = [line, *others][:MOST_LINES], _source(line, side, turning, review)
    blameless = source.turning
    shown = of_review(page_data.sheet, line, review) if review else blameless and of_turning_points(line, blameless)
    return html(debrief(page_data, source, lines), page_data, lines, side, shown)


def debrief(page_data: PageData, source: Source, replayable: list[Line]) -> Debrief:
    """The report as blocks. `replayable` lists the lines that its viewer holds."""
    log, line, side = page_data.log, source.line, source.side
    state = line.state(side=side)
    first = {
        "Outcome": opening.outcome(source),
        "Turning points": turning_points(source),
        "Lessons": opening.lessons(source),
    }
    body = {"The story": turn_by_turn(source), "The players": players(source)}
    last = {
        "Expected result": findings.expected_result(source),
        "Casualties": results.casualties(line, state),
        "Points": results.points(line, state),
        "Luck": appendices.luck(log, line, state),
        "Disputes and notes": appendices.disputes(page_data, line, side),
        "What if": appendices.other_lines(page_data, line, side, replayable),
        "Receipt": appendices.receipt_and_rules(log, line, state),
    }
    return Debrief(line.opening.title, _subtitle(line, side, state.turn), *map(_sections, (first, body, last)))


def _source(line: Line, side: str | None, turning: TurningPoints | None, review: Review | None) -> Source:
    if review:
        return Source(line, side, findings.turning_points_of(line, review), review)
    return Source(line, side, turning and findings.without_blame(turning))


def _sections(parts: Mapping[str, Iterable[Block]]) -> list[Section]:
    written = (Section(title, list(blocks)) for title, blocks in parts.items())
    return [section for section in written if section.blocks]


def _subtitle(line: Line, side: str | None, turns: int) -> str:
    players = {event.by for _, event in seen(line.events, side) if isinstance(event, ev.ChoiceMade)} - {ev.FORCED}
    bots = " and ".join(sorted(players - {ev.PERSON}))
    view = f"as {viewer_name(line.opening, side)} knew it" if side else "with every secret shown"
    which = "" if line.name == MAIN else f" of the line {line.name}"
    extent = f"{counted(turns, 'turn')} and {counted(len(line), 'event')}{which}, {view}."
    if side and side == report_viewpoint(line):
        extent += f" {STILL_MASKED}"
    if not bots:
        return extent
    return f"{extent} {'Some orders are' if ev.PERSON in players else 'A generated game, played'} by the {bots} bot."


def _pictures_of(path: Path) -> Path:
    return path.with_name(f"{path.stem}-maps")
