"""Finds every command, API method and route by introspection, and calls it on a fresh copy of the game."""

import inspect
import re
import shutil
import tempfile
from collections.abc import Callable
from contextlib import chdir, contextmanager
from functools import partial
from pathlib import Path
from typing import NamedTuple

from fastapi.testclient import TestClient
from typer.main import get_command

from hotwash.adapters import api, cli
from hotwash.adapters.reports.debrief import html_report, write_report
from hotwash.adapters.storage.sqlite_store import open_log
from hotwash.adapters.testing.commands import hotwash
from hotwash.adapters.web.app import application
from hotwash.adapters.web.session import Session
from hotwash.domain.errors import Impossible
from tests.secrets.arguments import Parameter, Text, typed_at_a_prompt
from tests.secrets.canaries import GAME

_TYPES = {"bool": bool, "boolean": bool, "int": int, "integer": int}


class Entry(NamedTuple):
    """`call(side, arguments)` returns whether it succeeded, and all that it said."""

    title: str
    name: str
    parameters: list[Parameter]
    call: Callable


def all_commands():
    return get_command(cli.application()).commands


def takes_a_side(command):
    return any("--as" in parameter.opts for parameter in command.params)


def commands(planted):
    for name, command in all_commands().items():
        if takes_a_side(command):
            parameters = [
                Parameter(p.name, bool if getattr(p, "is_flag", False) else str, p.required)
                for p in command.params
                if "--as" not in p.opts
            ]
            yield Entry(f"hotwash {name}", name, parameters, partial(_run_command, planted, name, command))


def methods(_):
    """`Game`'s methods on each branch, and the functions that take a side."""
    for name, method in inspect.getmembers(api.Game, inspect.isfunction):
        if not name.startswith("_"):
            parameters = {p.name: p for p in [Parameter("branch", str, False), *_signature(method)[1:]]}
            yield Entry(f"Game.{name}", name, list(parameters.values()), partial(_call_method, method))
    for name in api.__all__:
        if inspect.isfunction(function := getattr(api, name)) and "side" in inspect.signature(function).parameters:
            parameters = [p for p in _signature(function) if p.name != "side"]
            yield Entry(f"api.{name}", name, parameters, partial(_call_function, function))


def routes(planted):
    app = application(None, 8765)
    client, schema = TestClient(app, "http://127.0.0.1:8765"), app.openapi()
    for path, verbs in schema["paths"].items():
        for verb, route in verbs.items():
            outside = {p["name"]: p for p in route.get("parameters", ())}
            parameters = [Parameter(name, _type(p["schema"]), p["required"]) for name, p in outside.items()]
            body = _body(schema, route)
            parameters += [
                Parameter(name, _type(field), name in body.get("required", ()))
                for name, field in body.get("properties", {}).items()
                if name != "head"
            ]
            call = partial(_request, planted, client, verb, path, outside, body)
            yield Entry(f"{verb.upper()} {path}", path.rpartition("/")[2], parameters, call)


@contextmanager
def fresh_copy(planted):
    """Work in a copy of the game's folder. Yields a function that returns the text of every file written since."""
    with tempfile.TemporaryDirectory() as folder, chdir(shutil.copytree(planted.folder, folder, dirs_exist_ok=True)):
        before = set(Path().iterdir())

        def written():
            # Whoever holds a game file holds every secret.
            new = [path for path in Path().rglob("*") if path not in before and ".hotwash" not in path.name]
            return "\n".join(f"{path}\n{path.read_bytes().decode('latin-1')}" for path in new if path.is_file())

        yield written


def _run_command(planted, name, command, side, arguments):
    words = [name, *(["--as", side] if side else [])]
    for parameter in command.params:
        value = arguments.get(parameter.name)
        if isinstance(value, Text):
            Path("given.txt").write_text(value, "utf-8")
            value = "given.txt"
        if isinstance(value, bool):
            words.append(parameter.opts[0] if value else parameter.secondary_opts[0])
        elif value is not None:
            words += [parameter.opts[0], value] if parameter.opts[0].startswith("-") else _words(parameter, value)
    ran = hotwash(*words, typed=typed_at_a_prompt(planted), code=None)
    return ran.code in (0, cli.FOUND), ran.out + ran.err


def _words(parameter, value):
    return [value] if parameter.nargs == 1 else value.split()


def _signature(function):
    return [
        Parameter(name, _TYPES.get(getattr(p.annotation, "__name__", ""), str), p.default is p.empty)
        for name, p in inspect.signature(function).parameters.items()
    ]


def _call_method(method, side, arguments):
    own = inspect.signature(method).parameters
    given = {name: [value] if own[name].default == () else value for name, value in arguments.items() if name in own}
    with api.Game(GAME, branch=arguments.get("branch", "main")) as game:
        return _outcome(partial(method, game.seen_by(side), **given))


def _call_function(function, side, arguments):
    return _outcome(partial(function, **arguments, side=side))


def _outcome(call):
    try:
        return True, repr(call())
    except (api.Refused, Impossible) as error:
        return False, repr(error)


def _type(schema):
    return _TYPES.get(schema.get("type"), str)


def _body(schema, route):
    reference = re.search(r"#/components/schemas/(\w+)", str(route.get("requestBody")))
    return schema["components"]["schemas"][reference[1]] if reference else {}


def _request(planted, client, verb, path, outside, body, side, arguments):
    query = {name: value for name, value in arguments.items() if name in outside}
    fields = body.get("properties", {})
    sent = {k: [v] if fields[k].get("type") == "array" else v for k, v in arguments.items() if k in fields}
    with open_log(Path(GAME)) as log:
        session = client.app.state.session = Session(log, html_report, only=side, write_report=write_report)
        line = log.line(query.get("branch", "main"))
        if "head" in fields:
            sent["head"] = {"stream": session.page_data.stream(line), "length": len(line)}
        if "{number}" in path:
            _job_result(client, client.post("/api/whatif", json={"at": planted.end, "games": 1}))
        reply = client.request(verb, path.format(**query), params=query, json=sent if verb == "post" else None)
        return reply.is_success, reply.text + _job_result(client, reply)


def _job_result(client, reply):
    if not reply.text.startswith('{"job"'):
        return ""
    number = reply.json()["job"]
    client.app.state.session.jobs.get(number)._thread.join()
    return client.get(f"/api/jobs/{number}").text
