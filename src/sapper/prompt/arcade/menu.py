"""The main menu, the questions before a game, and what follows one."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from sapper.core.errors import BoardError, SapperError
from sapper.core.grid import Grid, cell_name
from sapper.core.setup import Setup, require_opening
from sapper.core.words import plural, whole_number
from sapper.play.arcade import DIFFICULTIES, Difficulty, ScoredGame, possible_sides
from sapper.prompt import colours
from sapper.prompt.arcade.scores import draw_leaderboard, harmless
from sapper.prompt.arcade.screen import (
    NOUNS,
    draw_board,
    fits,
    largest_side,
    numbered,
    quit_on_q,
    refusal,
    size_needed,
)
from sapper.prompt.arcade.turns import take_turns
from sapper.prompt.attempts import explain_loss, saving
from sapper.prompt.terminal import Quit, Terminal
from sapper.store.leaderboard import find_leaderboard, save_score
from sapper.store.leaderboard_csv import Entry

_PLAY, _LEADERBOARD, _QUIT = "123"
_MENU_LINES = 8
_MOST_CELLS_TO_EXPLAIN = 100 * 100  # On a larger board, the player would have to wait for it.


@dataclass
class Arcade:
    """The arcade's menu, with the options that hold for all of its games."""

    setup: Setup  #: Of its board only the variant counts, unless a layout is given.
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
        start = self.setup.start
        if self.setup.no_guess:
            require_opening(self.setup.first_click)
        if start and self.setup.layout is None and not possible_sides(self.setup):
            raise BoardError(f"no board is large enough to start at {cell_name(start)}")

    def _choose(self, *, more: bool) -> str:
        """Ask for a number from the menu. With `more` to read, Enter returns ''."""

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
        played = self._new_game()
        with saving(played.attempt, "arcade", self._terminal):
            take_turns(self._terminal, played)
        self._terminal.clear()
        if played.game.lost:
            self._lose(played)
        elif played.game.won:
            self._win(played)

    def _new_game(self) -> ScoredGame:
        if self.setup.layout is not None:
            return ScoredGame(self.setup, DIFFICULTIES[0])
        self._terminal.show(self._terminal.paint("New game", colours.TITLE), "")
        side = _ask_side(self._terminal, possible_sides(self.setup))
        grid = replace(self.setup.board.grid, width=side, height=side)
        difficulty = _ask_difficulty(self._terminal, grid)
        self._games += 1
        setup = replace(self.setup.in_series(self._games), board=difficulty.board(grid))
        return ScoredGame(setup, difficulty)

    def _lose(self, played: ScoredGame) -> None:
        terminal, trap = self._terminal, cell_name(min(played.game.exploded))
        self._show_ending(played, f"GAME OVER: {trap} was a trap.", colours.BAD)
        for line in _proof_of_loss(terminal, played):
            terminal.show(line)
        quit_on_q(terminal.read_key("Press any key for the menu (q quits)."))
        terminal.clear()

    def _win(self, played: ScoredGame) -> None:
        terminal = self._terminal
        self._show_ending(played, "VICTORY! You won: every field is clear.", colours.GOOD)
        if played.why_unranked:
            terminal.say(
                f"It is not saved to the leaderboard: {played.why_unranked}.", colours.YELLOW
            )
        else:
            self._save(played, terminal.ask("Your name:", _read_name))
        terminal.show("")

    def _show_ending(self, played: ScoredGame, headline: str, style: str) -> None:
        terminal, grid, size = self._terminal, played.game.grid, self._terminal.size()
        terminal.say(headline, style)
        # A start cell can end a game before its board was ever checked against the terminal.
        if size is None or fits(grid.width, grid.height, size):
            lit = dict.fromkeys(played.game.exploded, colours.REVERSED)
            terminal.show("", *draw_board(terminal, played, lit))
        terminal.show("", terminal.paint(f"Score: {played.score}", colours.TITLE))

    def _save(self, played: ScoredGame, name: str) -> None:
        terminal, path, score = self._terminal, self._path(), played.score
        board, seed = str(played.game.board), played.setup.seed or ""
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


def _proof_of_loss(terminal: Terminal, played: ScoredGame) -> list[str]:
    """Return the verdict on the last move and its proof, if they fit below the board."""
    size, grid = terminal.size(), played.game.grid
    if grid.size > _MOST_CELLS_TO_EXPLAIN:
        return []
    told = explain_loss(played.attempt, cell_name, **NOUNS)
    lines = [line for part in told for line in terminal.wrap(part)]
    # The ending needs one line less than a turn does.
    if size and len(lines) > size.lines - size_needed(grid.width, grid.height)[1] + 1:
        return [terminal.dim("'sapper review' explains the loss.")]
    return lines


def _read_name(typed: str) -> str:
    if not typed.strip():
        raise refusal(typed, "a name", "a name for the leaderboard")
    return typed


def _ask_side(terminal: Terminal, sides: range) -> int:
    """Ask for the side of the square board."""
    allowed = f"a whole number from {sides[0]} to {sides[-1]}"

    def read(typed: str) -> int:
        side = whole_number(quit_on_q(typed))
        if side is None or side not in sides:
            raise refusal(typed, "a size", allowed)
        return side

    terminal.say(f"The board is square. Its side is {allowed}.")
    prompt = "Board size:"
    if size := terminal.size():
        largest = largest_side(size)
        fitting = f"up to {largest}" if largest in sides else "none"
        prompt = f"Board size ({fitting} fits this terminal):"
    return terminal.ask(prompt, read)


def _ask_difficulty(terminal: Terminal, grid: Grid) -> Difficulty:
    """Ask for a difficulty, by its number or its name."""

    def read(typed: str) -> Difficulty:
        for number, difficulty in enumerate(DIFFICULTIES, 1):
            if quit_on_q(typed) in (str(number), difficulty.name):
                return difficulty
        raise refusal(typed, "a difficulty", "easy, medium or hard, or 1, 2 or 3")

    levels = (
        f"{level.name:<8}{plural(level.mine_total(grid), 'trap')}, points x{level.multiplier}"
        for level in DIFFICULTIES
    )
    terminal.show("", *numbered(terminal, *levels), "")
    return terminal.ask("Difficulty:", read)
