"""Minesweeper for Gymnasium: `gymnasium.make("sapper.gym:Sapper-v0", board="expert")`.

Importing this package registers the environment.
"""

try:
    import gymnasium
except ImportError as error:
    from sapper.core.errors import SapperError

    class MissingExtraError(SapperError, ImportError):
        """The optional dependency is not installed."""

    raise MissingExtraError(
        f"sapper.gym needs the optional extra 'gym': pip install gymnasium ({error})"
    ) from None

from sapper.gym.environment import SapperEnv
from sapper.gym.vector import SapperVectorEnv

__all__ = ["SapperEnv", "SapperVectorEnv"]

# The passive checker would slow every step, and the tests run the full one.
gymnasium.register(
    "Sapper-v0",
    entry_point="sapper.gym:SapperEnv",
    vector_entry_point="sapper.gym.vector:make_vector",
    disable_env_checker=True,
)
