"""A front end with its own board, dice and deck, which has the bot as a guest. It needs only the standard library.

    python3 examples/front_end.py cannae --command "npx acies serve general --stdio"
    python3 examples/front_end.py all --url http://127.0.0.1:8080 --quiet

A simple player stands in for a person. It knows no rules of movement, so it asks the guest what is allowed.
"""

import argparse
import http.client
import json
import os
import random
import shlex
import subprocess
from collections import Counter
from urllib.parse import urlsplit

SIDES = ("south", "north")
FACES = ("green", "blue", "red", "helmet", "flag", "sword")
FLANKS = {"left": (3, 3, 1), "center": (4, 4, 1), "right": (3, 3, 1)}
DECK = {
    **{
        f"order-{size}-units-{flank}": count
        for flank, counts in FLANKS.items()
        for size, count in zip(("two", "three", "four"), counts, strict=True)
    },
    **{f"inspired-{flank}-leadership": 1 for flank in FLANKS},
    **dict.fromkeys(["order-light-troops", "line-command"], 4),
    **dict.fromkeys(["order-medium-troops", "leadership-any-section"], 3),
    **dict.fromkeys(["coordinated-attack", "out-flanked", "order-heavy-troops", "counter-attack"], 2),
    **dict.fromkeys(["double-time", "move-fire-move", "mounted-charge"], 2),
    **dict.fromkeys(["order-mounted-troops", "clash-of-shields", "darken-the-sky", "first-strike"], 1),
    **dict.fromkeys(["i-am-spartacus", "rally"], 1),
}
# The hands of South and North, changes to the deck, and what South is dealt or denied.
BATTLES = {
    "akragas": {"hands": (6, 5)},
    "ticinus": {"hands": (4, 5)},
    "crimissos-river": {"hands": (5, 5)},
    "baecula": {"hands": (6, 4)},
    "zama": {"hands": (5, 5)},
    "great-plains": {"hands": (6, 4)},
    "grumentum": {"hands": (5, 5)},
    "cannae": {"hands": (4, 7), "dealt": ["line-command", "line-command"]},
    "zela": {
        "hands": (5, 4),
        "deck": {"order-light-troops": 0, "move-fire-move": 0, "i-am-spartacus": 0, "mounted-charge": 1},
        "denied": ["line-command", "first-strike", "rally", "double-time", "counter-attack", "order-heavy-troops"],
    },
    "zama-legion": {"hands": (5, 5)},
    "bagradas": {"hands": (4, 6)},
    "trebbia": {"hands": (5, 5)},
    "lake-trasimenus": {"hands": (2, 6)},
    "cannae-published": {"hands": (4, 6)},
    "dertosa": {"hands": (6, 4)},
    "second-beneventum": {"hands": (4, 4)},
    "castulo": {"hands": (5, 5)},
    "metaurus": {"hands": (6, 4)},
    "ilipa": {"hands": (6, 4)},
    "great-plains-published": {"hands": (6, 4)},
}


class Pipe:
    def __init__(self, command):
        pipe = subprocess.PIPE
        self.child = subprocess.Popen(shlex.split(command), stdin=pipe, stdout=pipe, encoding="utf-8")

    def send(self, message):
        print(json.dumps(message), file=self.child.stdin, flush=True)
        return json.loads(self.child.stdout.readline())

    def close(self):
        self.child.communicate()


class Web:
    def __init__(self, url):
        self.connection = http.client.HTTPConnection(urlsplit(url).netloc)
        self.headers = {"Content-Type": "application/json"}
        if "ACIES_TOKEN" in os.environ:
            self.headers["Authorization"] = f"Bearer {os.environ['ACIES_TOKEN']}"
        self.game = None

    def send(self, message):
        if message["type"] == "close":
            self.connection.request("DELETE", f"/games/{self.game}", headers=self.headers)
        else:
            path = "/games" if message["type"] == "open" else f"/games/{self.game}"
            self.connection.request("POST", path, json.dumps(message), self.headers)
        answer = json.load(self.connection.getresponse())
        self.game = answer.get("game", self.game)
        return answer

    def close(self):
        self.connection.close()


class Cards:
    def __init__(self, battle, rng):
        self.rng = rng
        self.discards = []
        self.hands = {"south": list(battle.get("dealt", [])), "north": []}
        self.pile = list((Counter(DECK | battle.get("deck", {})) - Counter(self.hands["south"])).elements())
        rng.shuffle(self.pile)
        for side, size, denied in zip(SIDES, battle["hands"], (battle.get("denied", []), []), strict=True):
            while len(self.hands[side]) < size:
                self.hands[side].append(next(card for card in self.pile if card not in denied))
                self.pile.remove(self.hands[side][-1])
        rng.shuffle(self.pile)

    def draw(self, side):
        self.hands[side].append(self.pile.pop())
        return self.hands[side][-1]

    def play(self, side, card):
        self.hands[side].remove(card)
        self.discards.append(card)

    def shuffle(self):
        self.pile, self.discards = self.pile + self.discards, []
        self.rng.shuffle(self.pile)


def distance(one, other):
    """Rows run from A to I. Rows B, D, F and H are short, and begin half a hex further in."""
    (row, x), (other_row, other_x) = ((ord(name[0]), 2 * int(name[1:]) - ord(name[0]) % 2) for name in (one, other))
    rows = abs(row - other_row)
    return rows + max(0, (abs(x - other_x) - rows) // 2)


class Board:
    def __init__(self, setup):
        pieces = setup["units"] + setup["leaders"]
        self.pieces = {piece["id"]: {key: piece.get(key) for key in ("side", "hex", "blocks")} for piece in pieces}
        self.banners = dict.fromkeys(SIDES, 0)

    def apply(self, event):
        kind, piece = event["type"], self.pieces.get(event.get("id"))
        if kind == "move":
            # A unit takes its leader along, unless it is a beast that runs loose.
            together = [each for each in self.pieces.values() if each["hex"] == event["from"]]
            for each in [piece] if event["leader"] or event["how"] == "run" else together:
                each["hex"] = event["to"]
        elif kind in ("loss", "rally"):
            piece["blocks"] += 1 if kind == "rally" else -event["blocks"]
        elif kind == "entered":
            self.pieces[event["id"]] = {key: event.get(key) for key in ("side", "hex", "blocks")}
        elif kind in ("eliminated", "left"):
            del self.pieces[event["id"]]
        elif kind == "banners":
            self.banners[event["side"]] += event["banners"]

    def gap(self, name, side):
        return min(distance(name, each["hex"]) for each in self.pieces.values() if each["side"] == side)


class Table:
    def __init__(self, guest, name, bot, seed, show):
        self.guest, self.name, self.bot, self.show = guest, name, bot, show
        self.player = SIDES[1 - SIDES.index(bot)]
        self.rng = random.Random(f"{name} {seed}")
        self.cards = Cards(BATTLES[name], self.rng)

    def ask(self, message):
        answer = self.guest.send(message)
        if not answer["ok"]:
            raise SystemExit(f"The guest refused {json.dumps(message)}: {answer['reason']}")
        return answer

    def carry_out(self, event):
        self.show(event["text"])
        self.board.apply(event)
        if event["type"] == "card" or event.get("response") == "first-strike":
            self.cards.play(event["side"], event.get("card", "first-strike"))
        elif event["type"] == "shuffle":
            self.cards.shuffle()
        elif event["type"] == "draw" and event["side"] == self.player:
            self.cards.draw(self.player)

    def appeal(self, option):
        """Closes with the enemy, and then attacks."""
        if option["type"] == "move" and option["to"] != "off":
            closer = self.board.gap(option["from"], self.bot) - self.board.gap(option["to"], self.bot)
            return 2 + closer if closer > 0 and not option.get("leader") else -1
        return {"end": 0, "rally": 9, "enter": 9}.get(option["type"], 1)

    def next_report(self, waiting):
        if waiting["for"] == "draw":
            return {"type": "draw", "card": self.cards.draw(self.bot)}
        if waiting["for"] == "dice":
            faces = range(1, waiting["sides"] + 1) if "sides" in waiting else FACES
            return {"type": "dice", "faces": self.rng.choices(faces, k=waiting["count"])}
        options = waiting.get("options") or self.ask({"type": "options"})["options"]
        # The guest lists every card that the player might hold. Only this table knows which.
        hand = self.cards.hands[self.player]
        options = [option for option in options if option["type"] != "card" or option["card"] in hand]
        return max(options, key=lambda option: (self.appeal(option), self.rng.random()))

    def play(self):
        position = {"hand": self.cards.hands[self.bot]}
        answer = self.ask({"type": "open", "scenario": self.name, "bot": self.bot, "position": position})
        self.board = Board(answer["position"])
        while True:
            for event in answer["events"]:
                self.carry_out(event)
            if answer["result"]:
                break
            answer = self.ask(self.next_report(answer["waiting"]))
        theirs = Board(self.ask({"type": "look"})["board"])
        if self.board.pieces != theirs.pieces or self.board.banners != answer["banners"]:
            raise SystemExit("The guest's board differs from ours.")
        self.ask({"type": "close"})
        return f"{self.name}: {answer['result']} on turn {answer['turn']}, banners {json.dumps(self.board.banners)}"


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("battles", nargs="+", choices=["all", *BATTLES])
    way = parser.add_mutually_exclusive_group(required=True)
    way.add_argument("--command", help="starts a guest that speaks JSON lines")
    way.add_argument("--url", help="of a running server; ACIES_TOKEN holds its token, if it has one")
    parser.add_argument("--bot", choices=SIDES, default="north")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--quiet", action="store_true", help="print only the results")
    options = parser.parse_args()
    guest = Pipe(options.command) if options.command else Web(options.url)
    show = (lambda _: None) if options.quiet else print
    for name in BATTLES if "all" in options.battles else options.battles:
        print(Table(guest, name, options.bot, options.seed, show).play(), flush=True)
    guest.close()


if __name__ == "__main__":
    main()
