"""Every tool of the editor, and how one changes the text."""

from typing import Annotated, TypeAlias

from pydantic import Field

from hotwash.adapters.editor import area_tools, grid_tools, terrain_tools, unit_tools
from hotwash.adapters.editor.draft import HOMEBREW, Draft, Tool
from hotwash.adapters.editor.rewriting import read, rewritten
from hotwash.domain.errors import Refused

AnyTool: TypeAlias = Annotated[
    grid_tools.UsePicture
    | grid_tools.LayGrid
    | grid_tools.Nudge
    | area_tools.DrawArea
    | area_tools.NamePlace
    | area_tools.LinkAreas
    | area_tools.RemoveArea
    | terrain_tools.AddTerrain
    | terrain_tools.Paint
    | terrain_tools.DrawRoad
    | terrain_tools.DrawHexsides
    | terrain_tools.ShowTerrain
    | unit_tools.AddSide
    | unit_tools.ChangeSide
    | unit_tools.AddKind
    | unit_tools.AddUnit
    | unit_tools.MoveUnit
    | unit_tools.RemoveUnit
    | unit_tools.PictureCounter,
    Field(discriminator="tool"),
]


def use(tool: Tool, text: str) -> str:
    """The text as a tool leaves it. No tool may leave a map that cannot be drawn."""
    draft = Draft(read(text))
    if draft.data.get("ruleset") != HOMEBREW:
        raise Refused(f'These tools are for a scenario with ruleset = "{HOMEBREW}". Change this one under Rules.')
    for key in ("sides", "kinds", "units"):
        for name in draft.table(key) if key in draft.data else ():
            draft.table(key, name)
    tool.apply(draft)
    if "map" in draft.data:
        draft.board  # noqa: B018 - it raises
    return rewritten(text, draft.data)
