"""An agent as a program. Try it with: acies eval "cmd:python3 examples/program.py" random"""

import json
import random
import sys

DONE = "done"

for line in sys.stdin:
    request = json.loads(line)
    if request["type"] == "hello":
        # Add "view", "history", "planes" or "candidates" to be sent those too.
        reply = {"name": "busybody", "wants": ["mask"]}
    else:
        allowed = [action for action, is_legal in enumerate(request["mask"]) if is_legal]
        idle = [option["action"] for option in request["legal"] if option["text"] == DONE]
        busy = [action for action in allowed if action not in idle]
        reply = {"action": random.Random(request["seed"]).choice(busy or allowed)}
    print(json.dumps(reply), flush=True)
