"""Hotwash works in a clean environment: from a wheel, from a git URL, and with its oldest allowed dependencies."""

import json
import os
import re
import subprocess
import tomllib
import urllib.request
import venv
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet

from tests.install.wheels import ROOT, run, wheel_of

pytestmark = pytest.mark.long


def lowest_versions():
    """Each direct dependency, pinned to its lower bound."""
    pins = []
    for dependency in tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]:
        requirement = Requirement(dependency)
        bounds = [bound.version for bound in requirement.specifier if bound.operator in (">=", "~=", "==")]
        assert bounds, f"pyproject.toml gives {requirement.name} no lower bound."
        requirement.specifier = SpecifierSet(f"=={bounds[0]}")
        pins.append(requirement)
    return pins


@pytest.fixture(params=["wheel", "git", "lowest-versions"])
def installed(request, tmp_path):
    """The `hotwash` program of a clean environment."""
    source = f"git+{ROOT.as_uri()}" if request.param == "git" else wheel_of(ROOT, tmp_path)
    pins = lowest_versions() if request.param == "lowest-versions" else []
    venv.create(tmp_path / "clean", with_pip=True)
    scripts = tmp_path / "clean" / ("Scripts" if os.name == "nt" else "bin")
    run(scripts / "python", "-m", "pip", "install", source, *pins)
    return scripts / "hotwash"


def test_the_demo_every_scenario_and_the_server_run(installed, tmp_path, monkeypatch):
    (tmp_path / "club night").mkdir()
    monkeypatch.chdir(tmp_path / "club night")
    assert "What to try next" in run(installed, "demo")
    assert Path("hotwash-demo/report.html").exists()
    scenarios = [scenario["name"] for scenario in json.loads(run(installed, "scenarios", "--json"))]
    assert len(scenarios) == 12
    for name in scenarios:
        run(installed, "new", f"{name}.hotwash", "--scenario", name, "--seed", 1, "--option", "all")
        assert json.loads(run(installed, "auto", f"{name}.hotwash", "--json"))["over"]
    run(installed, "report", "angola.hotwash", "-o", "angola.md", "--games", 0)
    assert json.loads(run(installed, "sql", "results", "angola.hotwash", "--json"))
    assert "Usage: hotwash" in run(installed, "--help")
    command = [installed, "serve", "angola.hotwash", "--port", "0", "--no-open"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())[0]
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            page = direct.open(address).read().decode()
            files = re.findall(r'(?:src|href)="/?([^":]+\.(?:js|css))"', page)
            assert files
            assert all(direct.open(address + name).read() for name in files)
            assert json.load(direct.open(address + "api/outlook"))["branches"]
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
