from collections import Counter
from itertools import combinations

import gymnasium
import numpy as np
import pytest
from gymnasium.vector import SyncVectorEnv

from sapper import Board, Game, SapperError, deal
from sapper.gym import SapperVectorEnv


def make(board="5x4/3", count=6, mode=None, **options):
    return gymnasium.make_vec("sapper.gym:Sapper-v0", count, mode, board=board, **options)


@pytest.mark.parametrize(
    "text",
    [
        *("9x7/6", "9x7/6 wrap", "7x6/3 knight", "6x5/2 knight wrap", "8x5/5 cross"),
        *("3x3/1 cross wrap", "70x3/12", "1x9/1", "9x1/2", "2x6/1", "1x1/0", "3x3/6", "4x4/0"),
    ],
)
def test_every_step_is_what_a_game_does(text):
    board, dice = Board.parse(text), np.random.default_rng(0)
    envs, safe = make(board), board.grid.size - board.mine_total
    assert isinstance(envs, SapperVectorEnv)
    _, info = envs.reset(seed=0)
    envs.action_space.seed(0)
    games = [Game.new(board, lambda *_, it=it: envs.layout(it)) for it in range(6)]
    results = Counter()
    for _ in range(150):
        mask = info["action_mask"]
        for it, game in enumerate(games):  # Mostly safe moves, and now and then any at all.
            if game.layout and dice.random() < 0.9:
                mask[it, np.frombuffer(game.layout.mask, bool)] = 0
            elif dice.random() < 0.5:
                mask[it] = 1
        actions = envs.action_space.sample(mask=mask)
        observations, rewards, terminated, truncated, info = envs.step(actions)
        assert (observations in envs.observation_space, truncated.any()) == (True, False)
        for it, game in enumerate(games):
            reward = 0
            if game.over:
                results[game.result] += 1
                game = games[it] = Game.new(board, lambda *_, it=it: envs.layout(it))
                assert envs.layout(it) is None
            else:
                opened = len(game.open(board.grid.cell(actions[it])))
                reward = -1 if game.lost else (opened or -1) / safe
            assert observations[it].tolist() == game.position.tolist()
            assert (abs(rewards[it] - reward) < 1e-12, terminated[it]) == (True, game.over)
            assert (info["_is_success"][it], info["is_success"][it]) == (game.over, game.won)
            covered = [sign == "-" or game.over for sign in game.position.signs]
            assert info["action_mask"][it].tolist() == covered
    assert results["won"] > 0


@pytest.mark.parametrize(
    ("board", "rule", "clear"),
    [
        ("4x2/2", None, {0, 1, 4, 5}),
        ("4x2/5", None, {0}),
        ("3x2/2", "safe", {0}),
        ("3x2/2", "unsafe", set()),
    ],
)
def test_layouts_are_uniform_among_those_that_the_first_click_allows(board, rule, clear):
    envs, board = make(board, 3000, first_click=rule), Board.parse(board)
    envs.np_random = np.random.default_rng(1)
    envs.reset()
    envs.step(np.zeros(3000, np.uint8))
    dealt = Counter(envs.layout(game).mines for game in range(3000))
    allowed = list(combinations(set(range(board.grid.size)) - clear, board.mine_total))
    assert set(dealt) == set(map(board.grid.cells, allowed))
    mean = 3000 / len(allowed)
    assert all(abs(count - mean) < 4 * mean**0.5 for count in dealt.values())


@pytest.mark.parametrize(
    ("seed", "options", "arguments"),
    [
        (7, None, {}),
        ([3, 1, 4, 1, 5, 9], {"start": "B2"}, {"one_hot": True}),
        (7, {"layout": ["*....", "..*..", "....*", "....."]}, {"max_episode_steps": 2}),
        (7, {"layout": ["*....", "..*..", "....*", "....."], "start": "A1"}, {}),
        (7, {"start": None}, {"first_click": "unsafe", "stencil": "cross", "wrap": True}),
    ],
)
def test_first_episodes_are_those_of_gymnasiums_own_vector(seed, options, arguments):
    ours, theirs = make(**arguments), make(mode="sync", **arguments)
    assert (ours.observation_space, ours.action_space) == (
        theirs.observation_space,
        theirs.action_space,
    )
    (first, info), (second, _) = (it.reset(seed=seed, options=options) for it in (ours, theirs))
    assert (first.dtype, first.tolist()) == (second.dtype, second.tolist())
    ours.action_space.seed(0)
    live, ended = np.ones(6, bool), np.zeros(6, bool)
    while live.any():
        actions = ours.action_space.sample(mask=info["action_mask"])
        (*got, info), (*expected, other) = ours.step(actions), theirs.step(actions)
        got, expected = [*got, info["action_mask"]], [*expected, other["action_mask"]]
        for mine, model in zip(got, expected, strict=True):
            assert (mine.dtype, mine[live].tolist()) == (model.dtype, model[live].tolist())
        live, ended = live & ~ended, got[2] | got[3]


def test_a_seed_decides_the_later_episodes():
    def played(seed):
        envs = make()
        envs.reset(seed=seed)
        return [envs.step([turn % 20] * 6)[0].tolist() for turn in range(60)][-10:]

    assert played(1) == played(1) != played(2)


def test_some_games_can_be_reset_alone():
    envs = make("beginner", 2)
    envs.reset(seed=0)
    before = envs.step([0, 0])[0]
    after, _ = envs.reset(seed=[None, 8], options={"reset_mask": np.array([False, True])})
    assert ((after[0] == before[0]).all(), (after[1] == -1).all()) == (True, True)
    envs.step([0, 0])
    assert envs.layout(1).mines == deal("beginner", "A1", 8).mines


@pytest.mark.parametrize("mode", [None, "sync", "async"])
def test_masks_can_be_sampled_as_they_come(mode):
    envs = make("3x2/2", 2, mode, first_click="safe")
    (_, info), chosen, ends = envs.reset(seed=0), set(), 0
    envs.action_space.seed(0)
    for _ in range(100):
        actions = envs.action_space.sample(mask=info["action_mask"])
        assert actions in envs.action_space
        assert info["action_mask"][[0, 1], actions].all()
        *_, terminated, _, info = envs.step(actions)
        chosen, ends = chosen | set(actions), ends + terminated.sum()
    envs.close()
    assert (chosen, ends > 20) == (set(range(6)), True)


def test_the_action_space_still_samples_as_gymnasiums_does():
    envs, masks = make("3x1/1", 2), np.array([[0, 0, 1], [0, 0, 0]], np.int8)
    space = envs.action_space
    assert space.sample(mask=masks).tolist() == space.sample(mask=tuple(masks)).tolist() == [2, 0]
    assert space.sample() in space
    assert space.sample(mask=envs.action_masks()) in space


@pytest.mark.parametrize("name", ["no_guess", "fair", "risks"])
def test_what_takes_the_solver_is_played_one_game_at_a_time(name):
    assert isinstance(make("beginner", **{name: True}), SyncVectorEnv)
    assert isinstance(make("beginner", **{name: False}), SapperVectorEnv)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: make(count=0), "num_envs is an integer from 1, not 0"),
        (lambda: make("huge"), "'huge' is not a board"),
        (lambda: make().reset(seed=[1]), "6 games take as many seeds, not 1"),
        (lambda: make().reset(seed="a"), "seed is an integer from 0"),
        (lambda: make().reset(options={"strat": "A1"}), "'strat' is not an option of reset"),
        (lambda: make().step([0]), r"6 integers as actions, not int64 of shape \(1,\)"),
        (lambda: make().step([0.5] * 6), "6 integers as actions, not float64"),
        (lambda: make().step([0] * 5 + [-1]), "a cell's index, from 0 to 19"),
        (lambda: make().step([20] * 6), "a cell's index, from 0 to 19"),
    ],
)
def test_a_slip_is_named(call, message):
    with pytest.raises(SapperError, match=message):
        call()
