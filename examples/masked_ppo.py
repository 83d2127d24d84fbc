"""Masked PPO in torch, ending with an opponent that is rated and exported.

python3 masked_ppo.py runs/torch                                       from random weights
python3 masked_ppo.py runs/tuned --from general --opponents tactician  fine-tunes the shipped network
python3 masked_ppo.py runs/attention --network attention-network.mjs --device cuda --workers 8
"""

import argparse
import sys
import time
from pathlib import Path

import numpy as np
import torch
from torch import nn

import acies
import acies.torch
from acies.torch import Batch

GAMES, HORIZON, MINIBATCH = 256, 64, 1024
LAMBDA, CLIP, ENTROPY = 0.95, 0.2, 0.02
# The only reward is the result, and beginners seldom finish a game. So a new critic starts from who is ahead.
LEAD = {"ownBanners": 0.5, "enemyBanners": -0.5, "ownWear": -0.1, "enemyWear": 0.1}


class Learner:
    def __init__(self, network, games, options):
        self.network, self.games, self.device = network, games, options.device
        self.optimiser = torch.optim.Adam(network.parameters())
        self.step = games.reset(options.seed)
        columns = games.layout.columns.get("context", [])
        self.lead = [(columns.index(name), LEAD[name]) for name in LEAD if name in columns and not options.start]
        self.left = 1.0
        """The share of the run that is still to come."""

    def judge(self, batch):
        """Log-probabilities and values. The lead fades, so that in the end the network values a game by itself."""
        logits, values = self.network(batch)
        lead = sum(weight * batch.tensors["context"][:, column] for column, weight in self.lead)
        return logits.log_softmax(1), values + self.left * lead

    def tensor(self, array):
        return torch.tensor(array, device=self.device)

    @torch.no_grad()
    def roll_out(self):
        """Gives the decisions, their actions, log-probabilities, advantages and returns, and the games' results."""
        batches, samples, outcomes, results = [], [], [], []
        for _ in range(HORIZON):
            batches.append(self.network.batch(self.step.observation, self.step.mask))
            log_probabilities, values = self.judge(batches[-1])
            actions = torch.multinomial(log_probabilities.exp(), 1)
            samples.append((actions, log_probabilities.gather(1, actions), values))
            self.step = step = self.games.step(actions[:, 0].cpu().numpy())
            rewards = self.tensor(step.reward)
            if step.truncated.any():
                # A game that was cut off is worth what its last position is. Only `planes` reads this mask,
                # which is the next game's: that does no harm while a network takes its value from the board.
                _, last_values = self.judge(self.network.batch(step.final_observation, step.mask[step.restarted]))
                rewards[self.tensor(step.restarted)] += last_values * self.tensor(step.truncated[step.restarted])
            outcomes.append((rewards, self.tensor(~(step.terminated | step.truncated)), values))
            results.extend(step.reward[step.restarted])

        _, next_values = self.judge(self.network.batch(self.step.observation, self.step.mask))
        advantages = [torch.zeros_like(next_values)]
        for rewards, goes_on, values in reversed(outcomes):
            advantages.insert(0, rewards + goes_on * (next_values + LAMBDA * advantages[0]) - values)
            next_values = values
        actions, log_probabilities, values = map(torch.cat, zip(*samples, strict=True))
        advantages = torch.cat(advantages[:-1])
        return (Batch.cat(batches), actions, log_probabilities, advantages, advantages + values), results

    def learn(self, decisions, actions, old_log_probabilities, advantages, returns):
        advantages = (advantages - advantages.mean()) / (advantages.std() + 1e-8)
        for part in torch.randperm(len(decisions), device=self.device).split(MINIBATCH):
            log_probabilities, values = self.judge(decisions[part])
            ratio = (log_probabilities.gather(1, actions[part]) - old_log_probabilities[part])[:, 0].exp()
            gain = torch.min(ratio * advantages[part], ratio.clamp(1 - CLIP, 1 + CLIP) * advantages[part])
            entropy = -(log_probabilities.exp() * log_probabilities).sum(1)
            loss = (0.5 * (values - returns[part]) ** 2 - gain - ENTROPY * entropy).mean()
            self.optimiser.zero_grad()
            loss.backward()
            nn.utils.clip_grad_norm_(self.network.parameters(), 0.5)
            self.optimiser.step()


def train(options):
    network = acies.torch.load(options.start) if options.start else acies.torch.new(network=options.network, width=64)
    network.to(options.device)
    rate = 1e-4 if options.start else 2e-3
    terms = {"workers": options.workers, "encoding": network.encoding, "opponent": options.opponents}
    with acies.Games(options.scenario, GAMES, padded=False, **terms) as games:
        learner, start = Learner(network, games, options), time.perf_counter()
        for done in range(0, options.steps, GAMES * HORIZON):
            learner.left = 1 - done / options.steps
            learner.optimiser.param_groups[0]["lr"] = rate * learner.left
            samples, results = learner.roll_out()
            learner.learn(*samples)
            score = f"score {(np.mean(results) + 1) / 2:.2f} in {len(results)} games" if results else "no game ended"
            print(f"{done + GAMES * HORIZON} steps, {time.perf_counter() - start:.0f} s, {score}", flush=True)
    return network


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path, help="for model.safetensors and opponent.mjs")
    origin = parser.add_mutually_exclusive_group()
    origin.add_argument("--from", dest="start", help="a model to fine-tune: general, a file or a run's folder")
    origin.add_argument("--network", help="a module with a network on the public operations")
    parser.add_argument("--scenario", default="akragas")
    parser.add_argument("--opponents", nargs="+", default=["random", "aggressor"])
    parser.add_argument("--steps", type=int, default=400_000, help="decisions to train on")
    parser.add_argument("--games", type=int, default=200, help="games for each pairing of the rating")
    parser.add_argument("--device", default="cpu")
    parser.add_argument("--workers", type=int, default=1, help="processes that play the games")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    model, opponent = options.folder / "model.safetensors", options.folder / "opponent.mjs"
    if model.exists() or opponent.exists():
        sys.exit(f"{options.folder} holds a model already. Name another folder.")

    torch.set_num_threads(1)
    torch.manual_seed(options.seed)
    train(options).save(model, {"scenarios": options.scenario, "seed": options.seed})
    match = ["--scenario", options.scenario, "--games", options.games]
    print(acies.run("tournament", f"{model}:name=torch", "random", "aggressor", "tactician", *match))
    print(acies.run("export", model, "--format", "js", "--out", opponent), end="")


if __name__ == "__main__":
    main()
