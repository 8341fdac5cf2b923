"""A wheel and a git URL each install into a clean environment outside the checkout, and work there."""

import json
import os
import re
import shutil
import subprocess
import sys
import urllib.request
import venv
from pathlib import Path

import pytest

pytestmark = pytest.mark.long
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


@pytest.fixture(params=["wheel", "git"])
def installed(request, tmp_path):
    """The `hotwash` program of a clean environment."""
    source = wheel_of(ROOT, tmp_path) if request.param == "wheel" else f"git+{ROOT.as_uri()}"
    venv.create(tmp_path / "clean", with_pip=True)
    scripts = tmp_path / "clean" / ("Scripts" if os.name == "nt" else "bin")
    run(scripts / "python", "-m", "pip", "install", source)
    return scripts / "hotwash"


def test_the_demo_every_scenario_and_the_server_run(installed, tmp_path, monkeypatch):
    (tmp_path / "club night").mkdir()
    monkeypatch.chdir(tmp_path / "club night")
    assert "What to try next" in run(installed, "demo")
    assert Path("hotwash-demo/report.html").exists()
    scenarios = [scenario["name"] for scenario in json.loads(run(installed, "scenarios", "--json"))]
    assert len(scenarios) == 9
    for name in scenarios:
        run(installed, "new", f"{name}.hotwash", "--scenario", name, "--seed", 1, "--option", "all")
        assert json.loads(run(installed, "auto", f"{name}.hotwash", "--json"))["over"]
    run(installed, "report", "angola.hotwash", "-o", "angola.md", "--games", 0)
    assert json.loads(run(installed, "sql", "results", "angola.hotwash", "--json"))
    command = [installed, "serve", "angola.hotwash", "--port", "0", "--no-open"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())[0]
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            page = direct.open(address).read().decode()
            files = re.findall(r'(?:src|href)="/?([^":]+\.(?:js|css))"', page)
            assert files
            assert all(direct.open(address + name).read() for name in files)
        finally:
            server.terminate()


@pytest.mark.parametrize("installed", ["wheel"], indirect=True)
def test_the_example_rule_set_passes_the_conformance_suite_with_no_checkout(installed, tmp_path):
    python, wheel = (
        installed.with_name("python"),
        wheel_of(ROOT / "docs" / "examples" / "hotwash-hill", tmp_path / "hill"),
    )
    run(python, "-m", "pip", "install", "pytest", wheel)
    report = run(python, "-m", "hotwash.adapters.testing", "hill", "--long", "-v", cwd=tmp_path)
    assert len(re.findall(r"\[.*hill.*\] PASSED", report)) > 20
