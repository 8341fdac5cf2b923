"""The programs that Hotwash is measured against, fetched from their registries for the benchmark only."""

import shutil
import subprocess
import sys
from pathlib import Path

FOLDER = Path(__file__).parent / ".peers"
CATANATRON = "catanatron==3.2.1"
BOARDGAME_IO = "boardgame.io@0.50.2"


def catanatron() -> Path:
    """The folder to import it from."""
    folder = FOLDER / "python"
    if not (folder / "catanatron").exists():
        subprocess.run([sys.executable, "-m", "pip", "install", "--quiet", "--target", folder, CATANATRON], check=True)
    return folder


def boardgame_io() -> Path | None:
    """Its node_modules, or None without npm."""
    folder, npm = FOLDER / "node", shutil.which("npm")
    if npm and not (folder / "node_modules" / "boardgame.io").exists():
        subprocess.run([npm, "install", "--silent", "--no-package-lock", "--prefix", folder, BOARDGAME_IO], check=True)
    return folder / "node_modules" if npm else None
