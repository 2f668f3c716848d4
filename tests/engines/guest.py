"""A person in any of the engines, who goes only by what the page shows."""

import json
import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

from tests.engines.drivers import DRIVERS, DriverError

PROBES = Path(__file__).with_name("probes.js").read_text()
HAND = "[data-hand] [data-card]"
# What to press, by what the table awaits.
BUTTONS = {"draw": "#stock", "pass": "#primary", "confirmation": "#confirm-yes"}


@contextmanager
def guest_in(engine, size):
    with ExitStack() as stack:
        folder = tempfile.TemporaryDirectory(prefix="undercut-", ignore_cleanup_errors=True)
        yield Guest(DRIVERS[engine](stack, Path(stack.enter_context(folder)), size))


class Guest:
    def __init__(self, driver):
        self.driver = driver

    def ask(self, expression, *values):
        """The expression may use probes.js. Each `{}` in it stands for one of the values."""
        expression = expression.format(*map(json.dumps, values))
        return self.driver.evaluate(f"(() => {{ {PROBES}; return {expression} }})()")

    def wait(self, expression, *values, until=bool):
        deadline = time.monotonic() + 90
        while True:
            try:
                if until(answer := self.ask(expression, *values)):
                    return answer
            except DriverError as error:
                answer = error
            assert time.monotonic() < deadline, (expression, values, answer, self.driver.errors)
            time.sleep(0.05)

    def sees(self, selector):
        return self.ask("shown({}).length > 0", selector)

    def wait_for(self, selector):
        self.wait("shown({}).length && isStill()", selector)

    def text(self, selector):
        return self.wait("shown({})[0]?.innerText.trim()", selector)

    def click(self, selector, text=""):
        """With the pointer, once nothing is in the way. Of several matches, it takes the last."""
        self.driver.click_at(*self.wait("pointOn({}, {})", selector, text))

    def start_against_the_bot(self, url):
        """Waits for the first turn. Now and then the bot has knocked before that."""
        while True:
            self.driver.goto(url)
            self.click("button", "Play a bot")
            if self.wait("awaited()") != "nothing":
                return

    def play_the_deal(self):
        """Draws, and throws the last card in the hand, with a knock if that is allowed."""
        while (awaited := self.wait("awaited()")) != "nothing":
            if awaited == "discard":
                self.click(HAND)
                self.wait("usable('#primary').length")
                can_knock = self.ask("usable('#secondary').length")
                self.click("#secondary" if can_knock else "#primary")
            else:
                self.click(BUTTONS[awaited])
            self.wait("awaited() !== {}", awaited)

    def open_dialog(self, name):
        """By its opener if one is in sight. Some open only on rare events, so a script must do."""
        if self.sees(opener := f"[data-opens='{name}']"):
            self.click(opener)
        else:
            self.ask("document.getElementById({}).showModal()", name)
        self.wait_for(f"#{name}")

    def close_dialog(self):
        self.click("dialog[open] form[method=dialog] > button:first-of-type")
        self.wait("!shown('dialog').length")

    def resign(self):
        self.open_dialog("menu")
        self.click("#resign")
        self.click("#confirm-yes")
        self.wait_for("#ending")
