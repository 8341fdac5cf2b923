"""A module's pictures: measured from their first bytes, and unpacked only when asked for."""

import warnings
from collections.abc import Iterator, Mapping
from io import BytesIO

from hotwash.adapters.vassal.reading.archive import Archive, naming
from hotwash.adapters.vassal.reading.svg import rasterised, svg_size
from hotwash.domain import limits
from hotwash.domain.errors import Refused, quoted

_FOLDER = "images/"
_FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "BMP")
_HEADERS = (2**13, 2**21)
"""How much to unpack in search of a size. A JPEG may have a long colour profile before it."""


def stored_name(name: str, stored: Mapping[str, object]) -> str | None:
    """The picture that a piece or a board means. Old modules leave out the extension."""
    name = name.removeprefix("/").removeprefix(_FOLDER)
    return next((name + ending for ending in ("", ".gif", ".png") if name + ending in stored), None)


class Pictures(Mapping[str, bytes]):
    """Each picture's bytes by its name. An SVG comes as a PNG."""

    def __init__(self, module: str, archive: Archive) -> None:
        self._module, self._archive = module, archive
        self._drawn: set[str] = set()
        self.sizes: dict[str, tuple[int, int]] = {}
        self.unreadable = 0
        for path in archive:
            if path.startswith(_FOLDER):
                self._measure(path.removeprefix(_FOLDER))

    def __getitem__(self, name: str) -> bytes:
        size = self.sizes[name]
        if name in self._drawn:
            return naming(self._module, lambda: rasterised(name, self._raw(name), size, self._sibling, _is_safe))
        return naming(self._module, lambda: self._raw(name))

    def __contains__(self, name: object) -> bool:
        return name in self.sizes

    def __iter__(self) -> Iterator[str]:
        return iter(self.sizes)

    def __len__(self) -> int:
        return len(self.sizes)

    def _raw(self, name: str) -> bytes:
        return self._archive.read(_FOLDER + name, limits.PICTURE_BYTES)

    def _sibling(self, name: str) -> bytes | None:
        return self._raw(name) if _FOLDER + name in self._archive else None  # a sheet of symbols has no size

    def _measure(self, name: str) -> None:
        for length in _HEADERS:
            start = self._archive.start(_FOLDER + name, length)
            if size := svg_size(start):
                self._drawn.add(name)
            if size := size or _size(start):
                if not _fits(size):
                    raise Refused(
                        f"Its picture {quoted(name)} is too large. The limit is {limits.PICTURE_PIXELS:,} pixels, "
                        f"and {limits.PICTURE_SIDE:,} each way. Use a version of the module with smaller pictures."
                    )
                self.sizes[name] = size
                return
        self.unreadable += 1


def _size(start: bytes) -> tuple[int, int] | None:
    from PIL import Image

    try:
        with warnings.catch_warnings(action="ignore"), Image.open(BytesIO(start), formats=_FORMATS) as opened:
            return opened.size
    except Image.DecompressionBombError:
        return limits.PICTURE_PIXELS, limits.PICTURE_PIXELS
    except Exception:  # Pillow's decoders raise many kinds of error for a damaged file
        return None


def _fits(size: tuple[int, int]) -> bool:
    return max(size) <= limits.PICTURE_SIDE and size[0] * size[1] <= limits.PICTURE_PIXELS


def _is_safe(data: bytes) -> bool:
    size = _size(data)
    return size is not None and _fits(size)
