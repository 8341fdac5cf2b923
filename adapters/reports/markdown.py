"""The debrief as Markdown with PNG pictures, since forums take no SVG."""

import re
from collections.abc import Iterator
from urllib.parse import quote

from hotwash.adapters.drawing.picture import picture
from hotwash.adapters.drawing.png import png
from hotwash.adapters.drawing.sheet import Sheet
from hotwash.adapters.reports import blocks as b
from hotwash.adapters.reports.close_ups import close_up
from hotwash.projections.escaping import escape_controls

PICTURE_WIDTH = 1400

_KEY = "Numbers in square brackets are events of the log."
_MARKUP = re.compile(r"[\\`*_\[\]<>#|~&$]|^[-+=]|(?<=\d)[.)](?= |$)")
_BLANKS = re.compile(r"\s+")


def markdown(debrief: b.Debrief, sheet: Sheet, folder: str) -> tuple[str, dict[str, bytes]]:
    """The text, and each picture by its file's name within `folder`."""
    parts, pictures = [f"# {_text(debrief.title)}", f"{_text(debrief.subtitle)} {_KEY}"], {}
    for section in (*debrief.opening, *debrief.body, *debrief.appendices):
        parts.append(f"## {'Appendix: ' * (section in debrief.appendices)}{_text(section.title)}")
        for block in section.blocks:
            if isinstance(block, b.Position | b.Figure):
                svg = block.svg if isinstance(block, b.Figure) else picture(block.state, block.arrows, sheet=sheet)
                pictures[f"{block.name}.png"] = png(svg, PICTURE_WIDTH)
                parts.append(f"![{_text(block.caption)}]({quote(folder)}/{block.name}.png)")
            elif isinstance(block, b.CloseUp):
                pictures[f"{block.name}.png"] = png(close_up(sheet, block), PICTURE_WIDTH // 2)
                parts += [_words(block.words), f"![Where it happened]({quote(folder)}/{block.name}.png)"]
            else:
                parts.append("\n".join(_lines(block)))
    return "\n\n".join(parts) + "\n", pictures


def _lines(block: b.Heading | b.Paragraph | b.Bullets | b.Table) -> Iterator[str]:
    match block:
        case b.Heading():
            yield f"### {_text(block.text)}"
        case b.Paragraph():
            yield _words(block.words)
        case b.Bullets():
            yield from (f"{f'{k}.' if block.numbered else '-'} {_words(item)}" for k, item in enumerate(block.items, 1))
        case b.Table():
            yield f"| {' | '.join(_text(name.removesuffix('>')) for name in block.columns)} |"
            yield f"|{'|'.join('--:' if name.endswith('>') else '---' for name in block.columns)}|"
            yield from (f"| {' | '.join(map(_words, row))} |" for row in block.rows)


def _words(words: b.RichText) -> str:
    written = []
    for span in b.spans(words):
        if isinstance(span, b.Link):
            written.append(f"{_text(span.text)} [{span.n}]".lstrip())
        else:
            written.append(f"**{_text(span.text).strip()}**" if isinstance(span, b.Strong) else _text(span))
    return "".join(written).strip()


def _text(text: str) -> str:
    """Text that no Markdown reader will take for markup."""
    flat = _BLANKS.sub(" ", escape_controls(text))
    words = flat.lstrip()
    return flat[: len(flat) - len(words)] + _MARKUP.sub(_escaped, words)


def _escaped(found: re.Match[str]) -> str:
    starts_a_list = found.string[: found.start()].isdecimal()
    return found[0] if found[0] in ".)" and not starts_a_list else f"\\{found[0]}"
