"""The vector environment: many games in NumPy arrays, by the rules of `SapperEnv`."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, TypeAlias

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode, SyncVectorEnv, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from sapper.core.errors import CellError, InputError, WrongTypeError
from sapper.core.layout import Layout
from sapper.core.position import CODES, COVERED, MINE
from sapper.core.words import integer
from sapper.gym.boards import Boards, Bools
from sapper.gym.environment import Info, Observation, SapperEnv, as_one_hot, checked_seed
from sapper.solver.dealer import make_dealer

_Vector: TypeAlias = VectorEnv[Any, Any, Any]
_COVERED, _MINE = CODES[COVERED], CODES[MINE]
#: The other arguments take the solver or a picture for each game, so arrays would gain nothing.
_NATIVE = ("board", "stencil", "wrap", "first_click", "one_hot", "max_episode_steps")


def make_vector(num_envs: int = 1, **arguments: Any) -> _Vector:
    """Return the vector environment for `SapperEnv`'s arguments. `make_vec` calls this."""
    if (integer(num_envs) or 0) < 1:
        raise InputError(f"num_envs is an integer from 1, not {num_envs!r}")
    if any(value for name, value in arguments.items() if name not in _NATIVE):
        return SyncVectorEnv([partial(gymnasium.make, "Sapper-v0", **arguments)] * num_envs)
    limit = arguments.pop("max_episode_steps", None)
    return SapperVectorEnv(SapperEnv(**arguments), num_envs, limit)


class SapperVectorEnv(_Vector):  # pylint: disable=too-many-instance-attributes
    """Games like those of one `SapperEnv`. One that has ended is reset by the next step."""

    def __init__(self, model: SapperEnv, num_envs: int, max_episode_steps: int | None) -> None:
        self.metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP, "render_modes": []}
        self.num_envs = num_envs
        self.single_observation_space = model.observation_space
        self.single_action_space = model.action_space
        self.observation_space = batch_space(model.observation_space, num_envs)
        self.action_space = batch_space(model.action_space, num_envs)
        self._model, self._most_steps = model, max_episode_steps
        board = model.setup.board
        self._grid, self._safe_total = board.grid, board.grid.size - board.mine_total
        self._boards = Boards(board, model.setup.first_click, num_envs)
        self._firsts = np.arange(num_envs) * board.grid.size
        #: The code that each cell shows now, and the one that it shows once it is open.
        self._codes = np.full((num_envs, board.grid.size), _COVERED, np.int8)
        self._labels = np.zeros_like(self._codes)
        self._safe_left = np.full(num_envs, self._safe_total)
        self._steps = np.zeros(num_envs, np.int64)
        self._undealt = np.ones(num_envs, np.bool_)
        self._over = np.zeros(num_envs, np.bool_)  #: Won or lost.
        self._ended = np.zeros(num_envs, np.bool_)  #: Reported as over, or truncated.
        self._seeds: dict[int, int] = {}  #: Of the games that a seed is yet to deal.

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Observation, Info]:
        """Begin every game, or those of `options["reset_mask"]`, as `SapperEnv.reset` does.

        Game `i` gets `seed + i`. Later episodes are dealt by one generator, which the seeds decide.
        """
        seeds = self._each_seed(seed)
        chosen = np.ones(self.num_envs, np.bool_)
        if isinstance(options, Mapping) and "reset_mask" in options:
            options = dict(options)
            chosen &= options.pop("reset_mask")
        if given := [it for it in seeds if it is not None]:
            self._np_random, self._np_random_seed = np.random.default_rng(given), given[0]
        self._cover(chosen)
        for game in np.flatnonzero(chosen).tolist():
            self._seeds.pop(game, None)
            own = seeds[game]
            if options:
                self._copy_model(game, own, options)
            if own is not None and self._undealt[game]:
                self._seeds[game] = own
        return self._observe()

    def step(self, actions: Any) -> tuple[Observation, NDArray[np.float64], Bools, Bools, Info]:
        """Open a cell in each game."""
        cells, resetting = self._checked(actions), self._ended
        self._deal(cells)
        places = self._firsts + cells
        shown, labels = self._codes.take(places), self._labels.take(places)
        playing = ~(resetting | self._over)
        legal = playing & (shown == _COVERED)
        lost = legal & (labels == _MINE)
        self._codes.put(places, np.where(legal, labels, shown))
        opened = (legal ^ lost).astype(np.int64)
        self._flood((legal & (labels == 0)).nonzero()[0], cells, opened)
        self._safe_left -= opened
        self._over |= lost | (self._safe_left == 0)

        rewards = (opened - (playing ^ legal)) * (1 / self._safe_total) - lost
        self._steps += 1
        self._cover(resetting)
        truncated = self._steps >= (self._most_steps or np.inf)
        self._ended = self._over | truncated
        observations, info = self._observe()
        return observations, rewards, self._over.copy(), truncated, info

    def render(self) -> None:
        """Draw nothing. With a `render_mode`, `make_vec` gives Gymnasium's own vector."""

    def action_masks(self) -> Bools:
        """Return each game's action mask as booleans."""
        masks: Bools = self._codes == _COVERED
        masks[self._over] = True
        return masks

    def layout(self, game: int) -> Layout | None:
        """Return the layout of one of the games, once it is dealt."""
        mask = (self._labels[game] == _MINE).tobytes()
        return None if self._undealt[game] else Layout.from_mask(self._grid, mask)

    def _each_seed(self, seed: int | Sequence[int | None] | None) -> list[int | None]:
        if isinstance(seed, list | tuple):
            if len(seed) != self.num_envs:
                raise InputError(f"{self.num_envs} games take as many seeds, not {len(seed)}")
            return [None if it is None else checked_seed(it) for it in seed]
        return [None if seed is None else checked_seed(seed) + it for it in range(self.num_envs)]

    def _checked(self, actions: Any) -> NDArray[np.intp]:
        cells = np.asarray(actions)
        if cells.shape != (self.num_envs,) or cells.dtype.kind not in "iu":
            raise WrongTypeError(
                f"expected {self.num_envs} integers as actions, "
                f"not {cells.dtype} of shape {cells.shape}"
            )
        cells = cells.astype(np.intp)
        if cells.view(np.uintp).max() >= self._grid.size:  # Unsigned, a negative one is huge.
            raise CellError(f"an action is a cell's index, from 0 to {self._grid.size - 1}")
        return cells

    def _cover(self, games: Bools) -> None:
        indices = games.nonzero()[0]
        self._codes[indices] = _COVERED
        self._safe_left[indices] = self._safe_total
        self._steps[indices] = 0
        self._undealt[indices] = True
        self._over[indices] = self._ended[indices] = False

    def _copy_model(self, game: int, seed: int | None, options: dict[str, Any]) -> None:
        """Begin a game as the single environment does with these options."""
        drawn = int(self.np_random.integers(2**63))
        self._model.reset(seed=drawn if seed is None else seed, options=options)
        begun = self._model.game
        self._codes[game] = np.frombuffer(begun.codes(), np.int8)
        self._safe_left[game], self._over[game] = begun.safe_left, begun.over
        if begun.layout:
            self._take_layout(game, begun.layout)

    def _take_layout(self, game: int, layout: Layout) -> None:
        self._labels[game] = self._boards.label(np.frombuffer(layout.mask, np.bool_)[None])
        self._undealt[game] = False

    def _deal(self, cells: NDArray[np.intp]) -> None:
        """Deal the layouts of the games whose first cells these are."""
        setup = self._model.setup
        while self._seeds:
            game, seed = self._seeds.popitem()
            dealer = make_dealer(seed, setup.first_click)
            self._take_layout(game, dealer(setup.board, self._grid.cell(int(cells[game]))))
        if len(games := self._undealt.nonzero()[0]):
            mines = self._boards.deal(cells[games], self.np_random)
            self._labels[games] = self._boards.label(mines)
            self._undealt[games] = False

    def _flood(
        self, games: NDArray[np.intp], cells: NDArray[np.intp], opened: NDArray[np.int64]
    ) -> None:
        """Open all that the zeros of these games lead to, and add that to `opened`."""
        if len(games):
            size, codes, labels = self._grid.size, self._codes.ravel(), self._labels.ravel()
            reached = self._boards.flood(self._labels.take(games, axis=0) == 0, cells[games])
            # From places among the flooded boards to places among all.
            places = reached + (self._firsts[games] - self._firsts[: len(games)])[reached // size]
            places = places[codes[places] == _COVERED]
            codes[places] = labels[places]
            opened += np.bincount(places // size, minlength=self.num_envs)

    def _observe(self) -> tuple[Observation, Info]:
        codes = self._codes.reshape(-1, self._grid.height, self._grid.width)
        info = {
            "action_mask": self.action_masks().view(np.int8),
            "_action_mask": np.ones(self.num_envs, np.bool_),
            "is_success": self._safe_left == 0,
            "_is_success": self._over.copy(),
        }
        return as_one_hot(codes) if self._model.one_hot else codes.copy(), info
