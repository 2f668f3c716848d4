"""The two kinds of bot, behind one way of asking for a move."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from time import perf_counter
from typing import NamedTuple, Protocol

from undercut.arena.program import ForfeitError, Program, words_of
from undercut.arena.terms import EXEC, Terms
from undercut.bots import roster
from undercut.protocol.moves import RESIGN, read_move
from undercut.protocol.pipe import Context, write_view
from undercut.rules.errors import MalformedError
from undercut.rules.moves import Move
from undercut.rules.view import SeatView

_SECONDS_TO_EXIT = 1.0


class Answer(NamedTuple):
    """A move, and how long it took."""

    move: Move
    # None when the wait included a program's start.
    seconds: float | None


class Contestant(Protocol):
    """A bot as the referee sees it."""

    def answer(self, view: SeatView, seed: int, context: Context) -> Answer:
        """A legal move, or ForfeitError."""

    def close(self) -> None: ...


class BuiltInBot:
    """One of our own bots, called in this process."""

    def __init__(self, name: str) -> None:
        self._bot = roster.bot_named(name)
        roster.warm_up(name)

    def answer(self, view: SeatView, seed: int, context: Context) -> Answer:
        started = perf_counter()
        move = view.legal[0] if len(view.legal) == 1 else self._bot(view, seed)
        seconds = perf_counter() - started
        return Answer(_checked(move, view), seconds)

    def close(self) -> None:
        pass


class OutsideBot:
    """An `exec:` bot. One process plays match after match, and is replaced after a forfeit."""

    def __init__(self, name: str, terms: Terms) -> None:
        self._command = name.removeprefix(EXEC)
        self._terms = terms
        self._program: Program | None = None

    def answer(self, view: SeatView, seed: int, context: Context) -> Answer:
        fresh = self._program is None
        program = self._program = self._program or Program(self._command)
        allowed = self._terms.timeout + (self._terms.startup if fresh else 0)
        line = write_view(view, context)
        try:
            started = perf_counter()
            text = program.ask(line, allowed)
            seconds = perf_counter() - started
            return Answer(_checked(_move_in(text), view), None if fresh else seconds)
        except BaseException:
            self.close(patience=0)
            raise

    def close(self, patience: float = _SECONDS_TO_EXIT) -> None:
        program, self._program = self._program, None
        if program:
            program.close(patience)


def check_name(name: str) -> None:
    if name.startswith(EXEC):
        words_of(name.removeprefix(EXEC))
    else:
        roster.check_name(name, f"{EXEC}COMMAND")


@contextmanager
def contestants_for(terms: Terms) -> Iterator[Sequence[Contestant]]:
    with ExitStack() as opened:
        yield [opened.enter_context(closing(_named(name, terms))) for name in terms.names]


def _named(name: str, terms: Terms) -> Contestant:
    return OutsideBot(name, terms) if name.startswith(EXEC) else BuiltInBot(name)


def _move_in(text: str) -> Move:
    try:
        return read_move(text)
    except MalformedError:
        raise ForfeitError(f"answered {text[:60]!r}, which isn't a move") from None


def _checked(move: Move, view: SeatView) -> Move:
    if move == RESIGN:
        raise ForfeitError("resigned")
    if move not in view.legal:
        raise ForfeitError(f"made the illegal move '{move}' in the {view.phase} phase")
    return move
