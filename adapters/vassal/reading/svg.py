"""An SVG picture as a PNG, drawn with nothing from outside itself."""

import re
from base64 import b64decode, b64encode
from collections.abc import Callable
from pathlib import Path
from urllib.parse import unquote
from xml.etree.ElementTree import Element, tostring

from hotwash.adapters import drawing
from hotwash.adapters.vassal.reading.archive import MOST_ELEMENTS, MOST_XML_DEPTH, parse_xml
from hotwash.adapters.vassal.reading.sequences import decimal
from hotwash.domain import limits
from hotwash.domain.errors import Refused, quoted

_NAMESPACE = "http://www.w3.org/2000/svg"
_ROOT = re.compile(rb"<(?:\w+:)?svg\b([^<>]*)")
_ATTRIBUTE = re.compile(rb"""\s(width|height|viewBox)\s*=\s*["']([^"']{0,200})["']""")
_LENGTH = re.compile(r"\s*([0-9.]+)\s*(px|pt|pc|mm|cm|in|)\s*")
_PIXELS = {"": 1, "px": 1, "pt": 96 / 72, "pc": 16, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96}
_ENTITY = re.compile(rb'<!ENTITY\s+(\w{1,40})\s+"([^"&%<]{0,200})"\s*>')
_LINK = re.compile(r"""url\(\s*["']?#([^)"'\s]{1,200})""")
_MOST_BORROWED = 4
_FAMILY = "DejaVu Sans"


def svg_size(start: bytes) -> tuple[int, int] | None:
    """The size that a picture's first bytes give, if it is an SVG."""
    root = _ROOT.search(start) if start.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<") else None
    if root is None:
        return None
    given = {name.decode(): value.decode("latin-1") for name, value in _ATTRIBUTE.findall(root[1])}
    view = [decimal(part) for part in given.get("viewBox", "").replace(",", " ").split()]
    view = view if len(view) == 4 else [0, 0, 0, 0]
    width, height = _length(given.get("width", "")) or view[2], _length(given.get("height", "")) or view[3]
    return (max(1, round(width)), max(1, round(height))) if width > 0 and height > 0 else None


def rasterised(
    name: str, data: bytes, size: tuple[int, int], sibling: Callable[[str], bytes | None], safe: Callable[[bytes], bool]
) -> bytes:
    """`sibling` gives another picture of the module by name, and `safe` says whether a picture may be drawn inside."""
    import resvg_py

    root = parse_xml(name, _without_entities(data))
    _borrow(root, sibling)
    _enclose(root, sibling, safe)
    _check_drawn(name, root)
    if "{" not in root.tag:
        root.set("xmlns", _NAMESPACE)
    root.set("width", str(size[0]))
    root.set("height", str(size[1]))
    try:
        return bytes(
            resvg_py.svg_to_bytes(
                svg_string=tostring(root, encoding="unicode"),
                dpi=96,
                skip_system_fonts=True,
                font_dirs=[str(Path(drawing.__file__).parent / "fonts")],
                font_family=_FAMILY,
                sans_serif_family=_FAMILY,
                serif_family=_FAMILY,
            )
        )
    except (KeyboardInterrupt, SystemExit):
        raise
    except BaseException:  # a panic in resvg is no Exception
        raise Refused(f"Its picture {quoted(name)} is damaged. Ask for another copy.") from None


def _borrow(root: Element, sibling: Callable[[str], bytes | None]) -> None:
    """Take in the module's other SVGs whose parts this one uses, as counters use a sheet of symbols."""
    sheets: dict[str, bytes | None] = {}
    for element in root.iter():
        for attribute, target in element.items():
            file, mark, part = target.partition("#")
            if _local(element.tag) == "use" and _local(attribute) == "href" and file and mark:
                if file not in sheets and len(sheets) < _MOST_BORROWED:
                    sheets[file] = sibling(unquote(file))
                if sheets.get(file):
                    element.set(attribute, f"#{part}")
    for file, data in sheets.items():
        if data:
            unseen = Element(root.tag.removesuffix("svg") + "defs")
            unseen.extend(parse_xml(file, _without_entities(data)))
            root.append(unseen)


def _enclose(root: Element, sibling: Callable[[str], bytes | None], safe: Callable[[bytes], bool]) -> None:
    """Leave no link but to the picture's own parts, and no filter: one of those can take any time to work out."""
    room = limits.PICTURE_BYTES
    for element in root.iter():
        if _local(element.tag) == "filter":
            element[:] = [Element(element.tag.removesuffix("filter") + "feOffset")]
        for attribute in [attribute for attribute in element.attrib if _local(attribute) == "href"]:
            target = element.attrib.pop(attribute).strip()
            if _local(element.tag) != "image":
                if target.startswith("#"):
                    element.set("href", target)
            elif room > 0 and (inner := _embedded(target) or sibling(unquote(target))):
                room -= len(inner)
                if safe(inner):
                    element.set("href", "data:;base64," + b64encode(inner).decode())


def _without_entities(data: bytes) -> bytes:
    """Illustrator names its namespaces by entities. Short ones that hold no others are written out."""
    values = dict(_ENTITY.findall(data))
    if not values or data.count(b"&") > MOST_ELEMENTS:
        return data
    return re.sub(rb"&(\w{1,40});", lambda used: values.get(used[1], used[0]), _ENTITY.sub(b"", data))


def _check_drawn(name: str, root: Element) -> None:
    """Parts can use each other, so a small file can ask for any amount of drawing."""
    by_id: dict[str, list[Element]] = {}
    for element in root.iter():
        by_id.setdefault(element.get("id", ""), []).append(element)
    counts: dict[Element, int] = {}

    def drawn(element: Element, depth: int) -> int:
        if element not in counts and depth <= MOST_XML_DEPTH:
            links = _LINK.findall(" ".join(element.attrib.values()))
            links += [element.attrib["href"][1:]] if element.get("href", "").startswith("#") else []
            parts = [*element, *(used for link in links if link for used in by_id.get(link, ()))]
            counts[element] = 1 + sum(drawn(part, depth + 1) for part in parts)
        if depth > MOST_XML_DEPTH or counts[element] > MOST_ELEMENTS:
            raise Refused(f"Its picture {quoted(name)} repeats its parts without end. Ask for another copy.")
        return counts[element]

    drawn(root, 0)


def _embedded(target: str) -> bytes | None:
    try:
        return b64decode(unquote(target.partition(";base64,")[2])) if target.startswith("data:") else None
    except ValueError:
        return None


def _length(text: str) -> float:
    length = _LENGTH.fullmatch(text)
    return decimal(length[1]) * _PIXELS[length[2]] if length else 0


def _local(name: str) -> str:
    return name.rpartition("}")[2]
