"""The build is in pyproject.toml. With HOTWASH_COMPILE=1, as in `make fast`, this adds modules compiled by mypyc."""

import ast
import os
import shutil
import sys
from pathlib import Path

from setuptools import Extension, setup

LAYERS = ("domain", "projections", "replays", "adapters")

PLAYOUTS = (
    "domain/state.py",
    "domain/engine/*.py",
    "domain/rulesets/**/*.py",
    "projections/orders.py",
    "replays/whatif/players.py",
)
"""Where generated games spend their time."""

COLD = (
    *("__init__.py", "setup.py", "edits.py", "upgrade.py", "map/drawing.py", "freeform/*", "freeform/bot/*"),
    *("edit_names.py", "umpire.py", "notation.py", "spread.py"),
    *("homebrew/checks/*", "homebrew/language/*", "homebrew/texts.py"),
)
"""What runs once or never in a game, and would only lengthen the build."""


def compilable(patterns: tuple[str, ...]) -> list[Path]:
    """The modules that behave the same compiled.

    mypyc cannot compile a pydantic model, and it silently makes a `cached_property` an ordinary one. It turns a 3 that
    is declared as a `float` into 3.0, which the log writes differently, so only bots may have floats: they log none.
    """
    trees = {path: list(ast.walk(ast.parse(path.read_bytes()))) for path in Path("domain").rglob("*.py")}
    classes = [(path, node) for path, nodes in trees.items() for node in nodes if isinstance(node, ast.ClassDef)]
    models, left_out, known = {"BaseModel"}, set(), 0
    while known < len(models):
        known = len(models)
        for path, node in classes:
            if models.intersection(map(ast.unparse, node.bases)):
                models.add(node.name)
                left_out.add(path)
    for path, nodes in trees.items():
        names = {node.id for node in nodes if isinstance(node, ast.Name)}
        if "cached_property" in names or ("float" in names and "bot" not in path.parts):
            left_out.add(path)
    found = (path for pattern in patterns for path in Path().glob(pattern))
    return sorted(path for path in found if path not in left_out and not any(map(path.match, COLD)))


def compiled_modules() -> list[Extension]:
    from mypyc.build import mypycify

    # mypyc names a module after its path, so it needs the layers inside a folder called hotwash.
    sources = Path("build", "sources")
    shutil.rmtree(sources, ignore_errors=True)
    for layer in LAYERS:
        shutil.copytree(layer, sources / "hotwash" / layer)
    os.environ["MYPYPATH"] = str(sources)
    paths = [str(sources / "hotwash" / path) for path in compilable(PLAYOUTS)]
    extensions = mypycify(
        # The build has none of the libraries, so it cannot check the modules that stay plain. `make lint` does.
        ["--config-file=", "--explicit-package-bases", "--ignore-missing-imports", "--follow-imports=silent", *paths],
        opt_level=os.environ.get("MYPYC_OPT_LEVEL", "1"),
        debug_level="0",
        group_name="hotwash.domain.compiled",
    )
    for extension in extensions if os.name != "nt" else ():
        # Nobody can act on warnings about generated C, and looking for them is slow.
        quiet = "-w", "-Wno-misleading-indentation"
        # Nothing else calls into the library, so its calls need not go through a table.
        direct = ("-fvisibility=hidden", "-fno-plt") if sys.platform == "linux" else ()
        extension.extra_compile_args = [*extension.extra_compile_args, *quiet, *direct]
    return extensions


if os.environ.get("HOTWASH_COMPILE") == "1":
    # Only a wheel is compiled. In an editable install, compiled modules would hide every later edit.
    setup(setup_requires=["mypy>=2.5,<3"], ext_modules=compiled_modules() if "bdist_wheel" in sys.argv else [])
else:
    setup()
