"""Minesweeper for Gymnasium: `gymnasium.make("sapper.gym:Sapper-v0", board="expert")`.

Importing this package registers the environment.
"""

from importlib.util import find_spec

from sapper.core.errors import SapperError


class _MissingGymnasiumError(SapperError, ModuleNotFoundError):
    """The optional dependency is not installed."""


if find_spec("gymnasium") is None:
    raise _MissingGymnasiumError(
        "sapper.gym needs Gymnasium, which is Sapper's extra 'gym': pip install gymnasium",
        name="gymnasium",
    )

# pylint: disable=wrong-import-position
import gymnasium

from sapper.gym.environment import SapperEnv

__all__ = ["SapperEnv"]

# The passive checker would slow every step, and the tests run the full one.
gymnasium.register("Sapper-v0", entry_point="sapper.gym:SapperEnv", disable_env_checker=True)
