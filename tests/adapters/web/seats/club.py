"""A shared folder in this process, and the people who sit at its games."""

from pathlib import Path

import httpx
from fastapi.testclient import TestClient

from hotwash.adapters.reports.debrief import html_report, write_report
from hotwash.adapters.storage.sqlite_store import create_file, open_log
from hotwash.adapters.testing.stored import new_log
from hotwash.adapters.web.app import application
from hotwash.adapters.web.folder import Folder
from hotwash.adapters.web.seats.addresses import Address
from hotwash.adapters.web.seats.sharing import Sharing
from hotwash.replays.play import answering

GAME = "g.hotwash"
SIX = ("chalk-1", "chalk-2", "chalk-3", "chalk-4", "delta-teams", "convoy")


def raid(**settings):
    """Gothic Serpent at "Which team acts next?" in turn 1."""
    log = new_log("gothic-serpent", **settings)
    while getattr(asked := answering.look_ahead(log.line()).question, "topic", None) != "unit":
        answering.do(log, log.line(), getattr(asked, "default", None) or "roll")
    return log


def events(name=GAME):
    with open_log(Path(name)) as log:
        return log.line().events


def choices(since=0):
    """Each word that a person has given, with the seat that the log names."""
    return [(e.player, e.choice) for e in events()[since:] if e.type == "choice_made" and e.by == "person"]


class Person:
    """A browser that has followed a link. It keeps its receipts, and all that it has been sent."""

    def __init__(self, link, client=None):
        self.client = client or httpx.Client(trust_env=False, timeout=60)
        self.heard, self.receipts, self.head = [], [], None
        self.client.event_hooks["response"] = [self._hear]
        page = self.client.get(link, follow_redirects=True)
        assert page.status_code == 200, page.text
        self.client.base_url = str(page.url.copy_with(query=None, fragment=None))

    def look(self):
        query = {"held": self.receipts[-1]} if self.receipts else {}
        if self.head:
            query |= {"stream": self.head["stream"], "after": self.head["length"]}
        reply = self.client.get("api/outlook", params=query)
        assert reply.status_code == 200, reply.text
        seen = reply.json()
        self.head = {"stream": seen["stream"], "length": seen["reel"]["length"]}
        self.question, self.status = seen["question"], seen["seat"]
        if self.status["receipt"] not in self.receipts:
            self.receipts.append(self.status["receipt"])
        return self

    @property
    def options(self):
        return [option["word"] for option in self.question["options"]]

    def post(self, route, **body):
        """For the game as this person last saw it."""
        if self.head is None:
            self.look()
        return self.client.post(f"api/{route}", json={"head": self.head, "at": self.head["length"], **body})

    def says(self, words):
        reply = self.post("answer", words=words)
        assert reply.status_code == 200, reply.text
        return reply.json()

    def is_refused(self, words, status=403):
        before, reply = len(events()), self.post("answer", words=words)
        assert (reply.status_code, len(events())) == (status, before), reply.text
        return reply.json()["refused"]

    def plays_at_random(self, random):
        """Put one whole order together, word by word, from what the page offers."""
        words, asked = [], self.question
        while asked:
            words.append(random.choice(asked["options"])["word"] if asked["asks"] == "order" else "roll")
            asked = self.says(" ".join(words)).get("question")

    def _hear(self, reply):
        if not reply.headers.get("content-type", "").startswith("text/event-stream"):
            self.heard.append(reply.read().decode("utf-8", "replace"))


class Club:
    """The current folder, shared."""

    def __init__(self):
        self.start()

    def start(self):
        self.folder = Folder(Path(), html_report, write_report)
        self.sharing = Sharing(self.folder, Address.of("127.0.0.1", 80))
        self.app = application(self.folder, 80, self.sharing)

    def restart(self, *people):
        self.folder.stop()
        self.start()
        for person in people:
            old, person.client = person.client, self.browser()
            person.client.base_url, person.client.cookies = old.base_url, old.cookies

    def add(self, log, name=GAME):
        create_file(Path(name), log.rows())
        return self

    def browser(self):
        return TestClient(self.app, "http://127.0.0.1")

    def link(self, seat, game=GAME):
        return next(link for one, link in self.sharing.links(game) if one.name == seat)

    def seat(self, name, game=GAME):
        return Person(self.link(name, game), self.browser()).look()

    def host(self):
        client = self.browser()
        assert client.get(self.sharing.host_link).status_code == 200
        client.base_url = f"http://127.0.0.1/games/{GAME}/"
        return client
