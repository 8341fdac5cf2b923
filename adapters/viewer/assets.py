"""The page's templates, scripts and style sheets, read from the installed package."""

from functools import cache
from importlib.resources import files

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined

from hotwash.adapters.drawing.ground import ground, patterns
from hotwash.projections.escaping import escape_controls


@cache
def static_files() -> dict[str, str]:
    """The text of each script and style sheet, by file name."""
    folder = files(__package__).joinpath("static")
    return {file.name: file.read_text("utf-8") for file in folder.iterdir() if file.name.endswith((".js", ".css"))}


@cache
def _templates(package: str) -> Environment:
    loaders = [PackageLoader(package), PackageLoader(__package__)]
    environment = Environment(
        loader=ChoiceLoader(loaders), autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.globals.update(ground=ground, patterns=patterns)
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return environment


def render(package: str, template: str, /, **values: object) -> str:
    """Fill in one of a package's templates, which may extend the viewer's shell."""
    return escape_controls(_templates(package).get_template(template).render(values))
