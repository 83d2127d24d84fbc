import contextlib
import copy
import io
import json
import pickle
import sys
import tempfile
import unittest
from pathlib import Path
from unittest import mock

import numpy as np
import torch
from numpy.testing import assert_array_equal

import acies
import acies.torch
from acies import InputError

ROOT = Path(__file__).parents[2]
DUEL = Path(__file__).with_name("duel.yaml")
DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


def tensors_in(file):
    data = Path(file).read_bytes()
    return data[8 + int.from_bytes(data[:8], "little") :]


class Torch(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        torch.set_num_threads(1)
        cls.general = acies.torch.load("general").to(DEVICE)
        cls.games = acies.Games("all", 20, encoding=cls.general.encoding)
        cls.addClassCleanup(cls.games.close)

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.step = self.games.reset(1)

    def test_general_survives_the_round_trip_with_the_same_moves(self):
        file, step = self.folder / "model.safetensors", self.step
        pickle.loads(pickle.dumps(self.general)).save(file)
        self.assertEqual(tensors_in(file), tensors_in(ROOT / "models/general.safetensors"))
        for _ in range(40):
            actions = self.games.ask("general:temperature=0")
            assert_array_equal(self.games.ask(f"{file}:temperature=0"), actions)
            with torch.no_grad():
                logits, _ = self.general(step.observation)
            # Two options can be alike to the network, and then rounding picks one.
            self.assertLess((logits.amax(1) - logits[torch.arange(20), actions]).max(), 1e-4)
            step = self.games.step(actions)

        # An agent that is asked again has the weights that were saved last.
        contrary = copy.deepcopy(self.general)
        contrary.layer("policy").weight.data.neg_()
        contrary.save(file)
        self.assertGreater(
            np.mean(self.games.ask(f"{file}:temperature=0") != self.games.ask("general:temperature=0")), 0.5
        )

    def test_it_acts_legally_for_one_decision_or_many_at_any_temperature(self):
        for temperature in (0, 1e-9, 1, 1e9):
            actions = self.general.act(self.step.observation, temperature=temperature)
            self.assertTrue(self.step.mask[np.arange(20), actions].all())
        best = self.general.act(self.step.observation, temperature=0)
        self.assertIs(self.general.act(self.games.observe(3), temperature=0), int(best[3]))

    def test_every_tensor_is_made_on_the_network_s_device(self):
        def placed(make):
            return lambda *given, device, **more: make(*given, device=device, **more)

        for name in ("attention", "hex"):
            network = acies.torch.new(network=ROOT / f"examples/{name}-network.mjs", width=4).to(DEVICE)
            game = acies.Game("akragas", 1)
            batch = network.batch(game.observe(encoding=network.encoding), game.mask)
            makers = {each: placed(getattr(torch, each)) for each in ("arange", "zeros", "ones", "full", "tensor")}
            with mock.patch.multiple(torch, **makers):
                self.assertEqual(network(batch[[0, 0]])[1].shape, (2,))

    def test_what_cannot_be_done_is_refused_with_the_cause(self):
        notes, broken = self.folder / "notes.safetensors", copy.deepcopy(self.general)
        notes.write_text("mine")
        broken.layer("value").bias.data.fill_(float("nan"))
        for call, cause in [
            (lambda: acies.torch.load("consul"), "consul is a value model.* not on the public operations"),
            (lambda: acies.torch.new(network=ROOT / "examples/tfjs-network.mjs"), "is a tfjs model"),
            (lambda: self.general.save(notes), "what is there already"),
            (lambda: self.general.save(self.folder / "policy.pt"), "ends in .safetensors"),
            (lambda: broken.save(self.folder / "broken.safetensors"), '"value.bias" holds NaN'),
            (lambda: self.general(acies.Game().observe()), 'reads the encoding "tactics"'),
            (lambda: self.general(acies.Game().observe(encoding="candidates")), 'reads the encoding "tactics"'),
            (lambda: self.general.layer("head"), "no layer 'head'"),
        ]:
            with self.subTest(cause), self.assertRaisesRegex(InputError, cause):
                call()
        self.assertEqual(([*self.folder.iterdir()], notes.read_text()), ([notes], "mine"))

    def test_the_example_ends_with_an_opponent_that_is_rated_exported_and_searched(self):
        with mock.patch.object(sys, "path", [str(ROOT / "examples"), *sys.path]):
            import masked_ppo
        words = ["masked_ppo.py", self.folder, "--scenario", DUEL, "--steps", "1", "--games", "2", "--device", DEVICE]
        with (
            mock.patch.multiple(masked_ppo, GAMES=16),
            mock.patch.object(sys, "argv", [*map(str, words)]),
            contextlib.redirect_stdout(io.StringIO()) as printed,
        ):
            masked_ppo.main()
            self.assertRaisesRegex(SystemExit, "holds a model already", masked_ppo.main)
        self.assertRegex(printed.getvalue(), r"(?s)^1024 steps, \d+ s, score 0\.\d\d .*\btorch +-?\+?\d+")
        exported, model = self.folder / "opponent.mjs", self.folder / "model.safetensors"
        assert_array_equal(self.games.ask(f"{exported}:temperature=0"), self.games.ask(f"{model}:temperature=0"))
        match = acies.run("eval", f"{model}:simulations=4", "random", "--scenario", DUEL, "--games", 2, "--json")
        self.assertEqual(json.loads(match)["played"]["agents"][0]["options"], {"search": True, "simulations": 4})
