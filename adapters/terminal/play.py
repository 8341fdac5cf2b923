"""The interactive prompt of `hotwash play`."""

from collections.abc import Callable, Mapping, Sequence
from itertools import takewhile

from hotwash.adapters.terminal.keyboard import Keyboard
from hotwash.adapters.terminal.prompt import ask
from hotwash.adapters.terminal.screen import complain, say
from hotwash.adapters.terminal.story import tell_notices, tell_since
from hotwash.domain.engine.questions import Choice
from hotwash.domain.errors import Refused, Stale
from hotwash.domain.model import plain
from hotwash.replays.log.gamelog import GameLog
from hotwash.replays.log.lines import Line
from hotwash.replays.log.receipts import receipt
from hotwash.replays.play import answering
from hotwash.replays.play.groups import groups_on_offer
from hotwash.replays.play.offers import offer
from hotwash.replays.play.plans import Plan
from hotwash.replays.play.status import Status, open_question, status
from hotwash.replays.play.words import may_answer, quoted_words

COMMANDS = (
    *("show", "log", "odds", "why", "luck", "notes", "rules", "status", "help"),
    *("undo", "umpire", "note", "dispute", "ruling", "bookmark", "settings", "cancel"),
)
"""What may be typed in place of an answer. A leading slash tells one from an option of the same name."""

HELP = """\
Type one answer, or several on a line. Tab completes a word, and Enter alone takes the default.
Units and places answer to their names. Dice are their faces: 4 2, or 42. 'roll' lets the engine roll.
A group takes one order, and a destination may come before the roll: Chalk 4 move hotel. 'cancel' drops the rest.
You can also type, with the same flags as on the command line:
  show    log --turn 3    odds    why 212    luck    rules RULE
  settings --dice SIDE=engine --bot SIDE --answer "WHO KIND ANSWER" --drop ID
  undo --why "..."    undo --die --why "..."    undo --preview    umpire move UNIT PLACE --why "..."
  note 212 "..."    dispute 212 "..."    ruling 1 "..."    bookmark 212 NAME
  quit    Every answer is already saved, and play resumes at this question."""


class PlayPrompt:
    """Reads answers and commands until the game ends or the user quits. Bots answer for the sides in `seats`."""

    def __init__(
        self, log: GameLog, branch: str, seats: Mapping[str, str], side: str | None, run: Callable[[list[str]], object]
    ) -> None:
        """`run` carries out a command line."""
        self._log, self._branch, self._seats, self._side, self._run = log, branch, seats, side, run
        self._keyboard = Keyboard(self._completions)
        self._retype = ""
        self._asked: str | None = None
        """The id of the question that is on the screen."""
        self._plan: Plan | None = None
        self._earlier_plans: list[Plan] = []

    @property
    def _line(self) -> Line:
        return self._log.line(self._branch)

    def play(self) -> None:
        say((self._line.opening.title, "bold"), (". Type help for help, or quit to stop.", "dim"))
        while True:
            self._log.refresh()
            self._let_bots_answer()
            now = status(self._log, self._line, self._side)
            self._log.store.checkpoint()
            if not self._retype or now["question_id"] != self._asked:
                self._ask(now)
            if now["over"]:
                break
            typed, self._retype = self._keyboard.read("> ", self._retype), ""
            if typed is None or plain(typed) in ("quit", "/quit", "exit"):
                self._log.refresh()  # Which refuses if the file has gone meanwhile.
                say("Saved. `hotwash play` resumes at this question.")
                break
            self._handle_input(typed.strip(), now)
        if self._side is None:
            say((f"Receipt: {receipt(self._log, self._line)}", "dim"))

    def _ask(self, now: Status) -> None:
        self._retype, self._asked = "", now["question_id"]
        say()
        if self._plan and not now["over"]:
            say((f"Still to do: {self._plan['text']}. Type cancel to drop it.", "dim"))
        ask(self._line.opening, now)

    def _let_bots_answer(self) -> None:
        question = answering.look_ahead(self._line).question
        if question is None:
            return
        theirs = question.side in self._seats and (isinstance(question, Choice) or not may_answer(self._side, question))
        if theirs or self._log.journal.settings.in_use:
            try:
                self._tell(answering.do(self._log, self._line, "", seats=self._seats, side=self._side))
            except Stale:
                self._let_bots_answer()

    def _handle_input(self, typed: str, now: Status) -> None:
        first = plain(typed.split()[0]) if typed else ""
        try:
            if first.removeprefix("/") in COMMANDS and first not in now["options"]:
                self._command(first.removeprefix("/"), "".join(typed.split(None, 1)[1:]))
            elif words := typed or now["default"]:
                self._answer(words)
        except Refused as refusal:
            complain(refusal)
            if self._keyboard.interactive and not isinstance(refusal, Stale):
                self._retype = typed

    def _answer(self, words: str) -> None:
        self._log.refresh()
        played = answering.do(
            self._log, self._line, words, seats=self._seats, side=self._side, expect=self._asked, plan=self._plan
        )
        self._earlier_plans = [*self._earlier_plans, self._plan] if self._plan else []
        self._plan = played.plan
        self._tell(played)

    def _tell(self, played: answering.Played) -> None:
        tell_since(self._line, played.start, self._side)
        tell_notices(played.notices)
        if played.refusal:
            complain(f"{played.refusal} Not used: {' '.join(played.unused)}")

    def _command(self, name: str, rest: str) -> None:
        words = quoted_words(rest)
        if name in ("note", "dispute", "ruling"):
            # Their text needs no quotation marks here.
            text = list(takewhile(lambda word: not word.startswith("--"), words[1:]))
            words[1 : 1 + len(text)] = [" ".join(text)]
        game = [self._log.store.name, "--branch", self._branch]
        if name == "help":
            say(HELP)
        elif name == "cancel":
            say(f"Dropped: {self._plan['text']}." if self._plan else "There is no order to drop.")
            self._plan = None
        elif name == "rules":
            self._run([name, *game, *words])
        else:
            seen = ["--expect", self._asked] if name == "undo" and self._asked else []
            failed = self._run(
                [name, *game, *seen, *words, *(["--as", self._side] if self._side else []), *_quiet(name)]
            )
            if name == "undo" and not failed and "--preview" not in words:
                self._rewind_plan("--die" in words)

    def _rewind_plan(self, die: bool) -> None:
        """A die that is typed again is for the same plan. An order that is taken back ends the plan."""
        self._log.refresh()
        self._earlier_plans = [plan for plan in self._earlier_plans if die and plan["n"] <= len(self._line)]
        if self._plan and not self._earlier_plans:
            tell_notices([f"Dropped: {self._plan['text']}."])
        self._plan = self._earlier_plans.pop() if self._earlier_plans else None

    def _completions(self, typed: Sequence[str]) -> list[str]:
        """The options that follow the words typed so far. It never looks past an engine roll or a reveal."""
        answers = answering.words_for(self._line, typed, mode="all-typed")
        answers.side = self._side
        ahead = answering.play_on(self._line, answers)
        if any(map(answering.reveals_information, ahead.events)):
            return []
        if ahead.refusal:
            return list(offer(self._line, answers.words, self._side)["options"])
        options = open_question(ahead.question, ahead.state, self._side)["options"]
        return options and options + [group["id"] for group in groups_on_offer(ahead.question, ahead.state)]


def _quiet(command: str) -> list[str]:
    """The prompt asks the next question itself."""
    return ["--quiet"] if command in ("undo", "umpire", "settings") else []
