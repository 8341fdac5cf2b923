"""Zips and XML from a stranger, opened within limits."""

import warnings
from collections.abc import Callable, Iterator
from io import BytesIO
from typing import TypeVar
from xml.etree.ElementTree import Element, ParseError, TreeBuilder
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser

from hotwash.domain import limits
from hotwash.domain.errors import Refused, quoted

XML_BYTES = 64 * 2**20
MOST_ELEMENTS = 500_000
MOST_XML_DEPTH = 100
MOST_MEMBERS = 50_000

_SMALL = 4 * 2**20
_MOST_RATIO = 500
"""How many times over a member that is not small may unpack. Deflate reaches 1,000 only on one byte repeated."""

_DAMAGED = "It is damaged, or VASSAL did not write it. Ask for another copy."

Result = TypeVar("Result")


def naming(name: str, read: Callable[[], Result]) -> Result:
    """Read a file, and name it in any refusal. The refusal is a new one, so no frame that held a password is in it."""
    try:
        return read()
    except Refused as refusal:
        cause = str(refusal)
    raise Refused(f"Cannot read {quoted(storable(name))}. {cause}")


def storable(name: str) -> str:
    """A file's name, which on some systems holds bytes that are no character."""
    return name.encode("utf-8", "replace").decode()


class Archive:
    def __init__(self, data: bytes) -> None:
        if len(data) > limits.FILE_BYTES:
            raise Refused(f"It is over the limit of {limits.FILE_BYTES // 2**20} MB.")
        try:
            with warnings.catch_warnings(action="ignore"):
                self._zip = ZipFile(BytesIO(data))
        except Exception:  # zipfile raises many kinds of error for a damaged file
            raise Refused(_DAMAGED) from None
        self._members = {member.filename: member for member in self._zip.infolist() if member.file_size}
        # Members may overlap, so their sum has a limit as well as each one.
        self.unpacked = sum(member.file_size for member in self._members.values())
        most = min(4 * limits.FILE_BYTES, _SMALL + _MOST_RATIO * len(data))
        if len(self._members) > MOST_MEMBERS or self.unpacked > most:
            raise Refused("It unpacks to far more than a file of VASSAL's would. Ask for another copy.")

    def __contains__(self, name: str) -> bool:
        return name in self._members

    def __iter__(self) -> Iterator[str]:
        return iter(self._members)

    def read(self, name: str, most: int) -> bytes:
        member = self._members[name]
        if member.file_size > min(most, _SMALL + _MOST_RATIO * member.compress_size):
            raise Refused(
                f"Its {quoted(name)} unpacks to {member.file_size:,} bytes, which is too large. Ask for another copy."
            )
        return self.start(name, member.file_size)

    def start(self, name: str, length: int) -> bytes:
        """A member's first bytes."""
        member = self._members[name]
        if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # the others cannot be stopped part way
            raise Refused("It is packed in a way that VASSAL does not use. Ask for another copy.")
        try:
            with self._zip.open(member) as opened:
                return opened.read(length)
        except Exception:
            raise Refused(_DAMAGED) from None

    def xml(self, name: str) -> Element:
        return parse_xml(name, self.read(name, XML_BYTES))


def parse_xml(name: str, data: bytes) -> Element:
    parser = DefusedXMLParser(target=_LimitedBuilder(name))
    try:
        parser.feed(data)
        root: Element = parser.close()
    except DefusedXmlException:
        raise Refused(f"Its {quoted(name)} defines XML entities, which are unsafe. Ask for another copy.") from None
    except (ParseError, ValueError, LookupError):
        raise Refused(f"Its {quoted(name)} is damaged XML. Ask for another copy.") from None
    return root


def kind(element: Element) -> str:
    """The last part of the name of an element's Java class."""
    return element.tag.rpartition(".")[2]


def children(element: Element, *kinds: str) -> list[Element]:
    return [child for child in element if kind(child) in kinds]


def descendants(element: Element, *kinds: str) -> list[Element]:
    return [child for child in element.iter() if kind(child) in kinds]


def flag(element: Element, attribute: str) -> bool:
    return element.get(attribute) == "true"


class _LimitedBuilder(TreeBuilder):
    def __init__(self, name: str) -> None:
        super().__init__()
        self._name, self._depth, self._count = name, 0, 0

    def start(self, tag: str, attrs: dict[str, str], /) -> Element:
        self._depth += 1
        self._count += 1
        if self._depth > MOST_XML_DEPTH or self._count > MOST_ELEMENTS:
            raise Refused(f"Its {quoted(self._name)} has too many parts, or nests them too deep. Ask for another copy.")
        return super().start(tag, attrs)

    def end(self, tag: str, /) -> Element:
        self._depth -= 1
        return super().end(tag)
