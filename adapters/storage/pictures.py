"""A game's pictures: read from a scenario's folder or handed over as bytes, made safe, and checked again when shown."""

import warnings
from base64 import b64decode, b64encode
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from hashlib import sha256
from io import BytesIO
from pathlib import Path, PureWindowsPath
from typing import TYPE_CHECKING, NamedTuple

from hotwash.adapters.drawing.images import Faces, Image
from hotwash.adapters.storage import files
from hotwash.domain import limits
from hotwash.domain.errors import Refused, quoted
from hotwash.domain.maps.schema import Chart
from hotwash.replays.log.journal import Journal, PictureAdded

if TYPE_CHECKING:
    import PIL.Image

_READ = ("PNG", "JPEG", "GIF", "WEBP", "BMP", "TIFF")
_STORED = ("PNG", "JPEG")
_MOST_LOSSLESS = 1_000_000
"""Pixels. A larger picture is stored as a JPEG, since a scan is several times larger as a PNG."""


class Cleaned(NamedTuple):
    """A picture as we encoded it, with its upright size before any shrinking."""

    data: bytes
    media_type: str
    width: int
    height: int


def read_pictures(folder: Path, names: Iterable[str]) -> Iterator[tuple[str, bytes]]:
    """The bytes of the files that a scenario names, which must be in its folder or below it."""
    for name in names:
        yield name, read_within(folder, name, limits.PICTURE_BYTES, "picture")


def read_within(folder: Path, name: str, most: int, what: str) -> bytes:
    written = PureWindowsPath(name)  # which takes either kind of slash
    path = folder.joinpath(*written.parts)
    try:
        if written.anchor or not path.resolve().is_relative_to(folder.resolve()):
            raise Refused(f"The {what} {quoted(name)} is outside the scenario's folder. Copy it there.")
        return files.read_bytes(path, most, f"a {what}")
    except (OSError, ValueError, RuntimeError) as error:
        raise files.cannot("read", path, error) from None


def picture_entries(pictures: Iterable[tuple[str, bytes]], chart: Chart) -> list[PictureAdded]:
    """Journal entries for pictures given by name and bytes. All but the chart's own are shrunk to counters."""
    names: dict[bytes, list[str]] = defaultdict(list)
    total, maps = 0, set(chart.picture_files())
    for count, (name, raw) in enumerate(pictures, 1):
        data = clean(name, raw, limits.PICTURE_SIDE if name in maps else limits.COUNTER_SIDE).data
        total += 0 if data in names else len(data)
        if count > limits.PICTURES or total > limits.ALL_PICTURES_BYTES:
            raise Refused(
                f"A game may have {limits.PICTURES:,} pictures, of {limits.ALL_PICTURES_BYTES // 2**20} MB in all, "
                f"and {quoted(name)} is past that. Use fewer or smaller ones."
            )
        names[data].append(name)
    return [
        PictureAdded(hash=sha256(data).hexdigest(), names=tuple(called), data=b64encode(data).decode())
        for data, called in names.items()
    ]


def map_image(journal: Journal, chart: Chart, longest: int = limits.PICTURE_SIDE) -> Image | None:
    """The picture to draw a chart on, unless it is missing or unsound."""
    entry = journal.pictures.get(chart.picture.file) if chart.picture else None
    return _checked(entry, longest, limits.PICTURE_PIXELS) if entry else None


def board_images(journal: Journal, chart: Chart, longest: int = limits.PICTURE_SIDE) -> dict[str, Image]:
    """The sound pictures of the windows' boards, by name."""
    names = {board.file for window in chart.windows for board in window.boards if board.file}
    entries = {name: journal.pictures[name] for name in names & journal.pictures.keys()}
    distinct = {entry.hash: entry for entry in entries.values()}
    images = {key: _checked(entry, longest, limits.PICTURE_PIXELS) for key, entry in distinct.items()}
    return {name: image for name, entry in entries.items() if (image := images[entry.hash])}


def counter_images(journal: Journal, chart: Chart) -> Faces:
    """The sound pictures for counters, with any that the journal gains later."""
    maps = set(chart.picture_files())
    images: dict[str, Image | None] = {}

    def load(name: str) -> Image | None:
        if name in maps or not (entry := journal.pictures.get(name)):
            return None
        if entry.hash not in images:
            images[entry.hash] = _checked(entry, limits.COUNTER_SIDE, limits.COUNTER_SIDE**2)
        return images[entry.hash]

    return Faces(load)


def clean(
    name: str, raw: bytes, longest: int, formats: tuple[str, ...] = _READ, most: int = limits.PICTURE_PIXELS
) -> Cleaned:
    """Decode a picture of up to `most` pixels, turn it upright, fit it in `longest`, and encode its pixels alone."""
    from PIL import Image, ImageOps

    too_large = Refused(
        f"The picture {quoted(name)} is too large. The limit is {limits.PICTURE_BYTES // 2**20} MB, "
        f"{most:,} pixels, and {limits.PICTURE_SIDE:,} each way. Save a smaller copy."
    )
    if len(raw) > limits.PICTURE_BYTES:
        raise too_large
    try:
        # Pillow warns of large pictures and odd metadata, and we refuse the one and drop the other.
        with warnings.catch_warnings(action="ignore"), Image.open(BytesIO(raw), formats=formats) as opened:
            if opened.width * opened.height > most or max(opened.size) > limits.PICTURE_SIDE:
                raise too_large
            ImageOps.exif_transpose(opened, in_place=True)
            pixels = _in_colour(opened)
    except Refused:
        raise
    except Image.DecompressionBombError:
        raise too_large from None
    except Exception:  # Pillow's decoders raise many kinds of error for a damaged file
        raise Refused(f"{quoted(name)} is damaged, or is not a picture. Save it as a PNG or a JPEG.") from None
    size = pixels.size
    pixels.thumbnail((longest, longest))
    return Cleaned(*_encoded(pixels), *size)


def _in_colour(opened: "PIL.Image.Image") -> "PIL.Image.Image":
    if opened.mode.startswith("I;16"):  # converting would turn all but the darkest greys white
        opened = opened.convert("I").point(lambda grey: grey / 256)
    pixels = opened.convert("RGBA" if opened.has_transparency_data else "RGB")
    pixels.info = {}
    return pixels


def _encoded(pixels: "PIL.Image.Image") -> tuple[bytes, str]:
    from PIL import Image

    out = BytesIO()
    if pixels.width * pixels.height <= _MOST_LOSSLESS:
        pixels.save(out, "PNG")
        return out.getvalue(), "image/png"
    if pixels.mode == "RGBA":
        pixels, clear = Image.new("RGB", pixels.size, "white"), pixels
        pixels.paste(clear, mask=clear)
    pixels.save(out, "JPEG", quality=85)
    return out.getvalue(), "image/jpeg"


def _checked(entry: PictureAdded, longest: int, most: int) -> Image | None:
    """Anyone can write a game file, so no byte of its pictures is passed on: they are encoded afresh."""
    with suppress(ValueError, Refused):
        raw = b64decode(entry.data, validate=True)
        if sha256(raw).hexdigest() == entry.hash:
            data, media_type, width, height = clean(entry.names[0], raw, longest, _STORED, most)
            return Image(entry.hash[:16], f"data:{media_type};base64,{b64encode(data).decode()}", width, height)
    return None
