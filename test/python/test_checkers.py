"""The libraries' own checks of the adapters. They run only where the real libraries are installed."""

import unittest
from contextlib import closing
from pathlib import Path

import gymnasium
import numpy as np
from gymnasium.utils.env_checker import check_env
from gymnasium.wrappers.vector import RecordEpisodeStatistics
from numpy.testing import assert_array_equal
from pettingzoo.test import api_test, seed_test
from test_gym import until_an_end

from acies.aec import AECEnv

DUEL = Path(__file__).with_name("duel.yaml")


class Checkers(unittest.TestCase):
    def test_check_env(self):
        for encoding in ("planes", "candidates"):
            with closing(gymnasium.make("acies.gym:Acies-v1", encoding=encoding, on_illegal="random")) as env:
                check_env(env.unwrapped)

    def test_a_vector_wrapper(self):
        with closing(RecordEpisodeStatistics(gymnasium.make_vec("acies.gym:Acies-v1", 4, scenario=DUEL))) as env:
            _, _, rewards, ended, _, infos = until_an_end(env)
            assert_array_equal(infos["episode"]["r"][ended], rewards[ended])
            self.assertTrue(np.any(rewards[ended]))

    def test_api_test(self):
        for options in ({}, {"encoding": "candidates", "max_turns": 20}, {"scenario": DUEL}):
            with closing(AECEnv(**options)) as env:
                api_test(env, num_cycles=1000)

    def test_seed_test(self):
        for encoding in ("planes", "candidates"):
            seed_test(lambda encoding=encoding: AECEnv(encoding=encoding))
