"""The example rule set, loaded from its folder with any changes to its text, and registered for one test."""

import shutil
import sys
from importlib.metadata import EntryPoint
from pathlib import Path

from hotwash.domain import registry
from hotwash.domain.scenarios import loading

SOURCE = Path(__file__).parents[1] / "docs" / "examples" / "hotwash-hill" / "hotwash_hill"


def install(monkeypatch, folder, changes=None):
    """Returns the text of its one module. Each key of `changes` is replaced by its value, in the scenario too."""
    package = shutil.copytree(SOURCE, folder / "hotwash_hill", ignore=shutil.ignore_patterns("__pycache__"))
    texts = {path: path.read_text("utf-8") for path in (package / "__init__.py", package / "scenarios" / "hill.toml")}
    for old, new in (changes or {}).items():
        assert any(old in text for text in texts.values()), old
        texts = {path: text.replace(old, new) for path, text in texts.items()}
    for path, text in texts.items():
        path.write_text(text, "utf-8")
    monkeypatch.syspath_prepend(folder)
    monkeypatch.setitem(sys.modules, "hotwash_hill", None)
    del sys.modules["hotwash_hill"]
    installed = {"hill": EntryPoint("hill", "hotwash_hill:RULES", "")} | registry._installed()
    monkeypatch.setattr(registry, "_installed", lambda: installed)
    loading._checked.cache_clear()
    return texts[package / "__init__.py"]


def line_of(text, words):
    return next(number for number, line in enumerate(text.split("\n"), 1) if words in line)
