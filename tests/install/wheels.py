"""Building a wheel. `python -m tests.install.wheels FOLDER` builds Hotwash's there afresh, and prints its path."""

import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]


def run(*command, **settings):
    ran = subprocess.run(list(map(str, command)), capture_output=True, text=True, **settings)
    assert ran.returncode == 0, ran.stdout[-3000:] + ran.stderr[-3000:]
    return ran.stdout


def wheel_of(source, folder):
    """Built from a copy, so that the build leaves nothing in the checkout and takes nothing stale from it."""
    copy = shutil.copytree(source, folder / "source", ignore=shutil.ignore_patterns(".*", "build", "*.egg-info"))
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", folder / "dist", copy)
    (wheel,) = (folder / "dist").iterdir()
    return wheel


if __name__ == "__main__":
    shutil.rmtree(Path(sys.argv[1]) / "source", ignore_errors=True)
    shutil.rmtree(Path(sys.argv[1]) / "dist", ignore_errors=True)
    print(wheel_of(ROOT, Path(sys.argv[1])))
