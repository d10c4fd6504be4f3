"""Action spaces whose `sample` takes masks as the environments give them."""

from copy import deepcopy
from typing import Any

import numpy as np
from gymnasium.spaces import Discrete, MultiDiscrete
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray


class CellSpace(Discrete):
    """The cells of one board. A vector environment makes `BatchedCellSpace` of it."""


class BatchedCellSpace(MultiDiscrete):
    """A cell on each of several boards."""

    def sample(self, mask: Any = None, probability: Any = None) -> NDArray[np.int64]:
        """Also take the masks as one array, where Gymnasium's own space insists on a tuple."""
        shape = len(self.nvec), int(self.nvec[0])
        if probability is not None or getattr(mask, "shape", None) != shape:
            return super().sample(mask, probability)
        allowed = np.flatnonzero(np.asarray(mask) != 0)
        firsts = np.arange(shape[0] + 1) * shape[1]
        bounds = allowed.searchsorted(firsts)
        if (bounds[1:] == bounds[:-1]).any():  # Gymnasium has its own answer to an empty mask.
            return super().sample(tuple(np.asarray(mask, np.int8)))
        chosen: NDArray[np.int64] = allowed[self.np_random.integers(bounds[:-1], bounds[1:])]
        return chosen - firsts[:-1]


@batch_space.register(CellSpace)
def _batch(space: CellSpace, n: int = 1) -> BatchedCellSpace:
    return BatchedCellSpace(np.full(n, space.n), seed=deepcopy(space.np_random))
