import importlib
import sys

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from sapper import Board, Game, SapperError, best_move, deal, grade, is_no_guess, solve


def make(board="beginner", **options):
    return gymnasium.make("sapper.gym:Sapper-v0", board=board, **options)


def bot_plays(env, seed):
    """The rewards of an episode, and its last info."""
    env.reset(seed=seed)
    game, rewards = env.unwrapped.game, []
    while not game.over:
        _, reward, over, cut_short, info = env.step(game.grid.index(best_move(game)))
        assert (over, cut_short) == (game.over, False)
        rewards.append(reward)
    return rewards, info


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"fair": True},
        {"no_guess": True},
        {"stencil": "knight", "wrap": True},
        {"risks": True},
        {"one_hot": True},
    ],
    ids=str,
)
def test_gymnasiums_own_check_passes(options):
    check_env(make("7x5/4", **options).unwrapped)


def test_an_episode_is_the_game_that_its_seed_deals():
    env, game = make("7x4/6"), Game(deal("7x4/6", (1, 2), seed=5))
    observation, info = env.reset(seed=5)
    assert (observation.tolist(), info["action_mask"].tolist()) == ([[-1] * 7] * 4, [1] * 28)
    observation, reward, over, _, info = env.step(np.int64(1 * 7 + 2))
    assert observation.tolist() == game.position.tolist()
    assert {
        divmod(index, 7) for index in np.flatnonzero(info["action_mask"])
    } == game.position.covered
    assert (reward, over) == (pytest.approx((22 - game.safe_left) / 22), False)
    assert info["action_mask"][env.action_space.sample(mask=info["action_mask"])]

    again, reward, over, *_ = env.step(1 * 7 + 2)
    assert (again.tolist(), reward, over) == (observation.tolist(), -1 / 22, False)
    row, col = min(game.layout.mines)
    last, reward, over, _, info = env.step(row * 7 + col)
    assert (last[row, col], reward, over, info["is_success"]) == (-3, -1, True, False)
    assert (observation[row, col], info["action_mask"].all()) == (-1, True)
    assert env.step(0)[1:3] == (0, True)


def test_the_mask_is_also_where_maskable_ppo_looks_for_it():
    env = make("7x4/6")
    env.reset(seed=5)
    info, masks = env.step(9)[-1], env.get_wrapper_attr("action_masks")
    assert (masks().dtype, masks().tolist()) == (bool, info["action_mask"].tolist())
    env.step(env.unwrapped.game.layout.mask.index(1))
    assert masks().all()


def test_a_one_hot_observation_has_a_plane_for_each_value():
    plain, planes = make("7x4/6"), make("7x4/6", one_hot=True)
    for env in (plain, planes):
        env.reset(seed=5)
        env.step(9)
    mine = plain.unwrapped.game.layout.mask.index(1)
    codes, observation = plain.step(mine)[0], planes.step(mine)[0]
    assert (observation.dtype, observation in planes.observation_space) == (np.float32, True)
    assert observation.tolist() == [(codes == code).tolist() for code in (*range(9), -1, -3)]
    assert (observation.sum(axis=0) == 1).all()


def test_a_win_adds_up_to_one():
    rewards, info = bot_plays(make(no_guess=True), seed=1)
    assert (sum(rewards), min(rewards) > 0, info["is_success"]) == (pytest.approx(1), True, True)


def test_one_seed_decides_all_later_episodes():
    def layouts(seed):
        env, dealt = make(), []
        for first in (seed, None, None):
            env.reset(seed=first)
            env.step(40)
            dealt.append(env.unwrapped.game.layout)
        return dealt

    assert layouts(1) == layouts(1)
    assert len({*layouts(1), *layouts(2)}) == 6


def test_the_generator_is_seeded_as_gymnasium_seeds_it():
    ours, theirs = make(), gymnasium.Env()
    for seed in (3, 4):
        ours.reset(seed=seed)
        theirs.reset(seed=seed)
        assert (ours.np_random_seed, ours.np_random.random()) == (seed, theirs.np_random.random())
    for seed, error in ((-1, ValueError), ("a", TypeError)):
        with pytest.raises(error, match="seed is an integer from 0"):
            ours.reset(seed=seed)


def test_reset_can_open_a_start_cell():
    observation, info = make("7x4/6").reset(seed=5, options={"start": (1, 2)})
    assert observation.tolist() == Game(deal("7x4/6", (1, 2), seed=5)).position.tolist()
    assert info["action_mask"].tolist() == (observation == -1).ravel().tolist()


@pytest.mark.parametrize(
    ("options", "shown"),
    [
        ({"layout": [[0, 0, 1, 0]]}, [-1, -1, -1, -1]),
        ({"layout": "4x1/1 start A1\n..*."}, [0, 1, -1, -1]),
        ({"layout": "4x1/1 start A1\n..*.", "start": (0, 3)}, [-1, -1, -1, 1]),
    ],
)
def test_reset_can_give_the_layout_of_one_episode(options, shown):
    env = make("4x1/1")
    assert env.reset(options=options)[0].tolist() == [shown]
    assert env.step(2)[1:3] == (-1, True)
    env.reset()
    assert env.unwrapped.game.layout is None


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"strat": (0, 0)}, "'strat' is not an option of reset: choose layout or start"),
        ({"layout": "*."}, "a 2x1/1 layout does not fit the board, 9x9/10"),
        ({"start": (9, 0)}, "J1 is off the board"),
        ("start", "expected the options as a dictionary"),
    ],
)
def test_wrong_options_are_named(options, message):
    with pytest.raises(SapperError, match=message):
        make().reset(options=options)


def test_the_setup_is_passed_on():
    def layout(seed=0, board="beginner", **options):
        env = make(board, **options)
        env.reset(seed=seed)
        env.step(40)
        return env.unwrapped.game.layout

    assert grade(layout(level="medium")) == "medium"
    assert all(is_no_guess(layout(seed, "9x9/20", no_guess=True)) for seed in range(3))
    assert layout(stencil="cross", wrap=True).board == Board.parse("beginner cross wrap")
    assert layout(board="9x9/80", first_click="unsafe").is_mine((4, 4))


def test_in_a_fair_game_a_needless_guess_always_loses():
    env = make(fair=True)
    for seed in range(5):
        env.reset(seed=seed)
        env.step(40)
        analysis = solve(env.unwrapped.game)
        row, col = min(analysis.position.covered - analysis.safe, key=analysis.risk)
        assert (bool(analysis.safe), env.step(row * 9 + col)[1]) == (True, -1)


def test_risks_come_on_request():
    env = make("4x1/1", first_click="safe", risks=True)
    seed = next(seed for seed in range(9) if deal("4x1/1", (0, 1), seed, "safe").number((0, 1)))
    assert env.reset(seed=seed)[1]["risks"].tolist() == [[0.25] * 4]
    observation, *_, info = env.step(1)
    assert observation.tolist() == [[-1, 1, -1, -1]]
    assert info["risks"].tolist() == [[0.5, 0, 0.5, 0]]
    assert "risks" not in make().reset()[1]


def test_it_renders_as_text_and_as_pixels():
    text, pixels, nothing = (make("3x2/1", render_mode=it) for it in ("ansi", "rgb_array", None))
    for env in (text, pixels, nothing):
        env.reset(seed=0)
    assert (text.render(), nothing.render()) == ("3x2/1\n---\n---\n", None)
    before = pixels.render()
    bot_plays(pixels, seed=0)
    assert (before.dtype, before.shape) == (np.uint8, pixels.render().shape)
    assert (before != pixels.render()).any()


def test_it_works_in_a_vector():
    envs = gymnasium.make_vec("sapper.gym:Sapper-v0", 3, board="5x4/6", risks=True)
    (observations, info), ends = envs.reset(seed=0), 0
    for _ in range(20):
        observations, _, over, _, info = envs.step(info["action_mask"].argmax(axis=1))
        ends += over.sum()
    assert (observations.shape, info["risks"].shape, ends > 3) == ((3, 4, 5), (3, 4, 5), True)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"board": "huge"}, "'huge' is not a board"),
        ({"fair": True, "level": "hard"}, "either fair or no-guess"),
        ({"board": "3x3/8", "no_guess": True}, "too dense"),
        ({"board": "3x3/2", "no_guess": True}, "too dense"),
        ({"board": "3x3/4", "first_click": "opening"}, "too full for an opening at B2"),
        ({"board": "2000x2000/1", "risks": True}, "the limit for the solver"),
        ({"render_mode": "film"}, "'film' is not a render mode: choose ansi or rgb_array"),
    ],
)
def test_what_cannot_be_played_is_refused_at_once(options, message):
    with pytest.raises(SapperError, match=message):
        importlib.import_module("sapper.gym").SapperEnv(**options)


@pytest.mark.parametrize(
    ("action", "error"), [(-1, ValueError), (81, ValueError), ((1, 2), TypeError)]
)
def test_an_action_must_be_a_cells_index(action, error):
    env = make()
    env.reset()
    with pytest.raises(SapperError, match="a cell's index, from 0 to 80") as raised:
        env.step(action)
    assert isinstance(raised.value, error)


def test_without_gymnasium_one_line_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "gymnasium", None)
    monkeypatch.delitem(sys.modules, "sapper.gym", raising=False)
    with pytest.raises(ImportError, match="extra 'gym': pip install gymnasium") as raised:
        importlib.import_module("sapper.gym")
    assert isinstance(raised.value, SapperError)
