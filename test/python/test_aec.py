import copy
import pickle
import random
import unittest
from contextlib import closing
from pathlib import Path

from numpy.testing import assert_equal

from acies import InputError
from acies.aec import AECEnv

DUEL = Path(__file__).with_name("duel.yaml")


class Conformance(unittest.TestCase):
    def test_its_books_are_in_order_and_its_copies_play_alike(self):
        with closing(AECEnv(DUEL, encoding="candidates")) as env:
            self.assertIsNone(env.reset(seed=2**100, options={"unknown": 1}))
            twins = [copy.copy(env), pickle.loads(pickle.dumps(env))]
            for agent in env.agent_iter():
                observation, _, terminated, truncated, _ = env.last()
                self.assertIn(observation, env.observation_space(agent))
                self.assertIs(env.action_space(agent), env.action_space(agent))
                self.assertEqual({type(terminated), type(truncated)}, {bool})
                for book in (env.rewards, env.terminations, env.truncations, env.infos):
                    self.assertEqual(list(book), env.agents)
                action = None if terminated or truncated else env.action_space(agent).sample(observation["action_mask"])
                for twin in twins:
                    assert_equal(twin.last(), env.last())
                    twin.step(action)
                self.assertIsNone(env.step(action))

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
