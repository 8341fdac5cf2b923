"""Reading lines from a person: with Tab and history at a terminal, and plainly from a pipe."""

import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.shortcuts import CompleteStyle

from hotwash.domain.model import plain

Completions = Callable[[Sequence[str]], Iterable[str]]
"""The words that may follow those already typed on the line."""


def is_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


class Keyboard:
    """Reads lines from a terminal or a pipe."""

    def __init__(self, completions: Completions = lambda _: (), keys: Mapping[str, str] | None = None) -> None:
        """Each of `keys` enters its line at once."""
        self.interactive = is_terminal()
        self._session: PromptSession[str] | None = None
        if self.interactive:
            bindings = KeyBindings()
            for key, line in (keys or {}).items():
                bindings.add(key)(partial(_enter, line))
            self._session = PromptSession(
                completer=_Words(completions), complete_style=CompleteStyle.READLINE_LIKE, key_bindings=bindings
            )

    def read(self, prompt: str, start_with: str = "") -> str | None:
        """The next line, or None when there are no more."""
        try:
            if self._session:
                return self._session.prompt(prompt, default=start_with)
            return sys.stdin.readline().lstrip("\ufeff") or None
        except (EOFError, KeyboardInterrupt):
            return None


def _enter(line: str, pressed: KeyPressEvent) -> None:
    pressed.app.exit(result=line)


class _Words(Completer):
    """Completes the word that is being typed."""

    def __init__(self, completions: Completions) -> None:
        self._completions = completions

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        *typed, stem = (document.text_before_cursor + "_").split()
        stem = stem[:-1]
        offered = list(self._completions(typed))
        found = [word for word in offered if word.startswith(plain(stem))] or [w for w in offered if plain(stem) in w]
        for word in found:
            yield Completion(word + " " * (len(found) == 1), -len(stem))
