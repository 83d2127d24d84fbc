"""One game, its rolls, and records."""

import copy
import json
import pickle
import tempfile
import unittest
from pathlib import Path

import numpy as np
from numpy.testing import assert_array_equal, assert_equal

import acies
from acies import Game, InputError

DUEL = Path(__file__).with_name("duel.yaml")
RULE = Path(__file__).parents[2] / "examples/last-stand.mjs"


def at_a_roll(seed=1, **options):
    game = Game("akragas", seed, **options)
    while not game.roll:
        game.step_until_roll(game.ask("aggressor"))
    return game


def played_out(game):
    while game.roll:
        game.roll_dice()
    while game.to_act:
        game.step(game.ask("aggressor"))
    return game


class LookingAhead(unittest.TestCase):
    def test_the_outcomes_of_a_roll_are_whole_and_differ(self):
        game = at_a_roll()
        outcomes, views = game.outcomes(), set()
        self.assertAlmostEqual(sum(each.probability for each in outcomes), 1)
        for outcome in outcomes:
            self.assertEqual(len(outcome.dice), game.roll["count"])
            branch = game.clone()
            branch.take_outcome(outcome)
            views.add(json.dumps(branch.view("south")))
        self.assertGreater(len(views), 1)
        self.assertEqual((game.to_act, game.actions, game.outcomes()), (None, [], outcomes))

    def test_every_copy_made_before_a_roll_plays_the_same_game(self):
        game = at_a_roll(plugins=RULE, with_rules="last-stand")
        copies = [copy.copy(game), copy.deepcopy(game), pickle.loads(pickle.dumps(game))]
        self.assertRaisesRegex(InputError, 'no rule "last-stand"', Game.restore, game.save())
        record = played_out(game).record()
        self.assertEqual([played_out(each).record() for each in copies], [record] * 3)
        self.assertEqual((game.reward(game.result), sum(map(game.reward, acies.SIDES))), (1, 0))

    def test_a_fork_keeps_both_hands_and_a_resample_only_one(self):
        game = Game("akragas", 1)
        own, other = game.to_act, acies.SIDES[1 - acies.SIDES.index(game.to_act)]
        fork, guess = game.fork(1), game.resample(1)
        self.assertEqual([fork.view(side) for side in (own, other)], [game.view(side) for side in (own, other)])
        self.assertEqual(guess.view(own), game.view(own))
        self.assertNotEqual(guess.view(other)["hand"], game.view(other)["hand"])
        self.assertNotIn(b'"seed"', guess.save())
        twins = [played_out(each).history(own) for each in (fork, Game.restore(game.fork(1).save()), game)]
        self.assertEqual(twins[0], twins[1])
        self.assertNotEqual(twins[0], twins[2])

    def test_bad_calls_are_named_and_change_nothing(self):
        game, rolling = Game(DUEL, 1), at_a_roll()
        saves = game.save(), rolling.save()
        for call, cause in [
            (lambda: game.step("attack Z9"), "not a legal action"),
            (lambda: game.step(None), "^action: expected a number or its text"),
            (game.outcomes, "not stopped before a roll"),
            (lambda: game.observe(encoding="pixels"), 'no observation "pixels"'),
            (lambda: game.reward("east"), "A side is"),
            (lambda: game.ask("hannibal"), 'no agent "hannibal"'),
            (lambda: rolling.step(0), "Call take_outcome or roll_dice"),
            (lambda: rolling.take_outcome(["joker"]), "joker"),
            (rolling.view, "name a side"),
            (game.fork().record, "A fork has none"),
            (lambda: Game("all"), "one battle"),
            (lambda: Game.restore(b"\xff"), r"do not come from Game.save\(\)"),
        ]:
            with self.subTest(cause), self.assertRaisesRegex(InputError, cause):
                call()
        self.assertEqual((game.save(), rolling.save()), saves)


class Records(unittest.TestCase):
    def test_the_arrays_are_the_decisions_of_a_replay(self):
        records = [played_out(Game(DUEL, seed)).record() for seed in (1, 2)]
        with tempfile.TemporaryDirectory() as folder:
            for number, record in enumerate(records):
                Path(folder, f"game-{number}.json").write_text(json.dumps(record), encoding="utf-8-sig")
            decisions = acies.read_records([folder, records[0]], encoding="pieces")
            self.assertEqual(acies.replay(Path(folder, "game-1.json")).record(), records[1])
            self.assertRaisesRegex(InputError, "absent.json cannot be read", acies.replay, Path(folder, "absent.json"))
        place = 0
        for number, record in enumerate([*records, records[0]]):
            game, ending = acies.replay(record, steps=0), acies.replay(record)
            for action in record["actions"]:
                observation = {name: array[place] for name, array in decisions.observation.items()}
                assert_equal(observation, game.observe(encoding="pieces"))
                assert_array_equal(decisions.mask[place], game.mask)
                found = [each[place] for each in (decisions.game, decisions.action, decisions.seat, decisions.outcome)]
                self.assertEqual(found, [number, action, acies.SIDES.index(game.to_act), ending.reward(game.to_act)])
                game.step(action)
                place += 1
        self.assertEqual(len(decisions), place)

        bare = acies.read_records([*records, records[0]], encoding="pieces", padded=False).observation
        is_row, is_piece = decisions.observation["actions"] >= 0, decisions.observation["piece_mask"] == 1
        assert_array_equal(bare["rowPieces"], decisions.observation["rowPieces"][is_row])
        assert_array_equal(bare["pieces"], decisions.observation["pieces"][is_piece])
        assert_array_equal([bare["action_counts"], bare["piece_counts"]], [np.sum(is_row, 1), np.sum(is_piece, 1)])
