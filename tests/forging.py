"""Honest seeded games, and a sender who alters their records and recomputes every hash."""

import contextlib
from collections import deque

from hotwash.adapters.testing.stored import new_log
from hotwash.domain import events as ev
from hotwash.domain.engine.bots import Automatic
from hotwash.domain.engine.dice import derive_key
from hotwash.domain.engine.questions import Chosen, Unanswered
from hotwash.domain.errors import Refused
from hotwash.replays.correction.correct import correct, same_dice
from hotwash.replays.log import chain
from hotwash.replays.log.gamelog import GameLog
from hotwash.replays.log.journal import JOURNAL, MAIN, ROOT, BranchForked, BranchNamed
from hotwash.replays.log.store import MemoryStore
from hotwash.replays.play import answering, branching

CHANCE = ev.DiceRolled | ev.CardDrawn


class Person(Automatic):
    """Gives the words that `next_word` offers, as long as they are allowed. The engine rolls."""

    def __init__(self, line, next_word):
        super().__init__(line.referee, {})
        self.next_word = next_word

    def choose(self, question, state):
        if not question.allows(word := self.next_word(question) or ""):
            raise Unanswered(question)
        return Chosen(word, ev.PERSON)


def copy_of(log):
    return GameLog(MemoryStore(log.rows()))


def words_of(line):
    return [event.choice for event in line.events if isinstance(event, ev.ChoiceMade) and event.by != ev.FORCED]


def play(log, chance, choices):
    """So many choices at random, with a taste for fights and for the house, where the cards are."""
    left = iter(range(choices))

    def next_word(question):
        liked = [word for word in question.options if word.startswith(("delta", "fire", "hall", "enter", "search"))]
        return None if next(left, None) is None else chance.choice(liked * 9 + list(question.options))

    log.extend(log.line(), answering.play_on(log.line(), Person(log.line(), next_word)).events)


def honest_game(chance):
    """A copy from just after set-up, and the game as it went on, with an undo, a branch and two corrections."""
    log = new_log("gothic-serpent", chance.randrange(1000))
    play(log, chance, 4)
    early = copy_of(log)
    for name in chance.sample(["undo", "branch", "correct", "same-dice"], 4):
        play(log, chance, 7)
        line = log.line()
        rolls = [n for n, event in enumerate(line.events, 1) if isinstance(event, CHANCE) and n > len(early.line())]
        n = chance.choice(rolls[-4:] or [len(line)])
        if name == "undo":
            branching.undo(log, line, "Test")
        elif name == "branch":
            branching.branch(log, line, n, name)
        elif name == "correct" and rolls:
            correct(log, line, n, "roll", name)
        else:
            same_dice(log, line, n - 1, name)
        if name != "undo" and chance.random() < 0.8:
            branching.promote(log, log.line(name))
    play(log, chance, 5)
    return early, log


class Forger:
    """A game's records, open to any change. Each `alter_` method is one kind, made at event `n` of the main line."""

    def __init__(self, log, chance):
        self.honest, self.chance, self.entries = log, chance, list(log.journal.entries)
        self.streams = {stream: list(log.line_of(stream, stream).events) for stream in (ROOT, *log.journal.forks)}
        """Each stream's whole line."""
        self.main = log.journal.names[MAIN]

    def sealed(self):
        entries, rows, hashes = [], chain.seal(ROOT, 0, chain.ZERO, self.streams[ROOT]), {}
        hashes[ROOT] = [row.hash for row in rows]
        for entry in [*self.entries, BranchNamed(name=MAIN, stream=self.main)]:
            if isinstance(entry, BranchForked):
                if len(before := hashes.get(entry.parent, [])[: entry.n]) < entry.n or entry.stream in hashes:
                    continue
                entry = entry.model_copy(update={"hash": before[-1]})
                rows += (own := chain.seal(entry.stream, 0, entry.hash, self.streams[entry.stream][entry.n :]))
                hashes[entry.stream] = before + [row.hash for row in own]
            if getattr(entry, "stream", ROOT) in hashes:
                entries.append(entry)
        return GameLog(MemoryStore(chain.seal(JOURNAL, 0, chain.ZERO, entries) + rows))

    def forged(self, kinds, first):
        """The game cut short at a roll after event `first` and altered, with the same orders played on from there."""
        events = self.honest.line().events
        rolls = [n for n, event in enumerate(events, 1) if isinstance(event, CHANCE) and n > first]
        self.n = self.chance.choice(rolls)
        self.main = self.honest.journal.holder(self.main, self.n)
        self.line = self.honest.line_of(self.main, MAIN)
        self.roll = self.line.events[self.n - 1]
        del self.streams[self.main][self.n - 1 :]
        self.answer = None
        for kind in kinds:
            getattr(self, f"alter_{kind}")()
        self.streams[self.main] += [self.answer] * bool(self.answer)
        log = self.sealed()
        if log.line().stream != self.main:
            # Its fork was dropped, so the main line is an older one, as it was played.
            return log
        words = deque(words_of(self.line)[len(words_of(log.line())) :])
        with contextlib.suppress(Refused):
            person = Person(log.line(), lambda _: words and words.popleft())
            log.extend(log.line(), answering.play_on(log.line(), person).events)
        return copy_of(log)

    def fork(self, events=(), why=None):
        stream, n = f"forged-{len(self.streams)}", self.n - 1
        why = why or self.chance.choice(["branch", "undo", "correction", "what-if", "import"])
        parent = self.honest.journal.holder(self.line.stream, n)
        self.entries.append(BranchForked(stream=stream, parent=parent, n=n, hash="", why=why, left=parent, author="A"))
        self.streams[stream] = [*self.line.events[:n], *events]
        return stream

    def picked_key(self):
        """One of the keys that some empty forks make possible."""
        tries = [self.fork() for _ in range(self.chance.randint(1, 4))]
        return ev.DiceKeyed(
            seen_by=(), key=derive_key(self.line.state(self.n - 1).dice_key, self.n - 1, len(tries) - 1)
        )

    def any_key(self):
        return ev.DiceKeyed(seen_by=(), key=self.chance.choice(["", "what-if:"]) + str(self.chance.random()))

    def other_answer(self, **changes):
        if isinstance(self.roll, ev.DiceRolled):
            changes["faces"] = tuple(self.chance.randint(1, self.roll.sides) for _ in self.roll.faces)
        else:
            changes["card"] = "empty" if self.roll.card == "occupied" else "occupied"
            changes["copies"] = self.roll.among and self.roll.among - self.roll.copies
        return self.roll.model_copy(update=changes)

    def alter_faces(self):
        self.answer = self.other_answer()

    def alter_to_typed(self):
        self.answer = self.other_answer(source="typed", original=None)

    def alter_key_by_nameless_forks(self):
        self.streams[self.main].append(self.picked_key())

    def alter_key_by_a_fork_in_the_ancestry(self):
        self.main = self.fork([self.picked_key()])

    def alter_key_at_will(self):
        self.main = self.fork([self.any_key()])

    def alter_seed(self):
        self.streams[ROOT][1:], self.main = [ev.DiceKeyed(seen_by=(), key=str(self.chance.random()))], ROOT

    def alter_seed_by_a_fork(self):
        self.entries.append(BranchForked(stream="new", parent=ROOT, n=1, hash="", why="undo", left=ROOT, author="A"))
        self.streams["new"], self.main = [self.line.opening, self.any_key()], "new"

    def alter_original(self):
        """The roll is made on a nameless line with another key, and said to be carried from there."""
        main, self.main = self.main, self.fork([self.chance.choice([self.any_key, self.picked_key])()])
        with contextlib.suppress(Refused):
            line = self.sealed().line()
            self.streams[self.main] += answering.play_on(line, Person(line, lambda _: None)).events[:1]
        line = self.sealed().line()
        if isinstance(line.events[-1], CHANCE):
            self.answer = line.events[-1].model_copy(update={"original": line.hashes[-1]})
        self.main = self.fork([self.picked_key()], "correction") if self.chance.random() < 0.5 else main

    def alter_event_numbers(self):
        reading, value = next(iter(self.line.opening.readings.items()))
        hidden = self.chance.choice([None, ()])
        harmless = ev.ReadingChanged(reading=reading, value=value, author="A", reason="B", seen_by=hidden)
        self.streams[self.main].append(self.chance.choice([harmless, ev.StepEnded(closed="rules-changed")]))

    def alter_thrown_rolls(self):
        """An undo, with a new key, and no trace of what it took back."""
        self.main = self.fork(branching.fresh_key(self.honest, self.line, self.n - 1), "undo")

    def alter_any_event(self):
        events = self.streams[self.chance.choice([self.main, *self.streams])]
        keys = [at for at, event in enumerate(events) if isinstance(event, ev.DiceKeyed)]
        at = self.chance.choice([self.chance.randrange(1, len(events)), *keys[-1:]])
        events[at : at + 1] = self.chance.choice([[], [events[at]] * 2, [self.chance.choice(events[1:])]])
        if self.chance.random() < 0.7:
            del events[max(at + 2, 3) :]

    def alter_any_entry(self):
        at = self.chance.randrange(1, len(self.entries))
        entry, stream = self.entries[at], self.chance.choice(list(self.streams))
        changes = [{"why": "import"}, {"why": "what-if"}, {"why": "branch"}, {"left": stream}]
        change = self.chance.choice(changes) if isinstance(entry, BranchForked) else {"stream": stream}
        self.entries[at : at + 1] = self.chance.choice([[], [entry.model_copy(update=change)]])


KINDS = [name.removeprefix("alter_") for name in vars(Forger) if name.startswith("alter_")]
