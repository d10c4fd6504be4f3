"""The environment: a `Game` behind Gymnasium's interface. It holds no rule of its own."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any, SupportsIndex, TypeAlias

import gymnasium
import numpy as np
from gymnasium.spaces import Box
from numpy.typing import NDArray

from sapper.core.board import Board, as_board
from sapper.core.dealing import FirstClick, Level
from sapper.core.errors import CellError, InputError, LayoutError, WrongTypeError
from sapper.core.game import Game
from sapper.core.grid import SOLVER_LIMIT
from sapper.core.layout import Layout
from sapper.core.position import CODES, COVERED, DIGITS, MINE
from sapper.core.setup import checked_setup
from sapper.core.words import expect, integer, listed, quoted
from sapper.gym.spaces import CellSpace
from sapper.solver.analysis import solve
from sapper.solver.dealer import make_dealer
from sapper.solver.fair import fair_game

Observation: TypeAlias = NDArray[Any]
Info: TypeAlias = dict[str, Any]

_OPTIONS = ("layout", "start")
_INT8 = np.dtype(np.int8)
#: For `translate`: from a cell's code to 1 if it is covered, and else to 0.
_TO_MASK = bytes(byte == CODES[COVERED] % 256 for byte in range(256))
#: The code that each plane of a one-hot observation stands for.
_PLANES = np.array([CODES[sign] for sign in DIGITS + COVERED + MINE], np.int8)[:, None, None]


class SapperEnv(gymnasium.Env[Observation, SupportsIndex]):
    """One game in each episode. An action opens the cell with the index `row * width + col`.

    The observation is the position's array; with `one_hot`, a plane for each of its values. Opening
    safe cells earns their share of all the safe cells, so that a win adds up to 1, and opening a
    mine earns -1. An action on an open cell changes nothing, and costs the share of one cell.

    `info["action_mask"]` has a 1 for each covered cell, and for every cell once the game is over.
    With `risks`, `info["risks"]` has each cell's chance of being a mine, and 0 for an open cell. At
    the end `info["is_success"]` says whether the game was won.
    """

    metadata = {"render_modes": ["ansi", "rgb_array"], "render_fps": 4}  # noqa: RUF012

    def __init__(  # pylint: disable=too-many-arguments
        self,
        board: Board | str = "beginner",
        *,
        stencil: str | None = None,
        wrap: bool = False,
        first_click: FirstClick | str | None = None,
        no_guess: bool = False,
        level: Level | str | None = None,
        fair: bool = False,
        risks: bool = False,
        one_hot: bool = False,
        render_mode: str | None = None,
    ) -> None:
        board = as_board(board)
        grid = board.grid.with_variant(stencil, wrap)
        self.setup = checked_setup(
            replace(board, grid=grid),
            first_click=first_click,
            no_guess=no_guess,
            level=level,
            fair=fair,
        )
        # Any cell is a legal first action, and the middle one needs the most room for an opening.
        from_middle = replace(self.setup, start=grid.middle)
        from_middle.check()
        from_middle.check_density()
        if risks:
            SOLVER_LIMIT.check(grid.width, grid.height)
        if render_mode not in (None, *self.metadata["render_modes"]):
            choices = listed(self.metadata["render_modes"], "or")
            raise InputError(f"{quoted(str(render_mode))} is not a render mode: choose {choices}")
        self._risks, self.one_hot = risks, one_hot
        self._shape, self._size = (grid.height, grid.width), grid.size
        self._cell_share = 1 / (grid.size - board.mine_total)
        self.render_mode = render_mode
        self.observation_space = (
            Box(0, 1, (len(_PLANES), *self._shape), np.float32)
            if one_hot
            else Box(min(CODES.values()), max(CODES.values()), self._shape, np.int8)
        )
        self.action_space = CellSpace(grid.size)
        self.game = self._new_game(None)  #: The game of this episode.

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        """Begin a game with every cell covered. Its layout is dealt by the first action.

        A seed deals what it deals everywhere in Sapper, and decides the later episodes too.
        `options` may give a `layout` to play, and a `start` cell to open at once.
        """
        if seed is not None:
            self._np_random_seed = checked_seed(seed)
            vars(self).pop("_np_random", None)
        game = self._new_game(str(self.np_random.random() if seed is None else seed))
        self.game = self._with_options(game, options) if options else game
        return self._observe(self.game.over)

    @cached_property
    def _np_random(self) -> np.random.Generator | None:  # type: ignore[override]
        """Gymnasium's generator, made on first use.

        `super().reset(seed=seed)` would make it at once, which slows short episodes by a fifth.
        The public `np_random` cannot be made lazy instead, as `check_env` reads this name.
        """
        return None if self._np_random_seed is None else np.random.default_rng(self._np_random_seed)

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, Info]:
        """Open a cell."""
        game, index = self.game, integer(action)
        if index is None or not 0 <= index < self._size:
            error = WrongTypeError if index is None else CellError
            raise error(f"an action is a cell's index, from 0 to {self._size - 1}, not {action!r}")
        opened = len(game.open(divmod(index, self._shape[1])).indices)
        over = game.over
        if opened:
            reward = -1.0 if over and game.lost else opened * self._cell_share
        else:
            reward = 0.0 if over else -self._cell_share
        observation, info = self._observe(over)
        return observation, reward, over, False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """Return the action mask as booleans. sb3-contrib's `MaskablePPO` calls this by name."""
        return _action_mask(self.game.codes(), self.game.over).view(np.bool_)

    def render(self) -> Any:
        """Return the position as text for `ansi`, or the game's picture for `rgb_array`."""
        if self.render_mode == "rgb_array":
            from sapper.drawing.picture import Picture
            from sapper.drawing.raster import as_image
            from sapper.drawing.scene import Scene

            # Without a caption, every frame has the same size.
            return np.array(as_image(Picture(Scene.of_game(self.game))))
        return f"{self.game}\n" if self.render_mode else None

    def _new_game(self, seed: str | None) -> Game:
        setup = self.setup
        if setup.fair:
            return fair_game(setup.board, seed)
        dealer = make_dealer(seed, setup.first_click, no_guess=setup.no_guess, level=setup.level)
        return Game.new(setup.board, dealer)

    def _with_options(self, game: Game, options: dict[str, Any]) -> Game:
        """Return the game that `reset`'s options ask for, in place of a new one."""
        expect(options, Mapping, "the options as a dictionary")
        for key in options:
            if key not in _OPTIONS:
                choices = listed(_OPTIONS, "or")
                raise InputError(f"{quoted(str(key))} is not an option of reset: choose {choices}")
        start = options.get("start")
        if options.get("layout") is not None:
            layout = Layout.parse(options["layout"])
            if layout.board != game.board:
                raise LayoutError(f"a {layout.board} layout does not fit the board, {game.board}")
            game = Game(layout, moves=[])
            start = layout.start if start is None else start
        if start is not None:
            game.open(start)
        return game

    def _observe(self, over: bool) -> tuple[Observation, Info]:
        # Each array takes over a new buffer, which is quicker than any call of NumPy's that copies.
        codes = self.game.codes()
        info: Info = {"action_mask": _action_mask(codes, over)}
        if over:
            info["is_success"] = self.game.won
        if self._risks:
            info["risks"] = np.nan_to_num(np.asarray(solve(self.game)), copy=False)
        observation = np.ndarray(self._shape, _INT8, codes)
        return as_one_hot(observation) if self.one_hot else observation, info


def as_one_hot(codes: Observation) -> Observation:
    """Return one or more boards of codes, each as planes: 0 to 8, covered, and the opened mine."""
    planes: Observation = codes[..., None, :, :] == _PLANES
    return planes.astype(np.float32)


def checked_seed(seed: object) -> int:
    """Return a seed as an int, or raise why Gymnasium cannot take it."""
    number = integer(seed)
    if number is None or number < 0:
        error = WrongTypeError if number is None else InputError
        raise error(f"an environment's seed is an integer from 0, not {seed!r}")
    return number


def _action_mask(codes: bytearray, over: bool) -> NDArray[np.int8]:
    """After the end any action serves, and a vector environment needs one before it resets."""
    return np.frombuffer(
        bytearray(b"\1") * len(codes) if over else codes.translate(_TO_MASK), _INT8
    )
