"""Takes one step of training with each network of a JSON list, saves it, and prints its outputs on a record."""

import json
import sys

import torch
from numpy.testing import assert_allclose

import acies
import acies.torch

device = "cuda" if torch.cuda.is_available() else "cpu"
folder, record = sys.argv[1], f"{sys.argv[1]}/record.json"
for number, options in enumerate(json.loads(sys.argv[2])):
    network = acies.torch.new(**options, width=8, seed=1).to(device)
    terms = {key: options[key] for key in ("features", "plugins") if key in options}
    decisions = acies.read_records(record, encoding=network.encoding, padded=number % 2 == 0, **terms)
    batch = network.batch(decisions.observation, decisions.mask)

    logits, values = network(batch)
    played = torch.tensor(decisions.action, device=device)
    (torch.nn.functional.cross_entropy(logits, played) + (values - 1).square().mean()).backward()
    assert all(each.grad.isfinite().all() for each in network.parameters())
    torch.optim.Adam(network.parameters(), 0.02).step()
    network.save(f"{folder}/{number}.safetensors")

    with torch.no_grad():
        logits, values = network(batch)
        assert ((logits > acies.torch.ILLEGAL).cpu().numpy() == decisions.mask).all()
        order = torch.randperm(len(batch))
        shuffled = network.double()(acies.torch.Batch.cat([batch[order[:5]], batch[order][5:]]))
        assert_allclose(shuffled[0].cpu(), logits[order].cpu(), atol=1e-4)
    print(json.dumps({"logits": logits.tolist(), "values": values.tolist()}))
