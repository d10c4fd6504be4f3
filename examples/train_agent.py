"""Train a masked PPO agent on 6x6/4, in a few minutes. It needs `pip install sb3-contrib`."""

import torch
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.evaluation import evaluate_policy
from stable_baselines3.common.env_util import make_vec_env
from torch import nn

from sapper.gym import SapperEnv


def new_env() -> SapperEnv:
    return SapperEnv("6x6/4", one_hot=True)


def cell_scores(_space: object) -> nn.Module:
    """One small network scores every cell, from the 5x5 cells around it."""
    network = nn.Sequential(
        nn.Conv2d(11, 24, 3, padding=1),
        nn.ReLU(),
        nn.Conv2d(24, 24, 3, padding=1),
        nn.ReLU(),
        nn.Conv2d(24, 1, 1),
        nn.Flatten(),
    )
    vars(network)["features_dim"] = 6 * 6
    return network


torch.set_num_threads(1)
agent = MaskablePPO(
    "MlpPolicy",
    make_vec_env(new_env, 64),
    policy_kwargs={"features_extractor_class": cell_scores, "net_arch": []},
    learning_rate=2e-3,
    gamma=0.3,  # Whether a move is safe shows at once.
    n_steps=32,
    batch_size=256,
    n_epochs=3,
    seed=0,
)
nn.init.eye_(agent.policy.action_net.weight)  # An action's score starts as its cell's.
agent.learn(500_000)

fresh = make_vec_env(new_env, 50, seed=1000)
returns, _ = evaluate_policy(agent, fresh, 10_000, return_episode_rewards=True)
print(sum(total > 0 for total in returns), "of 10,000 games won")
