"""What a game keeps of its module and its logs, so that later logs need neither again."""

import zlib
from base64 import b64decode, b64encode
from typing import Literal, TypeVar

from hotwash.adapters.vassal.reading.commands import BoardChoice
from hotwash.adapters.vassal.reading.module import Module
from hotwash.domain import limits
from hotwash.domain.errors import Damaged, quoted
from hotwash.domain.model import Model
from hotwash.replays.log.journal import SourceAdded

M = TypeVar("M", bound=Model)


class SetUp(Model):
    """A module, and the boards that this game chose for each of its windows."""

    module: Module
    boards: dict[str, tuple[BoardChoice, ...]]


def stored(kind: Literal["module", "log"], name: str, read: Model) -> SourceAdded:
    return SourceAdded(kind=kind, name=name, data=b64encode(zlib.compress(read.model_dump_json().encode())).decode())


def restored(source: SourceAdded, shape: type[M]) -> M:
    try:
        return shape.model_validate_json(zlib.decompressobj().decompress(b64decode(source.data), limits.FILE_BYTES))
    except (ValueError, zlib.error):
        raise Damaged(
            f"The game's copy of {quoted(source.name)} is damaged. Import all the logs into a new game."
        ) from None
