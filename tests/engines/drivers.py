"""Chromium, Firefox and WebKit behind one small interface.

Each opens one page of a given size, and has `goto`, `evaluate`, `click_at`, `screenshot` and
`errors`. What it starts is ended by the `ExitStack` that it is given.
"""

import base64
import io
import itertools
import json
import os
import re
import shutil
import signal
import subprocess
from contextlib import suppress

import httpx
from PIL import Image, ImageGrab
from playwright.sync_api import Error, sync_playwright
from websockets.sync.client import connect

from tests.browser.conftest import QUIET
from tests.server import wait_until
from tests.services import free_port, is_listening


class DriverError(Exception):
    """The browser refused a command, as it may while a page is being left."""


def program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    assert found, f"{names[0]} isn't installed. scripts/test says how to get it."
    return found


def start(stack, command, log, **environment):
    """Its home is the log's folder, and its children end with it."""
    homes = ["HOME", "TMPDIR", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"]
    environment = os.environ | dict.fromkeys(homes, str(log.parent)) | environment
    with log.open("w") as output:
        process = subprocess.Popen(
            command, stdout=output, stderr=output, env=environment, start_new_session=True
        )

    @stack.callback
    def end():
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGTERM)
        process.wait()


def printed(log, pattern):
    return wait_until(lambda: re.search(pattern, log.read_text(), re.M), 90)[1]


def click_actions(x, y):
    steps = [
        {"type": "pointerMove", "x": x, "y": y, "duration": 0},
        {"type": "pointerDown", "button": 0},
        {"type": "pointerUp", "button": 0},
    ]
    return [{"type": "pointer", "id": "mouse", "actions": steps}]


class Chromium:
    def __init__(self, stack, folder, size):
        path = os.environ.get("CHROMIUM") or shutil.which("chromium-headless-shell")
        playwright = stack.enter_context(sync_playwright())
        browser = stack.enter_context(playwright.chromium.launch(executable_path=path, args=QUIET))
        self._page = browser.new_page(viewport={"width": size[0], "height": size[1]})
        self.errors = []
        self._page.on("pageerror", lambda error: self.errors.append(str(error)))
        self._page.on("console", self._on_console)

    def _on_console(self, message):
        if "Content Security Policy" in message.text:
            self.errors.append(message.text)

    def goto(self, url):
        self._page.goto(url)

    def evaluate(self, expression):
        try:
            return self._page.evaluate(expression)
        except Error as error:
            raise DriverError(error.message) from error

    def click_at(self, x, y):
        self._page.mouse.click(x, y)

    def screenshot(self):
        return Image.open(io.BytesIO(self._page.screenshot()))


class Firefox:
    """Over WebDriver BiDi, which Firefox speaks with no driver."""

    # Whatever it would fetch for itself goes nowhere.
    PREFERENCES = (
        'user_pref("network.dns.disabled", true);'
        'user_pref("network.captive-portal-service.enabled", false);'
        'user_pref("network.connectivity-service.enabled", false);'
        'user_pref("network.proxy.type", 0);'
        'user_pref("dom.ipc.processPrelaunch.enabled", false);'
        'user_pref("ui.useOverlayScrollbars", 1);'
    )

    def __init__(self, stack, folder, size):
        (folder / "user.js").write_text(self.PREFERENCES)
        firefox = program(os.environ.get("FIREFOX", "firefox-esr"), "firefox")
        flags = ["--headless", "--no-remote", "--profile", folder, "--remote-debugging-port=0"]
        start(stack, [firefox, *flags, "about:blank"], folder / "firefox.log")
        address = printed(folder / "firefox.log", r"listening on (ws://\S+)\n")
        self._socket = stack.enter_context(
            connect(f"{address}/session", proxy=None, max_size=None, open_timeout=60)
        )
        self._ids = itertools.count()
        self.errors = []
        self._ask("session.new", capabilities={})
        self._ask("session.subscribe", events=["log.entryAdded"])
        self._tab = {"context": self._ask("browsingContext.getTree")["contexts"][0]["context"]}
        viewport = {"width": size[0], "height": size[1]}
        self._ask("browsingContext.setViewport", viewport=viewport, **self._tab)

    def _ask(self, method, **parameters):
        number = next(self._ids)
        self._socket.send(json.dumps({"id": number, "method": method, "params": parameters}))
        while (answer := json.loads(self._socket.recv(90))).get("id") != number:
            if answer["params"]["level"] == "error":
                self.errors.append(answer["params"]["text"])
        if answer["type"] == "error":
            raise DriverError(answer["message"])
        return answer["result"]

    def goto(self, url):
        self._ask("browsingContext.navigate", url=url, wait="complete", **self._tab)

    def evaluate(self, expression):
        as_json = f"(async () => JSON.stringify(await ({expression}) ?? null))()"
        answer = self._ask(
            "script.evaluate", expression=as_json, target=self._tab, awaitPromise=True
        )
        if answer["type"] == "exception":
            raise DriverError(answer["exceptionDetails"]["text"])
        return json.loads(answer["result"]["value"])

    def click_at(self, x, y):
        self._ask("input.performActions", actions=click_actions(x, y), **self._tab)

    def screenshot(self):
        encoded = self._ask("browsingContext.captureScreenshot", **self._tab)["data"]
        return Image.open(io.BytesIO(base64.b64decode(encoded)))


class WebKit:
    """WebKitGTK's MiniBrowser, over WebDriver, on a virtual screen."""

    # Its window is never under 447 pixels wide, so it is given a phone's density.
    DENSITY = 2
    # Its driver has no log, so each page keeps its own. A module that failed before this ran
    # fails again when it is imported. A violation that early is left to the other engines.
    LISTEN = """
        if (!window.heard && document.readyState === "complete") {
            window.heard = [];
            const hear = (error) => heard.push(String(error));
            addEventListener("error", (event) => hear(event.message));
            addEventListener("unhandledrejection", (event) => hear(event.reason));
            for (const { src } of document.querySelectorAll("script[type=module]")) {
                import(src).catch(hear);
            }
            addEventListener("securitypolicyviolation", (event) => hear(event.violatedDirective));
        }"""

    def __init__(self, stack, folder, size):
        width, height = (side * self.DENSITY for side in size)
        screen = ["-screen", "0", f"{width + 200}x{height + 200}x24", "-nolisten", "tcp"]
        start(stack, [program("Xvfb"), "-displayfd", "1", *screen], folder / "screen.log")
        self._display = ":" + printed(folder / "screen.log", r"^(\d+)\n")
        port = free_port()
        start(
            stack,
            [program("WebKitWebDriver"), f"--port={port}"],
            folder / "webkit.log",
            DISPLAY=self._display,
            GDK_BACKEND="x11",
            GDK_DPI_SCALE=str(self.DENSITY),
            WEBKIT_DISABLE_DMABUF_RENDERER="1",
        )
        wait_until(lambda: is_listening(port), 90)
        self.errors = []
        self._client = stack.enter_context(httpx.Client(timeout=90, trust_env=False))
        self._url = f"http://127.0.0.1:{port}/session"
        # The driver can miss the end of a load, and then waits for ever.
        wanted = {"alwaysMatch": {"pageLoadStrategy": "none", "timeouts": {"script": 20_000}}}
        self._url += "/" + self._ask("", capabilities=wanted)["sessionId"]
        toolbar = self._ask("/window/rect", "GET")["height"] - self._inner()[1] * self.DENSITY
        self._ask("/window/rect", width=width, height=height + toolbar)
        self._page_box = (0, toolbar, width, toolbar + height)
        wait_until(lambda: self._inner() == list(size), 90)

    def _inner(self):
        return self.evaluate("[innerWidth, innerHeight]")

    def _ask(self, path, method="POST", **body):
        answer = self._client.request(method, self._url + path, json=body or None)
        if answer.is_error:
            raise DriverError(answer.text)
        return answer.json()["value"]

    def goto(self, url):
        self.evaluate("window.isLeft = true")
        self._ask("/url", url=url)

        def has_arrived():
            with suppress(DriverError):
                return self.evaluate("!window.isLeft && Boolean(window.heard)")

        wait_until(has_arrived, 90)

    def evaluate(self, expression):
        script = f"""{self.LISTEN}
            return (async () => [await ({expression}), window.heard?.splice(0) ?? []])()"""
        value, errors = self._ask("/execute/sync", script=script, args=[])
        self.errors += errors
        return value

    def click_at(self, x, y):
        self._ask("/actions", actions=click_actions(x * self.DENSITY, y * self.DENSITY))

    def screenshot(self):
        """From the screen, since the driver's own command hangs on the table."""
        self.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done, 100)))")
        return ImageGrab.grab(self._page_box, xdisplay=self._display)


DRIVERS = {"chromium": Chromium, "firefox": Firefox, "webkit": WebKit}
