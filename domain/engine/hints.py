"""Hints that are worded only if somebody reads them. Bots answer most questions, and read none."""

from collections.abc import Callable, Iterator, Mapping


class Hints(Mapping[str, str]):
    """They describe the position as it is when they are first read."""

    def __init__(self, word: Callable[[], dict[str, str]]) -> None:
        self._word = word
        self._worded: dict[str, str] | None = None

    def worded(self) -> dict[str, str]:
        if self._worded is None:
            self._worded = self._word()
        return self._worded

    def __getitem__(self, option: str) -> str:
        return self.worded()[option]

    def __iter__(self) -> Iterator[str]:
        return iter(self.worded())

    def __len__(self) -> int:
        return len(self.worded())
