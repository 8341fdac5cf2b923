"""A random player with bad habits, on a slow network, beside a second window. The log gets only what each one saw.

The test owns the browser's clock and holds the requests, so every race comes out as the seed says. A twin of the game
in memory is given just the answers that were chosen from a question that was still open.
"""

import random
import re

import pytest
from playwright.sync_api import expect

from hotwash.adapters.storage.sqlite_store import open_log
from hotwash.adapters.testing.stored import new_log
from hotwash.replays.play import answering

POLL = 600
WHEN_THE_OTHER_ANSWERS = ("never", "never", "unnoticed", "just before", "in the middle", "on the way")
TOLD = re.compile("nothing was|Someone else has played")

READ_SCREEN = """() => ({
    length: Number(document.querySelector("[role=slider]").ariaValueMax),
    ready: !!document.querySelector(".playing .answers[aria-disabled=false]")
        && !document.querySelector(".click-cover"),
    astray: !!document.querySelector(".hold button, dialog, .viewer:not(.playing)"),
    prompt: document.querySelector(".orders .headline")?.textContent,
    buttons: [...document.querySelectorAll(".options:not(.targets) > [data-word]:not(.group)")].map((button) => {
        const { x, y, width, height } = button.getBoundingClientRect();
        return [button.dataset.word, x + width / 2, y + height / 2];
    }),
})"""


def tries():
    """For polling while the page's clock is stopped, which Playwright's own waits cannot do."""
    yield from range(5000)
    pytest.fail("The page never got there.")


class Player:
    def __init__(self, page, twin, chance):
        self.page, self.twin, self.chance = page, twin, chance
        self.said, self.held, self.length = [], [], 0
        page.route("**/api/answer*", lambda route: self.held.append(route))

    def look(self):
        """Let time pass until the page is up to date and ready. Choose an answer, and the gestures that give it."""
        for _ in tries():
            screen = self.page.evaluate(READ_SCREEN)
            if screen["astray"]:
                self.page.keyboard.press("Escape")
                self.page.keyboard.press("End")
            elif screen["ready"] and screen["length"] == len(self.twin.line()):
                break
            self.page.clock.run_for(POLL)
        if screen["length"] != self.length:
            self.said, self.length = [], screen["length"]
        if wanted := re.search(r"roll (\d+)d(\d+)", screen["prompt"]):
            faces = " ".join(str(self.chance.randint(1, int(wanted[2]))) for _ in range(int(wanted[1])))
            return faces, lambda: self.page.keyboard.type(faces), lambda: self.page.keyboard.press("Enter")
        word, x, y = self.chance.choice([button for button in screen["buttons"] if button[0] != "done"])
        return word, lambda: self.page.mouse.move(x, y), lambda: self.page.mouse.click(x, y)

    def await_request(self):
        for _ in tries():
            if self.held:
                return
            self.page.evaluate("null")

    def deliver(self):
        while self.held:
            self.held.pop(0).continue_()

    def answered(self, word):
        """Wait for the reply to an answer that was in time. Gives whether it made the order whole."""
        self.await_request()
        self.deliver()
        expect(self.page.locator(".answers")).to_have_attribute("aria-disabled", "false")
        self.said.append(word)
        if self.page.evaluate(READ_SCREEN)["length"] == self.length:
            return False
        answering.do(self.twin, self.twin.line(), self.said)
        return True

    def is_idle(self):
        """Whether no answer is on its way. The page knows at once, while its request takes time to arrive here."""
        return self.page.locator(".answers").get_attribute("aria-disabled") == "false"

    def play_carefully(self):
        while True:
            word, prepare, send = self.look()
            prepare()
            send()
            if self.answered(word):
                return

    def await_word_of_the_change(self):
        told = self.page.locator(".hold:visible, .notice:visible").filter(has_text=TOLD)
        for _ in tries():
            self.deliver()
            if told.count():
                return

    def catch_up(self):
        for _ in tries():
            if self.page.evaluate(READ_SCREEN)["length"] == len(self.twin.line()):
                return
            self.page.clock.run_for(POLL)


@pytest.mark.long
def test_a_random_player_never_logs_anything_that_was_not_on_its_screen(page, open_page, folder):
    twin, chance, kinds = new_log("gothic-serpent", dice="typed"), random.Random(13), set()
    page.clock.install(time=0)
    open_page(twin)
    second = page.context.new_page()
    second.goto(page.url)
    second.wait_for_selector(".answers")
    page.clock.pause_at(3600)
    hasty, other = Player(page, twin, chance), Player(second, twin, chance)

    # The game opens with one question after another that look alike, so this second click is over a live answer.
    word, _, send = hasty.look()
    buttons = page.evaluate(READ_SCREEN)["buttons"]
    send()
    hasty.answered(word)
    assert page.evaluate(READ_SCREEN)["buttons"] == buttons
    send()
    assert hasty.is_idle()

    for when in chance.sample(WHEN_THE_OTHER_ANSWERS * 3, k=3 * len(WHEN_THE_OTHER_ANSWERS)):
        word, prepare, send = hasty.look()
        kinds.add("faces" if word[0].isdigit() else "button")
        if when in ("unnoticed", "just before"):
            other.play_carefully()
        if when == "just before":
            hasty.catch_up()
        prepare()
        if when == "in the middle":
            other.play_carefully()
            hasty.catch_up()
        send()
        if when == "on the way":
            hasty.await_request()
            other.play_carefully()
        elif when == "never" and chance.random() < 0.6:
            hasty.answered(word)
            word = None  # The second click comes after the reply, and not before.
        if when != "on the way":
            send()
        if when != "never":
            hasty.await_word_of_the_change()
        elif word:
            hasty.answered(word)
        assert not hasty.held
        assert when != "never" or hasty.is_idle()
        with open_log(folder / "game.hotwash") as log:
            assert log.line().events == twin.line().events

    assert kinds == {"faces", "button"}
