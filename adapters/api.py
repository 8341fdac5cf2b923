"""Hotwash from Python. Each command has a twin here, which returns what the command prints with `--json`.

This module is the public interface for programs. The rest of the package may change between releases.
"""

from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any, Literal, Self, TypeAlias

from hotwash.adapters.runners.processes import ProcessRunner
from hotwash.adapters.storage import exports, files
from hotwash.adapters.storage.games import (
    ScenarioCheck,
    ScenarioInfo,
    check_file,
    list_scenarios,
    load_scenario,
    new_game,
    record_file,
)
from hotwash.adapters.storage.imports import import_files
from hotwash.adapters.storage.integrity import Verification, verify_file
from hotwash.adapters.storage.rule_files import amendment_for
from hotwash.adapters.storage.sqlite_store import open_log
from hotwash.domain.errors import Damaged, Illegal, Refused, Stale
from hotwash.domain.rulebook import Rules
from hotwash.domain.scenarios import loading
from hotwash.projections.board import Board, board
from hotwash.projections.entries import Filter
from hotwash.projections.luck import Luck
from hotwash.projections.luck import luck as luck_of
from hotwash.projections.narrative import narrate, story
from hotwash.projections.why import Why, why
from hotwash.replays.correction import correct
from hotwash.replays.correction.correct import Correction
from hotwash.replays.disputes import chances, notes
from hotwash.replays.disputes.annotations import LogEntry, log_entries
from hotwash.replays.disputes.audit import Audit, audit
from hotwash.replays.disputes.cautions import promotion_cautions
from hotwash.replays.disputes.chances import Odds
from hotwash.replays.disputes.notes import Note
from hotwash.replays.disputes.remedies import Remedy
from hotwash.replays.exchange.importing import Imported
from hotwash.replays.log.journal import GAME_MASTER, MAIN
from hotwash.replays.log.lines import Line
from hotwash.replays.play import answering, branching, settings
from hotwash.replays.play.branching import BranchInfo, UndoneInfo
from hotwash.replays.play.diff import Diff, diff
from hotwash.replays.play.edit_checks import NearMiss
from hotwash.replays.play.plans import Plan
from hotwash.replays.play.positions import position
from hotwash.replays.play.settings import Settings
from hotwash.replays.play.status import Status, status
from hotwash.replays.play.undo_preview import UndoPreview, preview_undo
from hotwash.replays.play.words import split
from hotwash.replays.review.hint import hint
from hotwash.replays.review.results import Hint, Review
from hotwash.replays.review.review import review
from hotwash.replays.review.swings import Swings, swings
from hotwash.replays.whatif import alternatives
from hotwash.replays.whatif.alternatives import WhatIf
from hotwash.replays.whatif.balance import Balance
from hotwash.replays.whatif.balance import balance as balance_of

__all__ = [
    "Audit",
    "Balance",
    "Board",
    "BranchInfo",
    "Correction",
    "Damaged",
    "Diff",
    "DoResult",
    "EditResult",
    "Game",
    "Hint",
    "Illegal",
    "ImportResult",
    "LogEntry",
    "Luck",
    "Note",
    "Odds",
    "Plan",
    "PromoteResult",
    "Refused",
    "Review",
    "Rules",
    "ScenarioCheck",
    "ScenarioInfo",
    "SettingsResult",
    "Stale",
    "Status",
    "Swings",
    "UndoPreview",
    "UndoResult",
    "Verification",
    "WhatIf",
    "Why",
    "balance",
    "check",
    "import_",
    "new",
    "record",
    "rules",
    "scenarios",
    "sql",
    "tables",
    "verify",
]  # fmt: skip

File: TypeAlias = str | PathLike[str]
Position: TypeAlias = int | str
Data: TypeAlias = dict[str, Any]
"""A row of a query's answer. Every other result is a TypedDict."""


class DoResult(Status):
    unused: list[str]
    """The words that were not played, if a bad one came after the engine had rolled."""
    plan: Plan | None
    """What is left of a group's order, or of a destination given ahead. Pass it with the next answer."""
    notices: list[str]


class SettingsResult(Status):
    settings: Settings


class EditResult(Status):
    new: list[str]
    """The traits or the marker that the game had never had."""


class UndoResult(Status):
    undone: UndoneInfo


class PromoteResult(Status):
    kept_as: str
    """The name that the old main line now has."""
    cautions: list[str]
    """What came onto the main line that is worth knowing: faults, edits, typed dice and changes of dice."""


class ImportResult(Status, Imported):
    """The main line's status, and what the import changed."""


class Game:
    """An open game file, on one branch, from one viewpoint. Each call first takes in what others have written.

    Close it before copying the file.
    """

    def __init__(self, path: File, *, branch: str = MAIN, side: str | None = None, author: str = GAME_MASTER) -> None:
        self._path, self._author = Path(path), author
        self._log = open_log(self._path)
        try:
            self._branch, self._side = self._log.line(branch).name, self._log.line(branch).side(side)
        except Refused:
            self.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *failure: object) -> None:
        self.close()

    def close(self) -> None:
        self._log.store.close()

    def on(self, branch: str) -> Self:
        """The same open file, on another branch."""
        self._log.refresh()
        other = copy(self)
        other._branch = self._log.line(branch).name
        return other

    def seen_by(self, side: str | None) -> Self:
        """The same open file, as a side knows it. None is the umpire."""
        other = copy(self)
        other._side = self._line().side(side)
        return other

    def status(self) -> Status:
        return status(self._log, self._line(), self._side)

    def do(self, words: str | Iterable[str], *, expect: str | None = None, plan: Plan | None = None) -> DoResult:
        """Raises `Illegal`, unless the engine has rolled: then play is kept, and the result has `unused` words."""
        played = answering.do(self._log, self._line(), words, expect=expect, side=self._side, plan=plan)
        return {**self.status(), "unused": played.unused, "plan": played.plan, "notices": played.notices}

    def settings(
        self,
        *,
        dice: str | Mapping[str, str] | None = None,
        bots: Mapping[str, str] | None = None,
        answers: Sequence[str] = (),
        drop: Sequence[str] = (),
    ) -> SettingsResult:
        """With no arguments it changes nothing."""
        line, side = self._line(), self._side
        if dice or bots or answers or drop:
            by_side = settings.side_dice(line, dice, {}, side) if isinstance(dice, str) else dice
            settings.change(
                self._log, line, dice=by_side, bots=bots, standing=answers, drop=drop, author=self._author, side=side
            )
        return {**self.status(), "settings": settings.settings(self._log, line, side)}

    def auto(self, bot: str = "sensible", *, turns: int | None = None, sides: Iterable[str] = ()) -> Status:
        line = self._line()
        answering.auto(self._log, line, answering.bot_seats(line, bot, sides, self._side), turns)
        return self.status()

    def preview_undo(self, *, die: bool = False) -> UndoPreview:
        return preview_undo(self._log, self._line(), "die" if die else "order", self._side)

    def undo(self, why: str | None = None, *, die: bool = False, expect: str | None = None) -> UndoResult:
        undone = branching.undo(
            self._log, self._line(), why, self._author, self._side, what="die" if die else "order", expect=expect
        )
        return {**self.status(), "undone": undone.data()}

    def umpire(self, edit: str | Sequence[str], *, why: str, new: bool = False) -> EditResult:
        words = split(edit) if isinstance(edit, str) else edit
        try:
            played = answering.umpire(self._log, self._line(), words, why, self._author, side=self._side, insist=new)
        except NearMiss as refusal:
            raise Refused(f"{refusal} If the name is meant, pass new=True.") from None
        return {**self.status(), "new": played.new}

    def show(self, at: Position = "end") -> Board:
        line, n = self._at(at)
        return board(line.state(n, self._side))

    def log(
        self, *, turn: int | None = None, unit: str | None = None, rule: str | None = None, type: str | None = None
    ) -> list[LogEntry]:
        line = self._line()
        turns, words = [] if turn is None else [turn], ([word] if word else [] for word in (unit, rule, type))
        return list(log_entries(self._log, line, self._side, Filter.typed(line.events, self._side, turns, *words)))

    def story(self) -> list[str]:
        """What `log` prints without `--json`, less the notes."""
        return [passage.text for passage in story(narrate(self._line().events, self._side))]

    def branch(
        self,
        name: str,
        *,
        at: Position,
        readings: Mapping[str, str] | None = None,
        values: Mapping[str, object] | None = None,
        rules: str | Path | None = None,
        same_dice: bool = False,
        why: str | None = None,
    ) -> Self:
        """Returns this game on the new branch."""
        make = partial(correct.same_dice, side=self._side) if same_dice else branching.branch
        amendment = amendment_for(self._line(), values, rules)
        make(self._log, *self._at(at), name, readings=readings, amendment=amendment, author=self._author, reason=why)
        return self.on(name)

    def branches(self) -> list[BranchInfo]:
        self._log.refresh()
        return [branch.data(self._side) for branch in branching.branches(self._log)]

    def promote(self, name: str) -> PromoteResult:
        line = self.on(name)._line()
        cautions = promotion_cautions(self._log, line, self._side)
        kept_as = branching.promote(self._log, line)
        return {**self.on(MAIN).status(), "kept_as": kept_as, "cautions": cautions}

    def diff(self, a: str, b: str) -> Diff:
        return diff(self.on(a)._line(), self._log.line(b), self._side)

    def why(self, n: Position) -> Why:
        line, at = self._at(n)
        return why(line.events, at, self._side)

    def audit(
        self,
        readings: Mapping[str, str] | None = None,
        *,
        values: Mapping[str, object] | None = None,
        rules: str | Path | None = None,
    ) -> Audit:
        line = self._line()
        return audit(self._log, line, readings=readings, amendment=amendment_for(line, values, rules), side=self._side)

    def correct(
        self,
        n: Position,
        words: str,
        *,
        name: str,
        preview: bool = False,
        bot: str | None = None,
        why: str | None = None,
    ) -> Correction:
        line, at = self._at(n)
        return correct.correct(
            self._log, line, at, split(words), name,
            bot=bot, preview=preview, author=self._author, reason=why, side=self._side,
        )  # fmt: skip

    def note(self, n: Position, text: str, *, audience: Iterable[str] = ()) -> Note:
        return self._remark("note", n, text, audience)

    def bookmark(self, n: Position, name: str, *, audience: Iterable[str] = ()) -> Note:
        return self._remark("bookmark", n, name, audience)

    def dispute(self, n: Position, text: str, *, audience: Iterable[str] = ()) -> Note:
        return self._remark("dispute", n, text, audience)

    def ruling(
        self,
        dispute: int,
        text: str,
        *,
        remedy: Literal["stand", "edit", "branch", "reading"] | None = None,
        refers_to: str = "",
        values: Mapping[str, object] | None = None,
        rules: str | Path | None = None,
    ) -> Note:
        """`values` and `rules` are a remedy of their own: they are adopted from now on."""
        amendment = amendment_for(self._line(), values, rules)
        if amendment and remedy:
            raise Refused("A ruling has one remedy. Rule again to add another.")
        given = Remedy("rules", amendment=amendment) if amendment else remedy and Remedy(remedy, refers_to)
        return notes.rule(self._log, self._line(), dispute, text, given, author=self._author, side=self._side)

    def notes(self) -> list[Note]:
        return notes.notes(self._log, self._line(), self._side)

    def odds(self) -> Odds:
        return chances.odds(self._line(), None, self._side)

    def luck(self, others: Iterable[File] = ()) -> Luck:
        """The dice of any other games, on the same branch and from the same side, are tested with this one's."""
        counted: set[str] = set()
        rolls = [chances.rolls(self._log, self._line(), self._side, counted)]
        for path in others:
            with open_log(Path(path)) as log:
                line = log.line(self._branch)
                rolls.append(chances.rolls(log, line, line.side(self._side), counted))
        return luck_of(rolls)

    def whatif(
        self, at: Position = "end", tries: Sequence[str] = (), *, games: int = 200, seed: int = 1, workers: int = 1
    ) -> WhatIf:
        with ProcessRunner(workers) as runner:
            return alternatives.whatif(*self._at(at), tries, games, self._side, seed=seed, runner=runner)

    def swings(self, *, games: int | None = None, seed: int = 1, workers: int = 1) -> Swings:
        with ProcessRunner(workers) as runner:
            return swings(self._line(), games, self._side, seed=seed, runner=runner)

    def review(self, *, scored_for: str | None = None, games: int = 1000, seed: int = 1, workers: int = 1) -> Review:
        with ProcessRunner(workers) as runner:
            return review(self._line(), self._side, scored_for=scored_for, games=games, seed=seed, runner=runner)

    def hint(self, at: Position = "end", *, games: int = 100, seed: int = 1, workers: int = 1) -> Hint:
        with ProcessRunner(workers) as runner:
            return hint(*self._at(at), self._side, games=games, seed=seed, runner=runner)

    def export(self, path: File, *, force: bool = False) -> None:
        exports.export(self._log, self._line(), Path(path), self._side, force)

    def report(
        self, path: File, *, games: int = 0, review: bool = False, reveal: bool = False, force: bool = False
    ) -> None:
        """Bots find turning points with `games` from each mark, or mistakes with a `review` of that size.

        `reveal` unmasks an unfinished game from VASSAL.
        """
        from hotwash.adapters.reports.debrief import ANIMATED, check_destination, write_report
        from hotwash.adapters.viewer.turning_points import turning_points
        from hotwash.adapters.viewer.viewpoints import report_viewpoint

        files.check_distinct(Path(path), self._path)
        line = self._line()
        side = self._side or (None if reveal else report_viewpoint(line))
        check_destination(Path(path), force)
        has_words = Path(path).suffix.lower() not in ANIMATED
        found = self.review(games=games or 1000) if has_words and review else None
        turning = turning_points(line, swings(line, games, side)) if has_words and games and not review else None
        write_report(self._log, line, Path(path), side=side, force=force, turning=turning, review=found)

    def _line(self) -> Line:
        self._log.refresh()
        return self._log.line(self._branch)

    def _at(self, at: Position) -> tuple[Line, int]:
        line = self._line()
        return line, position(self._log, line, at, self._side)

    def _remark(
        self, kind: Literal["note", "bookmark", "dispute"], n: Position, text: str, audience: Iterable[str]
    ) -> Note:
        return notes.add(
            self._log, self._line(), kind, n, text, author=self._author, audience=audience, side=self._side
        )


def scenarios() -> list[ScenarioInfo]:
    return list_scenarios()


def rules(scenario: File) -> Rules:
    return loading.rulebook_of(load_scenario(_name_or_path(scenario))).data()


def check(path: File) -> ScenarioCheck:
    return check_file(Path(path))


def new(
    path: File,
    scenario: File,
    *,
    seed: int | None = None,
    dice: str | Mapping[str, str] = "engine",
    bots: Mapping[str, str] | None = None,
    answers: Sequence[str] = (),
    readings: Mapping[str, str] | None = None,
    options: Iterable[str] = (),
    setup: str | None = None,
    force: bool = False,
) -> Game:
    """`dice` is one mode for all, or a mode for each of some sides. The engine rolls for the others."""
    usual, by_side = (dice, None) if isinstance(dice, str) else ("engine", dice)
    new_game(
        Path(path), _name_or_path(scenario), seed=seed, dice=usual, readings=readings, options=options, force=force,
        side_dice=by_side, bots=bots, standing=answers, setup=setup,
    )  # fmt: skip
    return Game(path)


def record(path: File, transcript: File, *, branch: str = MAIN) -> Status:
    record_file(Path(path), Path(transcript), branch)
    with open_log(Path(path)) as log:
        answering.resume(log, log.line(branch))
        return status(log, log.line(branch))


def import_(
    export: File | Iterable[File],
    path: File,
    *,
    module: File | None = None,
    side: str | None = None,
    force: bool = False,
) -> ImportResult:
    """`export` may also be any number of VASSAL's logs and saves."""
    sources = [Path(export)] if isinstance(export, str | PathLike) else list(map(Path, export))
    found = import_files(sources, Path(path), None if module is None else Path(module), side, force)
    with Game(path, side=side) as game:
        return {**game.status(), **found}


def verify(
    path: File,
    *,
    receipt: str | None = None,
    receipts: File | None = None,
    salvage: File | None = None,
    force: bool = False,
) -> Verification:
    """It takes a path, since a damaged game cannot be opened."""
    saved, held = (None if file is None else Path(file) for file in (salvage, receipts))
    return verify_file(Path(path), receipt, saved, force, receipts=held)


def balance(
    scenario: File,
    *,
    games: int = 200,
    vary: Sequence[str] = (),
    options: Sequence[str] = (),
    seed: int = 1,
    workers: int = 1,
) -> Balance:
    loaded = load_scenario(_name_or_path(scenario))
    with ProcessRunner(workers) as runner:
        return balance_of(loaded, games, vary, options=options, seed=seed, runner=runner)


def sql(query: str, *paths: File) -> list[Data]:
    from hotwash.adapters.sql import queries

    return queries.query(query, map(Path, paths)).data()


def tables(paths: Iterable[File], database: File, *, force: bool = False) -> dict[str, int]:
    """Returns the number of rows in each table."""
    from hotwash.adapters.sql.tables import write_tables

    return write_tables(map(Path, paths), Path(database), force=force)


def _name_or_path(scenario: File) -> str | Path:
    return scenario if isinstance(scenario, str) else Path(scenario)
