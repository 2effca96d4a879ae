"""Use `kortspill serve` from another program, with only Python's standard library.

python examples/http_client.py [ADDRESS] [GAME]
"""

import json
import sys
from urllib.error import HTTPError, URLError
from urllib.request import Request, urlopen

ADDRESS = sys.argv[1].rstrip("/") if len(sys.argv) > 1 else "http://127.0.0.1:8000"
GAME = sys.argv[2] if len(sys.argv) > 2 else "uno"


def post(path, body, token=None):
    headers = {"Content-Type": "application/json", **({"Authorization": f"Bearer {token}"} if token else {})}
    try:
        with urlopen(Request(ADDRESS + path, json.dumps(body).encode(), headers)) as reply:
            return json.load(reply)
    except HTTPError as refusal:
        sys.exit(json.load(refusal)["detail"])
    except URLError:
        sys.exit(f"No server answers at {ADDRESS}. Start one with: kortspill serve")


# An app with rules of its own writes a view, and gets a move.
view = {
    "game": "uno",
    "players": 2,
    "seat": 1,
    "hand": ["red-7", "blue-5", "wild"],
    "hand_sizes": [4, 3],
    "top": "red-2",
    "colour": "red",
}
print("The expert would", post("/v1/advice", {"view": view, "bot": "expert"})["move"])

# An app without rules lets the server host the game. A real one would ask its user for each move.
table = post("/v1/tables", {"game": GAME, "opponents": "expert"})
token = table["token"]
while True:
    for step in table["steps"]:
        for sentence in step["told"]:
            print(sentence)
    if table["next"] == "over":
        break
    moves = [post("/v1/advice", {"view": table["view"]})["move"]] if table["next"] == "move" else []
    table = post("/v1/table/moves", {"version": table["version"], "moves": moves}, token)
print(f"You came in place {table['view']['places'][0] + 1} of {table['view']['players']}.")
