"""Plays any turn-based game against the server's bots, over HTTP, with only the standard library.

    python3 examples/http-player.py http://localhost:2567 backgammon

It fills in its offers at random. To play well, replace `choose`.
"""

import argparse
import http.client
import json
import random
import string
import sys
import time
import urllib.error
import urllib.request
import uuid

ATTEMPTS = 10
# These refusals mean that play went on before the move arrived.
TOO_LATE = {"stale-turn", "not-your-turn", "game-over"}


class Refused(Exception):
    def __init__(self, answer):
        super().__init__(answer["error"])
        self.code = answer["code"]


class Server:
    def __init__(self, url):
        self.url = url.rstrip("/")
        self.token = None

    def ask(self, path, body=None):
        """Gets a path, or posts a body to it. A repeat does no harm, so it tries again if in doubt."""
        headers = {"Content-Type": "application/json", "Idempotency-Key": str(uuid.uuid4())}
        if self.token:
            headers["Authorization"] = f"Bearer {self.token}"
        data = None if body is None else json.dumps(body).encode()
        request = urllib.request.Request(self.url + path, data, headers)
        for _ in range(ATTEMPTS):
            try:
                with urllib.request.urlopen(request, timeout=60) as response:
                    return json.load(response)
            except urllib.error.HTTPError as error:
                if error.code not in (429, 502, 503, 504):
                    raise Refused(json.load(error)) from None
                problem = error
            except (OSError, http.client.HTTPException) as error:
                problem = error
            time.sleep(1)
        sys.exit(f"{self.url} does not answer: {problem}")


def fill(choice):
    """A random value for one argument of an offer. Whatever fits the choice is legal."""
    kind = choice["kind"]
    if kind == "one":
        return random.choice(choice["of"])
    size = random.randint(choice["min"], choice["max"])
    if kind == "int":
        return size
    if kind == "some":
        return random.sample(choice["of"], size)
    if kind == "text":
        return "".join(random.choices(string.ascii_lowercase, k=min(size, choice["min"] + 12)))
    if kind == "counts":
        counts, others = {}, sum(choice["of"].values())
        for name, most in choice["of"].items():
            others -= most
            counts[name] = random.randint(max(0, size - others), min(most, size))
            size -= counts[name]
        return counts
    raise ValueError(f"There is a new kind of choice: {kind}")


def choose(seen, prefer):
    """The move to make. `seen` also has the `state`, and the `events` since the last answer."""
    offers = seen["turn"]["offers"]
    offer = random.choice([each for each in offers if each["name"] == prefer] or offers)
    return {"name": offer["name"], "args": {name: fill(it) for name, it in offer["args"].items()}}


def play(server, game, options, rounds, prefer):
    """Plays one match, and says how it went."""
    server.token = server.ask("/auth/anonymous", {"options": {"name": "Python"}})["token"]
    bots = options.get("seats", game["defaultSeats"]) - 1
    place = server.ask(f"/games/{game['id']}", {"bots": bots, **options})
    match = f"/games/{game['id']}/{place['id']}"
    print(f"Playing {match} in seat {place['seat']}")
    # A table where people come and go has no end. Someone with no chips gets no turn there.
    endless = game["joining"] != "before-start"
    step = 0
    while True:
        seen = server.ask(f"{match}/turn?wait={1 if endless else 30}&after={step}")
        step, state = seen["step"], seen["state"]
        if state["over"]:
            return f"The match is over ({state['ending']}). Winning seats: {state['winners']}"
        if seen["seat"] is None:
            return "The seat was lost."
        if endless and (state["round"] > rounds or state["seats"][seen["seat"]]["status"] == "away"):
            server.ask(f"{match}/act", {"id": "leave", "name": "leave"})
            return f"Left the table in round {state['round']}."
        if seen["turn"]:
            try:
                server.ask(f"{match}/move", {"turn": seen["turn"]["id"], **choose(seen, prefer)})
            except Refused as refusal:
                if refusal.code not in TOO_LATE:
                    raise


def main():
    parser = argparse.ArgumentParser(description="Plays a game against the server's bots.")
    parser.add_argument("url", help="the server, such as http://localhost:2567")
    parser.add_argument("game", help="a game's id")
    parser.add_argument("--options", type=json.loads, default={}, help="the match's, as JSON")
    parser.add_argument("--rounds", type=int, default=3, help="to play at a table that has no end")
    parser.add_argument("--prefer", help="a move to make whenever it is on offer")
    parser.add_argument("--seed", help="the same seed makes the same choices")
    given = parser.parse_args()
    random.seed(given.seed)
    server = Server(given.url)
    try:
        games = {game["id"]: game for game in server.ask("/games") if game["turnBased"]}
        if given.game not in games:
            sys.exit(f"Choose a game with turns: {', '.join(games)}")
        print(play(server, games[given.game], given.options, given.rounds, given.prefer))
    except Refused as refusal:
        sys.exit(f"The server refused: {refusal}")


if __name__ == "__main__":
    main()
