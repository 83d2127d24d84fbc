import random
import unittest
from contextlib import closing
from pathlib import Path

from pettingzoo.test import api_test, seed_test

from acies import InputError
from acies.aec import AECEnv

DUEL = Path(__file__).with_name("duel.yaml")


class Conformance(unittest.TestCase):
    def test_api_test(self):
        for options in ({}, {"encoding": "candidates", "max_turns": 20}, {"scenario": DUEL}):
            with closing(AECEnv(**options)) as env:
                api_test(env, num_cycles=1000)

    def test_seed_test(self):
        for encoding in ("planes", "candidates"):
            seed_test(lambda encoding=encoding: AECEnv(encoding=encoding))

    def test_both_agents_collect_the_result_of_every_game(self):
        with closing(AECEnv(DUEL)) as env:
            for seed in range(10):
                env.reset(seed=seed)
                totals = {}
                for agent in env.agent_iter():
                    observation, totals[agent], terminated, truncated, _ = env.last()
                    waiting = "north" if agent == "south" else "south"
                    self.assertFalse(env.observe(waiting)["action_mask"].any())
                    env.step(None if terminated or truncated else observation["action_mask"].argmax())
                winner = env.games.view().get("result")
                self.assertEqual(totals, {side: (1 if side == winner else -terminated) for side in ("south", "north")})
            self.assertRaisesRegex(InputError, r"reset\(\)", env.step, None)


class Secrets(unittest.TestCase):
    def test_the_defender_is_asked_with_or_without_first_strike(self):
        responses = set()
        with closing(AECEnv(DUEL, max_turns=30)) as env:
            for seed in range(30):
                env.reset(seed=seed)
                rng = random.Random(seed)
                while legal := env.games.legal_actions():
                    if "stand" in legal.values():
                        responses.add(tuple(legal.values()))
                    env.step(rng.choice(list(legal)))
        self.assertEqual(responses, {("stand",), ("stand", "card first-strike")})
