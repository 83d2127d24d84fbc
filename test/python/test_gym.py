import unittest
from contextlib import closing
from pathlib import Path

import gymnasium
import numpy as np
from gymnasium.utils.env_checker import check_env
from gymnasium.vector import AutoresetMode
from gymnasium.wrappers.vector import RecordEpisodeStatistics
from numpy.testing import assert_array_equal

from acies import InputError, random_actions
from acies.gym import Env, VectorEnv

DUEL = Path(__file__).with_name("duel.yaml")


def until_an_end(env):
    """Gives the seats that acted on the first step that ends a game, and that step."""
    rng = np.random.default_rng(1)
    _, infos = env.reset(seed=1)
    while True:
        actors = infos["seat"]
        *results, infos = env.step(random_actions(infos["action_mask"], rng))
        if results[2].any():
            return actors, *results, infos


class OneGame(unittest.TestCase):
    def test_check_env(self):
        for encoding in ("planes", "candidates"):
            with closing(gymnasium.make("acies.gym:Acies-v1", encoding=encoding, on_illegal="random")) as env:
                check_env(env.unwrapped)

    def test_it_keeps_its_side_and_its_reward_is_its_own(self):
        rewards, rng = set(), np.random.default_rng(1)
        with closing(Env(DUEL, side="north", opponent="random")) as env:
            for seed in range(20):
                _, info = env.reset(seed=seed)
                while env.action_masks().any():
                    assert_array_equal(env.action_masks(), info["action_mask"])
                    _, reward, terminated, _, info = env.step(rng.choice(np.flatnonzero(env.action_masks())))
                    self.assertEqual((info["seat"], info["rewards"].tolist()), (1, [-reward, reward]))
                self.assertEqual(reward, 1 if env.games.view()["result"] == "north" else -terminated)
                rewards.add(reward)
            self.assertRaisesRegex(InputError, "has ended", env.step, 0)
        self.assertLessEqual({1, -1}, rewards)

    def test_an_illegal_action_raises_unless_asked_otherwise(self):
        with closing(Env(side="south")) as strict, closing(Env(side="south", on_illegal="random")) as lenient:
            self.assertRaisesRegex(InputError, r"reset\(\)", strict.action_masks)
            strict.reset(seed=1), lenient.reset(seed=1)
            self.assertRaisesRegex(InputError, "not legal", strict.step, 0)
            self.assertTrue(lenient.step(0)[4]["illegal"])
            self.assertFalse(lenient.step(lenient.action_masks().argmax())[4]["illegal"])
        self.assertRaisesRegex(InputError, "on_illegal: ", Env, on_illegal="ignore")
        self.assertRaisesRegex(InputError, "render_mode: ", Env, render_mode="rgb_array")


class ManyGames(unittest.TestCase):
    def test_the_three_modes_agree_on_the_last_and_first_observations(self):
        later, same, never = envs = [VectorEnv(DUEL, 4, autoreset_mode=mode) for mode in AutoresetMode]
        for env, mode in zip(envs, AutoresetMode, strict=True):
            self.addCleanup(env.close)
            self.assertIs(env.metadata["autoreset_mode"], mode)
        actors, first, rewards, ended, _, infos = until_an_end(same)
        slot = ended.argmax()
        assert_array_equal(infos["_final_obs"], ended)
        assert_array_equal(infos["final_info"]["_seat"], ended)
        self.assertEqual(sorted(infos["rewards"][slot]), [-1, 1])
        self.assertEqual(rewards[slot], infos["rewards"][slot, actors[slot]])

        for env in (later, never):
            _, last, *_, last_infos = until_an_end(env)
            assert_array_equal(last[slot], infos["final_obs"][slot])
            self.assertEqual(last_infos["seat"][slot], infos["final_info"]["seat"][slot])
            self.assertFalse(env.action_masks()[slot].any())

        observations, rewards, terminated, *_ = later.step(later.action_masks().argmax(1))
        assert_array_equal(observations[slot], first[slot])
        self.assertEqual((rewards[slot], terminated[slot]), (0, False))
        self.assertRaisesRegex(InputError, "has ended", never.step, never.action_masks().argmax(1))
        assert_array_equal(never.reset(options={"reset_mask": ended})[0], first)

    def test_make_vec_and_a_wrapper(self):
        env = gymnasium.make_vec("acies.gym:Acies-v1", 4, scenario=DUEL, encoding="candidates", render_mode="ansi")
        with closing(RecordEpisodeStatistics(env)) as wrapped:
            _, observations, rewards, ended, _, infos = until_an_end(wrapped)
            self.assertIn(observations, env.observation_space)
            assert_array_equal(infos["episode"]["r"][ended], rewards[ended])
            self.assertEqual(len(env.render()), 4)
            self.assertIn(env.reset(seed=[1, None, 3, 4])[0], env.observation_space)
