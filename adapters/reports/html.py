"""The debrief as one HTML file, with the viewer and everything that it shows inside."""

import base64
import hashlib
import json
import re
from collections.abc import Sequence
from typing import TypedDict
from urllib.parse import urlencode

from markupsafe import Markup

from hotwash.adapters.drawing.key import key
from hotwash.adapters.drawing.picture import inset
from hotwash.adapters.reports import blocks
from hotwash.adapters.reports.close_ups import close_up
from hotwash.adapters.viewer import assets
from hotwash.adapters.viewer.analysis_types import Analysis
from hotwash.adapters.viewer.page_data import PageData, comparison
from hotwash.adapters.viewer.page_types import Comparison, Snapshot
from hotwash.replays.log.lines import Line

STYLES = ("basics.css", "layout.css", "panels.css", "play.css", "disputes.css", "analysis.css", "report.css")
_IMPORT = re.compile(r'^((?:import |}).*")\./([a-z-]+\.js)(?=";$)', re.MULTILINE)


class _PackedBranch(TypedDict):
    """What a line does not share with `parent`. Each of `whys` is a list of indexes into the game's `parts`."""

    snapshot: Snapshot
    parent: str | None
    whys: dict[int, list[int]]
    analysis: Analysis | None


class _PackedGame(TypedDict):
    """The data that offline.js reads. `fields` are the keys of a `Why`, and `parts` their distinct values."""

    lines: dict[str, _PackedBranch]
    fields: list[str]
    parts: list[object]
    comparisons: dict[str, Comparison]


def html(
    debrief: blocks.Debrief,
    page_data: PageData,
    lines: Sequence[Line],
    side: str | None,
    analysis: Analysis | None,
) -> tuple[str, str]:
    """The page, and the content security policy that it states. The first of `lines` is the one reported on."""
    files, branch = assets.static_files(), lines[0].name
    style = "\n".join(files[name] for name in STYLES)
    # Modules in a lone file can find each other only by bare names, which an import map turns into their text.
    scripts = {name: _IMPORT.sub(r"\1hotwash/\2", files[name]) for name in _imported_by("offline.js")}
    modules = json.dumps({"imports": {f"hotwash/{name}": _data_url(text) for name, text in scripts.items()}})
    launch = 'import "hotwash/offline.js";'
    policy = (
        f"default-src 'none'; img-src data:; base-uri 'none'; style-src {_digest(style)}; "
        f"script-src data: {_digest(modules)} {_digest(launch)}"
    )

    def address(link: blocks.Link) -> str:
        compared = {"compare": link.compare} if link.compare else {}
        return "#" + urlencode({"branch": link.branch or branch, "at": link.n} | compared)

    # The maps between the sections need the pictures too, and need no script.
    game, pictures = _packed(page_data, lines, side, analysis), dict[str, str]()
    for packed in game["lines"].values():
        pictures |= packed["snapshot"]["reel"]["pictures"]
        packed["snapshot"]["reel"]["pictures"] = {}

    page = assets.render(
        __package__,
        "report.html.jinja",
        debrief=debrief,
        sheet=page_data.sheet,
        key=key(page_data.sheet, page_data.opening.rulebook, lines[0].state(side=side)),
        config=page_data.config(branch, side, writable=False),
        game=game,
        pictures=Markup("".join(pictures.values())),
        style=Markup(style),
        modules=Markup(modules),
        launch=Markup(launch),
        policy=policy,
        address=address,
        inset=inset,
        close_up=close_up,
        link=blocks.Link,
        spans=blocks.spans,
        kind=lambda thing: type(thing).__name__,
    )
    return page, policy


def _imported_by(script: str) -> list[str]:
    """A script's name, and those of all that it imports, however indirectly."""
    names = [script]
    for name in names:
        names += sorted({found[2] for found in _IMPORT.finditer(assets.static_files()[name])} - set(names))
    return names


def _packed(page_data: PageData, lines: Sequence[Line], side: str | None, analysis: Analysis | None) -> _PackedGame:
    """The viewer's data for some lines, with whatever they share stored once."""
    packed: dict[str, _PackedBranch] = {}
    parts: dict[str, int] = {}
    fields: list[str] = []
    names = [line.name for line in lines]
    for k, line in enumerate(lines):
        parent = max(lines[:k], key=line.shared_with, default=None)
        snapshot = page_data.snapshot(line, side, line.shared_with(parent) if parent else 0)
        snapshot |= {"version": 0, "stream": line.name}  # the version would count everyone's notes
        snapshot["branches"] = [
            branch if branch["parent"] in names else branch | {"parent": None, "at": 0}
            for branch in snapshot["branches"]
            if branch["name"] in names
        ]
        whys = {}
        for row in snapshot["reel"]["rows"]:
            why = page_data.why(line, side, row["n"])
            fields = list(why)
            whys[row["n"]] = [parts.setdefault(json.dumps(part), len(parts)) for part in why.values()]
        packed[line.name] = {
            "snapshot": snapshot,
            "parent": parent.name if parent else None,
            "whys": whys,
            "analysis": None if k else analysis,
        }
    return {
        "lines": packed,
        "fields": fields,
        "parts": list(map(json.loads, parts)),
        "comparisons": {f"{a.name} {b.name}": comparison(a, b, side) for a in lines for b in lines},
    }


def _data_url(script: str) -> str:
    return "data:text/javascript;charset=utf-8;base64," + base64.b64encode(script.encode()).decode()


def _digest(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
