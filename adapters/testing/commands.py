"""Running the `hotwash` command in this process, as a user would type it."""

import contextlib
import io
import json
import shlex
import sys
from typing import Any, NamedTuple
from unittest import mock

from hotwash.adapters.cli import run

PROGRAM = (sys.executable, "-m", "hotwash.adapters.cli")
"""For tests that need a process of their own."""


class Ran(NamedTuple):
    code: int
    out: str
    err: str

    def json(self) -> Any:
        return json.loads(self.out)

    def lines(self) -> list[Any]:
        return [json.loads(line) for line in self.out.splitlines()]


def hotwash(*words: object, typed: str = "", code: int | None = 0) -> Ran:
    """Run a command and check its exit code (None for any). A lone string is split as a shell would split it."""
    line = shlex.split(str(words[0])) if len(words) == 1 else [str(word) for word in words]
    out, err = (io.TextIOWrapper(io.BytesIO(), "utf-8", newline="\n", write_through=True) for _ in range(2))
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err), mock.patch("sys.stdin", io.StringIO(typed)):
        ran = Ran(run(line), out.buffer.getvalue().decode(), err.buffer.getvalue().decode())
    assert code in (None, ran.code), f"hotwash {shlex.join(line)} exited with {ran.code}:\n{ran.out[-2000:]}{ran.err}"
    return ran
