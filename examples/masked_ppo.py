"""Masked PPO in torch over the `candidates` encoding, with nothing of acies but its Python client.

python3 masked_ppo.py train policy.pt    learns against `random`, in both seats
python3 masked_ppo.py score policy.pt    plays fresh games against it, in each seat
acies tournament "cmd:python3 masked_ppo.py serve policy.pt" random aggressor tactician
"""

import argparse
import sys
import time
from pathlib import Path

import numpy as np
import torch
from torch import nn

import acies

GAMES, HORIZON, MINIBATCH, WIDTH = 256, 64, 1024, 64
LEARNING_RATE, LAMBDA, CLIP, ENTROPY = 2e-3, 0.95, 0.2, 0.02
# The only reward is the result, and random players seldom finish a game. So the critic starts from who is ahead.
LEAD = {"ownBanners": 0.5, "enemyBanners": -0.5, "ownWear": -0.1, "enemyWear": 0.1}
UNSEEN_SEED = 2**40


def ragged(observation):
    """The contexts, the rows that stand for legal actions, and how many of those each game has."""
    is_legal = observation["actions"] >= 0
    return tuple(map(torch.from_numpy, (observation["context"], observation["rows"][is_legal], is_legal.sum(1))))


class Network(nn.Module):
    """Scores each legal action from its row and the context."""

    def __init__(self, context_names, row_names):
        super().__init__()
        context_size, row_size = len(context_names), len(row_names)
        self.context = nn.Linear(context_size, WIDTH)
        self.row = nn.Linear(row_size, WIDTH, bias=False)
        self.score = nn.Sequential(nn.ReLU(), nn.Linear(WIDTH, WIDTH), nn.ReLU(), nn.Linear(WIDTH, 1))
        self.critic = nn.Sequential(nn.Linear(context_size, WIDTH), nn.ReLU(), nn.Linear(WIDTH, 1, bias=False))
        nn.init.zeros_(self.critic[-1].weight)
        self.lead = torch.tensor([LEAD.get(name, 0.0) for name in context_names])

    def value(self, context):
        return context @ self.lead + self.critic(context).squeeze(1)

    def forward(self, context, rows, counts):
        """Log-probabilities over each game's rows, with the padding masked, and values."""
        hidden = self.row(rows) + self.context(context).repeat_interleave(counts, 0)
        mask = torch.arange(counts.max()) < counts[:, None]
        logits = torch.full(mask.shape, -1e8).masked_scatter(mask, self.score(hidden))
        return logits.log_softmax(1), self.value(context)

    @torch.no_grad()
    def act(self, observation, mask):
        """A batch of actions. The mask is already in the rows, of which there is one for each legal action."""
        log_probabilities, _ = self(*ragged(observation))
        return actions_of(observation, sample(log_probabilities))


def sample(log_probabilities):
    return torch.multinomial(log_probabilities.exp(), 1).squeeze(1)


def actions_of(observation, choices):
    return observation["actions"][np.arange(len(choices)), choices.numpy()]


@torch.no_grad()
def roll_out(network, games, step):
    """Gives the last step, the samples with their advantages and returns, and the rewards of the games that ended."""
    samples, outcomes, results = [], [], []
    for _ in range(HORIZON):
        inputs = ragged(step.observation)
        log_probabilities, values = network(*inputs)
        choices = sample(log_probabilities)
        samples.append((*inputs, choices, log_probabilities[torch.arange(GAMES), choices], values))
        step = games.step(actions_of(step.observation, choices))
        rewards = torch.tensor(step.reward)
        # A game that was cut off is worth what its last position is.
        last_values = network.value(torch.from_numpy(step.final_observation["context"]))
        rewards[step.restarted] += last_values * torch.from_numpy(step.truncated[step.restarted])
        outcomes.append((rewards, torch.from_numpy(~(step.terminated | step.truncated)), values))
        results.extend(step.reward[step.restarted])

    next_values = network.value(torch.from_numpy(step.observation["context"]))
    advantages = [torch.zeros(GAMES)]
    for rewards, goes_on, values in reversed(outcomes):
        advantages.insert(0, rewards + goes_on * (next_values + LAMBDA * advantages[0]) - values)
        next_values = values
    *columns, values = map(torch.cat, zip(*samples, strict=True))
    advantages = torch.cat(advantages[:-1])
    return step, (*columns, advantages, advantages + values), results


def learn(network, optimiser, context, rows, counts, choices, old_log_probabilities, advantages, returns):
    starts = counts.cumsum(0) - counts
    advantages = (advantages - advantages.mean()) / (advantages.std() + 1e-8)
    for batch in torch.randperm(len(counts)).split(MINIBATCH):
        places = torch.arange(counts[batch].max())
        their_rows = (starts[batch, None] + places)[places < counts[batch, None]]
        log_probabilities, values = network(context[batch], rows[their_rows], counts[batch])
        ratio = (log_probabilities.gather(1, choices[batch, None]).squeeze(1) - old_log_probabilities[batch]).exp()
        gain = torch.min(ratio * advantages[batch], ratio.clamp(1 - CLIP, 1 + CLIP) * advantages[batch])
        entropy = -(log_probabilities.exp() * log_probabilities).sum(1)
        loss = (0.5 * (values - returns[batch]) ** 2 - gain - ENTROPY * entropy).mean()
        optimiser.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(network.parameters(), 0.5)
        optimiser.step()


def train(options):
    if options.file.exists():
        sys.exit(f"{options.file} exists. Name another file, or remove it.")
    options.file.parent.mkdir(parents=True, exist_ok=True)
    with acies.Games(options.scenario, GAMES, encoding="candidates", opponent=options.opponent) as games:
        names = games.layout.context, games.layout.row
        network = Network(*names)
        optimiser = torch.optim.Adam(network.parameters())
        step, start = games.reset(options.seed), time.perf_counter()
        for done in range(0, options.steps, GAMES * HORIZON):
            optimiser.param_groups[0]["lr"] = LEARNING_RATE * (1 - done / options.steps)
            step, samples, results = roll_out(network, games, step)
            learn(network, optimiser, *samples)
            score = f"score {(np.mean(results) + 1) / 2:.2f} in {len(results)} games" if results else "no game ended"
            print(f"{done + GAMES * HORIZON} steps, {time.perf_counter() - start:.0f} s, {score}")
    torch.save({"names": names, "weights": network.state_dict()}, options.file)


def load(file):
    saved = torch.load(file)
    network = Network(*saved["names"])
    network.load_state_dict(saved["weights"])
    return network


def score(options):
    """Counts the first game of every slot, since the first games to end would be the short ones."""
    network, count = load(options.file), options.games
    for number, side in enumerate(acies.SIDES):
        with acies.Games(options.scenario, count, encoding="candidates", opponent=options.opponent, side=side) as games:
            step, scores = games.reset(UNSEEN_SEED + number), np.full(count, np.nan)
            while np.isnan(scores).any():
                step = games.step(network.act(step.observation, step.mask))
                is_first = (step.terminated | step.truncated) & np.isnan(scores)
                scores[is_first] = (step.reward[is_first] + 1) / 2
        # Wilson's interval, which holds near a score of 1.
        mean, spread = scores.mean(), 1.96**2 / count
        margin = np.sqrt(spread * mean * (1 - mean) + spread**2 / 4)
        low, high = (mean + spread / 2 + np.array([-margin, margin])) / (1 + spread)
        print(f"{side}: {mean:.3f} (95%: {low:.3f} to {high:.3f}) in {count} games against {options.opponent}")


def serve(options):
    acies.serve(load(options.file).act, encoding="candidates", batched=True, name="masked-ppo", seed=torch.manual_seed)


if __name__ == "__main__":
    commands = {"train": train, "score": score, "serve": serve}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("command", choices=commands)
    parser.add_argument("file", type=Path)
    parser.add_argument("--scenario", default="akragas")
    parser.add_argument("--opponent", default="random")
    parser.add_argument("--steps", type=int, default=400_000, help="decisions to train on")
    parser.add_argument("--games", type=int, default=500, help="games to score in each seat")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    torch.set_num_threads(1)
    torch.manual_seed(options.seed)
    commands[options.command](options)
