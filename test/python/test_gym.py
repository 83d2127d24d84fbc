import copy
import pickle
import unittest
from contextlib import closing
from pathlib import Path

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode
from numpy.testing import assert_array_equal, assert_equal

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
    def test_its_results_have_the_declared_types_and_its_own_seed_repeats_them(self):
        with closing(gymnasium.make("acies.gym:Acies-v1", encoding="pieces")) as made:
            env = made.unwrapped
            first = env.reset(), env.step(env.action_masks().argmax())
            self.assertGreater(env.np_random_seed, 2**53)
            assert_equal((env.reset(seed=env.np_random_seed), env.step(env.action_masks().argmax())), first)
            self.assertIn(first[0][0], env.observation_space)
            self.assertIn(first[1][0], env.observation_space)
            self.assertEqual([type(each) for each in first[1][1:]], [float, bool, bool, dict])

    def test_copies_are_independent_and_a_method_can_be_sent_to_another_process(self):
        with closing(Env(opponent=["random", "aggressor"])) as env:
            self.assertIn("opponent", env.reset(seed=1)[1])
            masks = pickle.loads(pickle.dumps(env.action_masks))
            assert_array_equal(masks(), env.action_masks())
            action = masks().argmax()
            results = [each.step(action) for each in (copy.copy(env), copy.deepcopy(env), masks.__self__, env)]
            assert_equal(results[:3], results[1:])

    def test_frames_show_the_game_at_one_size(self):
        with closing(VectorEnv(["akragas", "zama-legion"], 2, render_mode="rgb_array")) as env:
            env.reset(seed=1)
            first = env.render()
            env.step(env.action_masks().argmax(1))
            for before, after in zip(first, env.render(), strict=True):
                self.assertEqual((before.shape, before.dtype), ((752, 976, 3), np.uint8))
                self.assertTrue(0 < (before != after).mean() < 0.1)
                # The paper, the ground and each army.
                for colour in ("fbf8ee", "efe9d3", "2c3f63", "7c3f1d"):
                    self.assertGreater((before == list(bytes.fromhex(colour))).all(2).mean(), 0.02)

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
        self.assertRaisesRegex(InputError, "render_mode: ", Env, render_mode="video")
        self.assertRaisesRegex(InputError, "padded: ", Env, padded=False)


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

    def test_make_vec_takes_a_limit_on_steps(self):
        options = {"encoding": "candidates", "render_mode": "ansi", "max_episode_steps": 5, "opponent": "random"}
        with closing(gymnasium.make_vec("acies.gym:Acies-v1", 4, **options)) as env:
            self.assertIn(env.reset(seed=[1, None, 3, 4])[0], env.observation_space)
            for number in range(1, 13):
                observations, _, terminated, truncated, infos = env.step(env.action_masks().argmax(1))
                self.assertIn(observations, env.observation_space)
                # The sixth step only begins the next game.
                self.assertEqual((set(terminated), set(truncated)), ({False}, {number % 6 == 5}))
                self.assertTrue(infos["_action_mask"].all())
            self.assertEqual(len(env.render()), 4)
