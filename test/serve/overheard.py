"""Runs the example front end, and checks each message against the cards on its table as the message is sent."""

import runpy
import sys
from pathlib import Path

example = runpy.run_path(str(Path(__file__).parents[2] / "examples" / "front_end.py"))
Table, DECK = example["Table"], example["DECK"]
ask = Table.ask


def cards_in(value):
    if isinstance(value, dict):
        return cards_in([item for key, item in value.items() if key != "type"])
    if isinstance(value, list):
        return [card for item in value for card in cards_in(item)]
    return [value] if value in DECK else []


def overhear(table, message):
    hands = table.cards.hands
    may_name = {"open": hands[table.bot], "draw": hands[table.bot][-1:], "card": [message.get("card")]}
    if cards_in(message) != cards_in(may_name.get(message["type"], [])):
        sys.exit(f"{message} names a card that the bot may not know.")
    size = len(hands[table.player])
    answer = ask(table, message)
    if message["type"] == "open" and answer["position"]["playerHand"]["size"] != size:
        sys.exit("The example deals a hand of the wrong size.")
    return answer


Table.ask = overhear
example["main"]()
