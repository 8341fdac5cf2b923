"""The page's templates, scripts and style sheets, read from the installed package."""

from functools import cache
from importlib.resources import files

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined

from hotwash.adapters.drawing.ground import ground, patterns


@cache
def static_files() -> dict[str, str]:
    folder = files(__package__).joinpath("static")
    return {file.name: file.read_text("utf-8") for file in folder.iterdir() if file.name.endswith((".js", ".css"))}


@cache
def templates() -> Environment:
    loaders = [PackageLoader(f"hotwash.adapters.{package}") for package in ("web", "reports")]
    environment = Environment(
        loader=ChoiceLoader(loaders), autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.globals.update(ground=ground, patterns=patterns)
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return environment


def render(template: str, /, **values: object) -> str:
    return templates().get_template(template).render(values)
