"""What a player waits for, timed in a browser: `python -m benchmarks.page`."""

import tempfile
import time
from importlib import import_module
from statistics import median

import typer

# The tests' own rig, which has no type annotations.
rig, guests = import_module("tests.server"), import_module("tests.engines.guest")

app = typer.Typer()
_PHONE = (375, 667)
# Null if anything but the player's next draw follows, such as the end of the deal.
_PRESS_AND_TIME = """new Promise((done) => {{
    const started = performance.now();
    document.querySelector("#primary").click();
    const look = () => {{
        const next = awaited();
        if (next) done(next === "draw" ? performance.now() - started : null);
        else setTimeout(look, 5);
    }};
    setTimeout(look, 5);
}})"""


@app.command()
def turn(turns: int = 30, level: str = "expert") -> None:
    """From pressing Discard until the player can move again, at each speed."""
    with (
        tempfile.TemporaryDirectory() as folder,
        rig.Server(folder, "--bot-delay", "0.8") as server,
        guests.guest_in("chromium", _PHONE) as guest,
    ):
        guest.driver.goto(server.url)
        guest.click(f"[for=level-{level}]")
        guest.start_against_the_bot(server.url)
        for speed in ("relaxed", "normal", "fast"):
            guest.open_dialog("menu")
            guest.click(f"[name=speed][value={speed}]")
            guest.close_dialog()
            seconds: list[float] = []
            while len(seconds) < turns:
                awaited = guest.wait("awaited()")
                if awaited == "nothing":
                    guest.start_against_the_bot(server.url)
                elif awaited == "discard":
                    guest.click(guests.HAND)
                    guest.wait("usable('#primary').length")
                    if milliseconds := guest.ask(_PRESS_AND_TIME):
                        seconds.append(milliseconds / 1000)
                else:
                    guest.click(guests.BUTTONS[awaited])
                    guest.wait("awaited() !== {}", awaited)
            print(f"{speed:8} median {median(seconds):.2f} s, longest {max(seconds):.2f} s")


@app.command()
def outage(seconds: float = 60, rounds: int = 5, engine: str = "firefox") -> None:
    """From a killed server's return until the page is back at its table."""
    with (
        tempfile.TemporaryDirectory() as folder,
        rig.Server(folder) as server,
        guests.guest_in(engine, _PHONE) as guest,
    ):
        guest.start_against_the_bot(server.url)
        for _ in range(rounds):
            server.kill()
            guest.wait_for("#offline")
            time.sleep(seconds)
            server.start()
            started = time.monotonic()
            guest.wait("!shown('#offline').length")
            print(f"{time.monotonic() - started:.1f} s")


if __name__ == "__main__":
    app()
