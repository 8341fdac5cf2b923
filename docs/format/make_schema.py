"""Write schema.json, which describes the body of every record: python docs/format/make_schema.py"""

import json
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field, TypeAdapter

from hotwash.domain.events import Event
from hotwash.replays.log.journal import Entry
from hotwash.replays.log.store import FORMAT


def schema() -> dict[str, Any]:
    body: TypeAdapter[Event | Entry] = TypeAdapter(Annotated[Event | Entry, Field(discriminator="type")])
    heading = {"$schema": "https://json-schema.org/draft/2020-12/schema", "title": f"A Hotwash record, format {FORMAT}"}
    generated = body.json_schema()
    for definition in generated["$defs"].values():
        if "const" in definition.get("properties", {}).get("type", {}):
            definition["required"] = ["type", *definition.get("required", ())]
    return heading | generated


if __name__ == "__main__":
    Path(__file__).with_name("schema.json").write_bytes(json.dumps(schema(), indent=1).encode() + b"\n")
