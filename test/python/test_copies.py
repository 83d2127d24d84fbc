"""Copies, saves and workers: whichever way games are carried on, they are the same games."""

import copy
import os
import pickle
import tempfile
import unittest
from pathlib import Path
from unittest import mock

import numpy as np
from numpy.testing import assert_array_equal, assert_equal

from acies import SIDES, EngineError, Game, Games, InputError

DUEL = Path(__file__).with_name("duel.yaml")
OPTIONS = {"scenario": [DUEL, "generated"], "num_envs": 5, "opponent": ["random", "aggressor"], "max_turns": 6}


def future(games, steps=40):
    """Every array of the next steps, under an agent that samples."""
    return [vars(games.step(games.ask("random"))) for _ in range(steps)]


class SameGames(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.one, cls.two = (Games(**OPTIONS, encoding="pieces", workers=workers) for workers in (1, 2))
        cls.addClassCleanup(cls.one.close)
        cls.addClassCleanup(cls.two.close)

    def setUp(self):
        for games in (self.one, self.two):
            games.reset(3)
            future(games, 7)

    def test_workers_change_nothing(self):
        self.assertEqual(len(set(self.two.pids)), 2)
        steps = future(self.one)
        assert_equal(future(self.two), steps)
        self.assertTrue(any(step["restarted"].max(initial=0) > 2 for step in steps))
        for call in (
            lambda games: vars(games.reset([1, None, 3, None, 5], [True, True, False, True, True])),
            lambda games: vars(games.resample(4)),
            lambda games: games.ask("general", seed=2),
            lambda games: [(games.view(slot), games.legal_actions(slot), games.game_seed(slot)) for slot in range(5)],
        ):
            assert_equal(call(self.two), call(self.one))

    def test_a_refusal_in_one_worker_changes_no_game_in_another(self):
        actions, saved = self.two.ask("random"), self.two.save()
        finished = Game(DUEL, 1)
        while finished.to_act:
            finished.step(finished.ask("aggressor"))
        for call, cause in [
            (lambda: self.two.step([*actions[:4], 287]), "Game 4: 287 is not"),
            (lambda: self.two.step([*actions[:4], actions[4] - 288]), "Game 4: -"),
            (lambda: self.two.put([Game(DUEL, 1), None, None, None, finished]), "Game 4: The game has ended"),
            (lambda: self.two.put([None]), "games has 1 entries, and there are 5"),
            (lambda: self.two.restore(saved[:-9]), r"do not come from Games.save\(\)"),
            (lambda: self.two.restore(finished.save()), r"do not come from Games.save\(\)"),
            (lambda: self.two.restore("a file"), "expected the bytes"),
            (lambda: self.two.view(5), "no slot 5; they go from 0 to 4"),
            (lambda: self.two.ask("cmd:true"), "cannot wait"),
        ]:
            with self.subTest(cause), self.assertRaisesRegex(InputError, cause):
                call()
        self.assertEqual(self.two.save(), saved)

    def test_copies_and_saves_have_the_same_future_and_share_nothing(self):
        copies = [copy.copy(self.two), copy.deepcopy(self.two), pickle.loads(pickle.dumps(self.one))]
        self.assertEqual(copies[0].pids, self.two.pids)
        saved, now = self.two.save(), vars(self.two.current())
        expected = future(self.two)
        for each in copies:
            with each:
                assert_equal(future(each), expected)
            self.assertRaisesRegex(EngineError, "is closed", each.current)
        for games in (self.one, self.two):
            assert_equal(vars(games.restore(saved)), now)
            assert_equal(future(games), expected)

    def test_a_pickle_starts_no_process_until_it_is_used(self):
        data = pickle.dumps(self.one)
        with mock.patch("subprocess.Popen", side_effect=AssertionError):
            with pickle.loads(pickle.dumps(pickle.loads(data))) as unused:
                self.assertEqual(unused.num_envs, 5)
            self.assertRaisesRegex(EngineError, "is closed", unused.current)

    def test_each_game_draws_its_opponent_from_the_list(self):
        before, seen = self.one.current().opponent, set()
        for step in future(self.one):
            assert_array_equal(step["final_opponent"], before[step["restarted"]])
            assert_array_equal(*(np.delete(each, step["restarted"]) for each in (before, step["opponent"])))
            before = step["opponent"]
            seen.update(before)
        self.assertEqual(seen, {0, 1})

    def test_resampling_keeps_what_the_seat_sees_and_redraws_the_rest(self):
        before = self.one.current()
        hands = [[self.one.view(slot, SIDES[1 - seat])["hand"] for slot, seat in enumerate(before.seat)]]
        for seed in (1, 2):
            assert_equal(vars(self.one.resample(seed)), vars(before))
            hands.append([self.one.view(slot, SIDES[1 - seat])["hand"] for slot, seat in enumerate(before.seat)])
        self.assertEqual(len({str(each) for each in hands}), 3)

    def test_a_game_goes_out_of_a_slot_and_into_another(self):
        game, before = self.two.game(4), self.two.current()
        assert_equal(game.observe(encoding="pieces"), self.two.observe(4))
        step = self.two.put([game, None, None, None, None])
        assert_array_equal(step.mask, [game.mask, *before.mask[1:]])
        self.assertEqual(self.two.view(0), game.view())


class Lifetime(unittest.TestCase):
    def test_a_copy_outlives_its_original_and_the_last_one_ends_the_process(self):
        with Games(DUEL) as games:
            self.assertRaisesRegex(InputError, r"reset\(\)", games.save)
            twin, pid = copy.copy(games), games.pid
            games.reset(1)
            game = games.game()
        self.assertTrue(twin.reset(1).mask.any())
        twin.close()
        game.step(game.actions[0])
        del game
        self.assertRaises(ProcessLookupError, os.kill, pid, 0)

    def test_a_pickle_made_before_a_reset_finds_its_files_from_any_folder(self):
        here = os.getcwd()
        self.addCleanup(os.chdir, here)
        with Games(os.path.relpath(DUEL)) as games, tempfile.TemporaryDirectory() as folder:
            os.chdir(folder)
            with pickle.loads(pickle.dumps(games)) as twin:
                assert_equal(vars(twin.reset()), vars(games.reset()))
