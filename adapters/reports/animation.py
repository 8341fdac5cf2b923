"""The game as an animated picture, small enough for a forum post."""

import io
import math
import textwrap
from collections.abc import Iterator, Sequence
from itertools import pairwise

from PIL import Image, ImageOps

from hotwash.adapters.drawing.picture import picture
from hotwash.adapters.drawing.png import png
from hotwash.adapters.drawing.sheet import Sheet
from hotwash.adapters.drawing.svg import INK, PAPER, SANS, ems, tag
from hotwash.adapters.reports.routes import routes
from hotwash.domain import events as ev
from hotwash.domain.errors import Refused
from hotwash.domain.state import State
from hotwash.projections.debrief.account import Account
from hotwash.projections.debrief.summary import headline
from hotwash.projections.escaping import escape_controls
from hotwash.projections.phrases import phase_name, side_name
from hotwash.projections.views import is_imported, seen
from hotwash.replays.log.lines import Line

FORMATS = {".gif": "GIF", ".webp": "WEBP"}
WIDTH = 900
MOST_FRAMES = 32
MOST_BYTES = 2_000_000

_MILLISECONDS, _CAPTION_MILLISECONDS, _LAST_MILLISECONDS = 1200, 3500, 5000
_SHRINK = 0.8
_CAPTION_LETTERS = 100
_CHANGES_THE_MAP = ev.WholeUnit | ev.UnitMoved | ev.UnitRemoved | ev.CasualtyChanged


def animation(line: Line, side: str | None, sheet: Sheet, suffix: str) -> bytes:
    """A frame for each phase in which the map changed, or if those are too many, for each turn or few turns."""
    if is_imported(line.events) and not line.opening.chart.windows:
        raise Refused("This game has no map to replay. Import it again with its module, or write .html or .md.")
    account, states = Account(line.events, side), [line.state(n, side) for n in moments(line, side)]
    captions = ["", *(_caption(account, *pair) for pair in pairwise(states))]
    durations = [*(_CAPTION_MILLISECONDS if words else _MILLISECONDS for words in captions[:-1]), _LAST_MILLISECONDS]
    frames = list(_frames(line, states, captions, sheet))
    size = max(frame.width for frame in frames), max(frame.height for frame in frames)
    frames = [ImageOps.pad(frame, size, color=PAPER, centering=(0.5, 0)) for frame in frames]
    written, scale = _encoded(frames, durations, FORMATS[suffix]), 1.0
    while len(written) > MOST_BYTES:
        scale *= min(_SHRINK, math.sqrt(MOST_BYTES / len(written)))
        written = _encoded([ImageOps.scale(frame, scale) for frame in frames], durations, FORMATS[suffix])
    return written


def moments(line: Line, side: str | None) -> list[int]:
    """The events after which a frame is drawn. The first is the end of set-up, and the last the end of the line."""
    phases: list[int] = []
    turns: list[int] = []
    changed = True
    for n, event in seen(line.events, side):
        if isinstance(event, ev.TurnStarted):
            turns.append(n - 1)
        if changed and turns and isinstance(event, ev.TurnStarted | ev.PhaseStarted):
            phases.append(n - 1)
            changed = False
        changed = changed or isinstance(event, _CHANGES_THE_MAP)
    ends = phases if len(phases) < MOST_FRAMES else turns
    return [*ends[:: math.ceil(len(ends) / (MOST_FRAMES - 1)) or 1], len(line)]


def _frames(line: Line, states: Sequence[State], captions: Sequence[str], sheet: Sheet) -> Iterator[Image.Image]:
    before, by_phase = None, len({state.turn for state in states}) < len(states)
    for state, caption in zip(states, captions, strict=True):
        board = _image(picture(state, routes(line, before, state) if before else (), sheet=sheet), WIDTH)
        banner = _image(_banner(state, by_phase, caption), board.width)
        frame = Image.new("RGB", (board.width, banner.height + board.height))
        frame.paste(banner)
        frame.paste(board, (0, banner.height))
        yield frame
        before = state


def _caption(account: Account, before: State, after: State) -> str:
    """The heaviest incident that ended between two frames."""
    ended = (incident for incident in account.heaviest() if before.n < incident.parts[-1].n <= after.n)
    return next((headline(incident, account.names).text for incident in ended), "")


def _banner(state: State, by_phase: bool, caption: str) -> str:
    """The turn and the score, or at the end the result, over two lines for a caption."""
    opening = state.opening
    phase = f": {phase_name(opening, state.phase)}" if by_phase else ""
    when = f"Turn {state.turn}{phase}" if state.turn else opening.title
    score = ", ".join(f"{side_name(opening, side)} {points}" for side, points in state.vp.items() if points)
    left, right = escape_controls(state.ending.result if state.ending else when), escape_controls(score)
    size = min(22, 800 / (ems(left) + ems(right) + 2))
    lines = textwrap.wrap(
        escape_controls(caption), _CAPTION_LETTERS, max_lines=2, placeholder="\N{HORIZONTAL ELLIPSIS}"
    )
    return tag(
        "svg",
        tag("rect", width=1000, height=92, fill=INK),
        *(
            tag("text", words, x=16, y=57 + 23 * k, font_size=min(18, 960 / ems(words)), fill=PAPER)
            for k, words in enumerate(lines)
        ),
        tag("text", left, x=16, y=30, font_size=size, fill=PAPER),
        tag("text", right, x=984, y=30, font_size=size, fill=PAPER, text_anchor="end"),
        xmlns="http://www.w3.org/2000/svg",
        viewBox="0 0 1000 92",
        font_family=SANS,
    )


def _image(svg: str, width: int) -> Image.Image:
    return Image.open(io.BytesIO(png(svg, width))).convert("RGB")


def _encoded(frames: Sequence[Image.Image], durations: list[int], kind: str) -> bytes:
    if kind == "GIF":
        # With one palette and no dither the ground is the same in each frame, and so is stored once.
        samples = frames[0], frames[len(frames) // 2], frames[-1]
        strip = Image.new("RGB", (frames[0].width, frames[0].height * len(samples)))
        for k, sample in enumerate(samples):
            strip.paste(sample, (0, k * sample.height))
        palette = strip.quantize(255, Image.Quantize.FASTOCTREE)
        frames = [frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames]
    written = io.BytesIO()
    frames[0].save(written, kind, save_all=True, append_images=frames[1:], duration=durations, loop=0)
    return written.getvalue()
