import subprocess
import sys
import unittest
from pathlib import Path

import numpy as np
from numpy.testing import assert_array_equal

from acies import SIDES, Games, InputError, random_actions


class Playing(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.games = Games("akragas", np.int64(3))
        cls.addClassCleanup(cls.games.close)

    def setUp(self):
        self.first = self.games.reset(seed=np.int64(1))
        self.actions = self.first.mask.argmax(1)

    def test_a_step_leaves_earlier_arrays_alone(self):
        kept = self.first.observation.copy()
        self.assertFalse(np.array_equal(self.games.step(self.actions).observation, kept))
        assert_array_equal(self.first.observation, kept)

    def test_bad_actions_are_named_and_change_nothing(self):
        for actions, cause in [
            ([*self.actions[:2], 0], "Game 2: Action 0 .* is not legal .* The legal ones are: card "),
            (self.actions + 2**32, "Game 0: 42949\\d+ is not an action"),
            (-self.actions, "is not an action"),
            (self.actions + 0.5, "whole number, and these are of type float64"),
            (self.actions[:2], r"shape \(3,\), not \(2,\)"),
            (None, "whole number"),
        ]:
            with self.subTest(cause), self.assertRaisesRegex(InputError, cause):
                self.games.step(actions)
        for slot in range(3):
            assert_array_equal(self.games.observe(slot), self.first.observation[slot])

    def test_bad_calls_are_named(self):
        for call, cause in [
            (lambda: self.games.reset(seed=-1), "seed: expected a whole number"),
            (lambda: self.games.reset(seed=float("nan")), "seed: "),
            (lambda: self.games.reset(seed=[1, 2]), "seed has 2 entries, and there are 3 games"),
            (lambda: self.games.reset(only=[True]), "mask has 1 entries"),
            (lambda: self.games.view(3), "no slot 3"),
            (lambda: self.games.observe(0, "east"), 'side: .*"south"'),
        ]:
            with self.subTest(cause), self.assertRaisesRegex(InputError, cause):
                call()

    def test_each_game_can_have_its_own_seed(self):
        def seeds_after(seed):
            self.games.reset(seed)
            return [self.games.game_seed(slot) for slot in range(3)]

        ones, twos = seeds_after(1), seeds_after(2)
        self.assertEqual(len({*ones, *twos}), 6)
        self.assertEqual(seeds_after([1, 2, 1]), [ones[0], twos[1], ones[2]])
        large = [seeds_after(seed) for seed in (2**53 + 1, np.uint64(2**53 + 1), [2**53 + 1] * 3, 2**127 + 1)]
        self.assertEqual(large[:3], [large[0]] * 3)
        self.assertEqual(len({*ones, *large[0], *large[3]}), 9)

    def test_agents_are_asked_without_changing_a_game(self):
        for agent in ("tactician", "level1", "consul:simulations=4"):
            self.assertTrue(self.first.mask[np.arange(3), self.games.ask(agent)].all())
        samples = [tuple(self.games.ask("random", seed)) for seed in [*[None] * 9, 1, 1]]
        self.assertGreater(len(set(samples[:9])), 1)
        self.assertEqual(samples[9], samples[10])
        assert_array_equal(self.games.current().observation, self.first.observation)

    def test_a_side_sees_its_own_hand_and_only_the_actor_has_actions(self):
        layout, actor = self.games.layout, SIDES[self.first.seat[0]]
        self.assertEqual(sorted(self.games.legal_actions()), np.flatnonzero(self.first.mask[0]).tolist())
        for side in SIDES:
            _, scalars = layout.split(self.games.observe(0, side))
            named = dict(zip(layout.scalars, scalars, strict=True))
            hand = [name[5:] for name, count in named.items() if name.startswith("hand ") for _ in range(count)]
            self.assertEqual(sorted(hand), sorted(self.games.view(0, side)["hand"]))
            self.assertEqual(named["to-act"], side == actor)

    def test_split_gives_the_board_by_hex_and_channel(self):
        board, _ = self.games.layout.split(self.first.observation)
        blocks = board[0, ..., self.games.layout.channels.index("own-blocks")]
        view = self.games.view()
        self.assertEqual(board.shape, (3, 9, 13, 40))
        self.assertEqual(blocks.sum(), sum(unit["blocks"] for unit in view["units"] if unit["side"] == view["side"]))

    def test_it_draws(self):
        self.assertIn("Akragas", self.games.draw())
        self.assertIn("<svg", self.games.draw(svg=True))

    def test_unseeded_environments_play_different_games(self):
        with Games(Path(__file__).with_name("duel.yaml")) as one, Games() as other:
            with self.assertRaisesRegex(InputError, r"reset\(\)"):
                one.step([0])
            one.reset(), other.reset()
            self.assertNotEqual(one.game_seed(), other.game_seed())


class Opening(unittest.TestCase):
    def test_bad_options_are_named(self):
        wrong = {"num_envs": 0, "encoding": 7, "max_turns": 1.5, "autoreset": "never", "plugins": 3}
        for options, cause in [
            (wrong, "(?s)plugins: .*num_envs: .*encoding: .*max_turns: .*autoreset: "),
            ({"scenario": "akragaz"}, "akragaz"),
            ({"encoding": "pixels"}, "pixels"),
            ({"without_rules": "pila"}, 'no rule "pila"'),
            ({"opponent": "hannibal"}, 'no agent "hannibal"'),
            ({"opponent": "cmd:true"}, "cannot wait for a cmd: opponent"),
            ({"opponent": print}, "opponent: expected .* not builtin_function"),
            ({"opponent": []}, "opponent: the list is empty"),
            ({"workers": 0}, "workers: expected a whole number"),
            ({"workers": 2}, "workers: each of the 2 needs a game"),
            ({"side": "north"}, "only taken against an opponent"),
        ]:
            with self.subTest(cause), self.assertRaisesRegex(InputError, cause):
                Games(**options)

    def test_the_core_imports_no_optional_library(self):
        code = "import acies, sys; print({'gymnasium', 'pettingzoo', 'torch'} & set(sys.modules))"
        self.assertEqual(subprocess.check_output([sys.executable, "-c", code], text=True), "set()\n")

    def test_random_actions_are_legal_and_even(self):
        mask = np.tile([[0, 1, 0, 1], [0, 0, 0, 0], [0, 0, 1, 0]], (2000, 1))
        choice, none, forced = random_actions(mask, np.random.default_rng(1)).reshape(-1, 3).T
        self.assertEqual((set(choice), set(none), set(forced)), ({1, 3}, {0}, {2}))
        self.assertAlmostEqual((choice == 1).mean(), 0.5, delta=0.04)
