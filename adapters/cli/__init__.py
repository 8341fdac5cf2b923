"""The `hotwash` command. A command's module is loaded only when it is run, so that each starts quickly."""

import gc
import sys
from collections.abc import Sequence
from importlib import import_module

import typer

from hotwash.adapters import debug
from hotwash.adapters.cli import streams
from hotwash.adapters.cli.help import PlainGroupHelp, PlainHelp
from hotwash.adapters.terminal.screen import complain
from hotwash.domain.errors import Impossible, Refused

FOUND, REFUSED, PART_USED, INTERRUPTED = 1, 2, 3, 130

COMMANDS = {
    "Start": {"demo": "demo", "start": "scenarios rules check new"},
    "Play": {"play": "status do play record undo auto umpire", "settings": "settings"},
    "Replay": {"replay": "show log replay", "branches": "branch branches promote diff"},
    "Disputes": {
        "verify": "verify",
        "disputes": "why audit correct",
        "chances": "odds luck",
        "notes": "note bookmark dispute ruling notes",
    },
    "Review": {
        "judging": "review hint",
        "serve": "serve",
        "report": "report",
        "sql": "sql tables",
        "exchange": "export import",
    },
    "What if": {"whatif": "whatif balance swings"},
}
"""Each heading of the help, its modules, and their commands. `import` is the function `import_`."""


def application(only: str | None = None) -> typer.Typer:
    app = typer.Typer(cls=PlainGroupHelp, add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)
    app.callback()(_hotwash)
    every = [
        (name, module, panel)
        for panel, modules in COMMANDS.items()
        for module, names in modules.items()
        for name in names.split()
    ]
    for name, module, panel in [command for command in every if command[0] == only] or every:
        function = getattr(import_module(f"{__name__}.{module}"), "import_" if name == "import" else name)
        # Words such as -3 are answers or text, not flags.
        settings = {"ignore_unknown_options": name in ("do", "umpire", "correct", "note", "dispute", "ruling")}
        app.command(name, cls=PlainHelp, rich_help_panel=panel, context_settings=settings)(function)
    return app


def run(words: Sequence[str]) -> int:
    """Carry out a command line, and return its exit code."""
    try:
        application(words[0] if words else None)(list(words), prog_name="hotwash")
    except SystemExit as exit_:
        if streams.is_closed_pipe(exit_.__context__):
            # Typer would exit with 1, which here means a finding.
            return 0
        return exit_.code if isinstance(exit_.code, int) else 0
    except Refused as refusal:
        debug.trace(refusal)
        complain(refusal)
        return REFUSED
    except Impossible as cause:
        debug.trace(cause)
        complain(
            f"The rules cannot go on: {cause}. Nothing was written. `hotwash umpire` can put the game right, "
            "and HOTWASH_DEBUG=1 shows the traceback."
        )
        return REFUSED
    return 0


def main() -> None:
    streams.set_encodings()
    # Most commands are over before a search for garbage could pay, and the one at exit never does.
    gc.set_threshold(200_000)
    code = 0
    try:
        code = run(sys.argv[1:])
        sys.stdout.flush()
    except OSError as error:
        if not streams.is_closed_pipe(error):
            raise
        streams.discard_output()
    except KeyboardInterrupt:
        code = INTERRUPTED
    gc.freeze()
    sys.exit(code)


def _version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"hotwash {version('hotwash')}")
        raise typer.Exit


def _hotwash(
    version: bool = typer.Option(False, "--version", callback=_version, is_eager=True, help="Print the version."),
) -> None:
    """Referee a tabletop wargame and keep a log that people can trust. Try `hotwash demo`."""
