"""The main menu, and what follows a game."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from sapper.core.cell import cell_name
from sapper.core.errors import BoardError, SapperError
from sapper.core.game import Game
from sapper.core.grid import Grid
from sapper.core.layout import Layout
from sapper.core.score import DIFFICULTIES
from sapper.prompt import colours
from sapper.prompt.arcade.questions import numbered, quit_on_q, refusal
from sapper.prompt.arcade.round import Round
from sapper.prompt.arcade.scores import draw_leaderboard, harmless
from sapper.prompt.arcade.screen import draw_board, fits
from sapper.prompt.arcade.setup import ask_difficulty, ask_side, possible_sides
from sapper.prompt.arcade.turns import play_round
from sapper.prompt.dealing import Dealing
from sapper.prompt.terminal import Quit, Terminal
from sapper.solver.dealable import require_opening
from sapper.store.leaderboard import find_leaderboard, save_score
from sapper.store.leaderboard_csv import Entry

_PLAY, _LEADERBOARD, _QUIT = "123"
_MENU_LINES = 8


@dataclass
class Arcade:
    """The choices that hold for every game of a sitting."""

    dealing: Dealing
    variant: Grid  #: Only its stencil and its edges count: the player chooses the size.
    layout: Layout | None = None
    leaderboard: str | None = None
    _terminal: Terminal = field(default_factory=Terminal, init=False)
    _games: int = field(default=0, init=False)

    def run(self) -> None:
        """Offer the menu until the player quits, or the input ends."""
        self._check()
        terminal = self._terminal
        terminal.clear()
        unread: list[str] = []
        with suppress(Quit):
            while (choice := self._choose(more=bool(unread))) != _QUIT:
                terminal.clear()
                if choice == _PLAY:
                    unread = []
                    self._play()
                    continue
                if choice == _LEADERBOARD:
                    unread = draw_leaderboard(terminal, self._path())
                size = terminal.size()
                room = max(5, size.lines - _MENU_LINES) if size else len(unread)
                terminal.show(*unread[:room], "")
                unread = unread[room:]

    def _check(self) -> None:
        """Refuse, before the menu, choices that no board can meet."""
        start = self.dealing.start
        if self.dealing.no_guess:
            require_opening(self.dealing.first_click)
        if start and self.layout is None and not possible_sides(self.dealing):
            raise BoardError(f"no board is large enough to start at {cell_name(start)}")

    def _choose(self, *, more: bool) -> str:
        """A number from the menu; or, if there is more to read, nothing."""

        def read(typed: str) -> str:
            choice = quit_on_q(typed)
            if choice not in (_PLAY, _LEADERBOARD, _QUIT) and (choice or not more):
                raise refusal(typed, "on the menu", "1, 2 or 3")
            return choice

        terminal = self._terminal
        choices = numbered(terminal, "Play Game", "Leaderboard", "Quit game")
        terminal.show(terminal.paint("SAPPER ARCADE", colours.TITLE), "", *choices, "")
        return terminal.ask("Choose (or Enter to read on):" if more else "Choose:", read)

    def _play(self) -> None:
        played = self._new_round()
        play_round(self._terminal, played)
        self._terminal.clear()
        if played.game.lost:
            self._lose(played)
        elif played.game.won:
            self._win(played)

    def _new_round(self) -> Round:
        if self.layout is not None:
            return Round(Game(self.layout), DIFFICULTIES[0], self.dealing, "the layout was given")
        self._terminal.show(self._terminal.paint("New game", colours.TITLE), "")
        side = ask_side(self._terminal, possible_sides(self.dealing))
        grid = replace(self.variant, width=side, height=side)
        difficulty = ask_difficulty(self._terminal, grid)
        self._games += 1
        dealing = self.dealing.in_series(self._games)
        return Round(dealing.new_game(difficulty.board(grid)), difficulty, dealing)

    def _lose(self, played: Round) -> None:
        trap = cell_name(min(played.game.exploded))
        self._show_ending(played, f"GAME OVER: {trap} was a trap.", colours.BAD)
        quit_on_q(self._terminal.read_key("Press any key for the menu (q quits)."))
        self._terminal.clear()

    def _win(self, played: Round) -> None:
        terminal = self._terminal
        self._show_ending(played, "VICTORY! You won: every field is clear.", colours.GOOD)
        if played.barred:
            terminal.say(f"It is not saved to the leaderboard: {played.barred}.", colours.YELLOW)
        else:
            self._save(played, terminal.ask("Your name:", _read_name))
        terminal.show("")

    def _show_ending(self, played: Round, headline: str, style: str) -> None:
        terminal, grid, size = self._terminal, played.game.grid, self._terminal.size()
        terminal.say(headline, style)
        # A start cell can end a game before its board was ever checked against the terminal.
        if size is None or fits(grid.width, grid.height, size):
            lit = dict.fromkeys(played.game.exploded, colours.REVERSED)
            terminal.show("", *draw_board(terminal, played, lit))
        terminal.show("", terminal.paint(f"Score: {played.score}", colours.TITLE))

    def _save(self, played: Round, name: str) -> None:
        terminal, path, score = self._terminal, self._path(), played.score
        board, seed = str(played.game.board), played.dealing.seed or ""
        terminal.clear()
        try:
            place = save_score(path, Entry(name, score, played.difficulty.name, board, seed))
        except SapperError as error:
            terminal.say(f"Your score of {score} could not be saved: {error}.", colours.BAD)
        else:
            terminal.say(
                f"Well played, {harmless(name)}! With {score} points you are number {place}."
            )
            terminal.show(terminal.dim(f"Saved in {harmless(str(path))}"))

    def _path(self) -> Path:
        return find_leaderboard(self.leaderboard)


def _read_name(typed: str) -> str:
    if not typed.strip():
        raise refusal(typed, "a name", "a name for the leaderboard")
    return typed
