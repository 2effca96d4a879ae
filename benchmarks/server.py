"""Moves a second that `kortspill serve` holds for 50 clients on loopback. The script starts the server itself.

python benchmarks/server.py [SECONDS] [GAME] [BOT]
"""

import asyncio
import json
import random
import statistics
import subprocess
import sys
import time

import psutil

CLIENTS = 50
SECONDS = float(sys.argv[1]) if len(sys.argv) > 1 else 10
GAME = sys.argv[2] if len(sys.argv) > 2 else "uno"
BOT = sys.argv[3] if len(sys.argv) > 3 else "expert"


class Client:
    """One connection. A full HTTP library would take more of the machine than the server does."""

    def __init__(self, reader, writer):
        self.reader, self.writer = reader, writer
        self.waits, self.views = [], []

    async def post(self, path, body, token=""):
        data = json.dumps(body).encode()
        head = f"POST /v1/{path} HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {token}\r\n"
        self.writer.write(f"{head}Content-Length: {len(data)}\r\n\r\n".encode() + data)
        head = (await self.reader.readuntil(b"\r\n\r\n")).decode().lower()
        reply = json.loads(await self.reader.readexactly(int(head.split("content-length:")[1].split()[0])))
        if not head.startswith("http/1.1 2"):
            raise RuntimeError(f"{head.splitlines()[0]}: {reply}")
        return reply

    async def move(self, *request):
        start = time.perf_counter()
        reply = await self.post(*request)
        self.waits.append(time.perf_counter() - start)
        return reply

    async def play_at_tables(self, until):
        """Only the client's own moves are counted. The bots answer each within the same request."""
        table = {"next": "over"}
        while time.perf_counter() < until or not self.views:
            if table["next"] == "over":
                table = await self.post("tables", {"game": GAME, "opponents": "timed"})
                token = table["token"]
            elif table["next"] == "bots":
                table = await self.post("table/moves", {"version": table["version"]}, token)
            else:
                self.views.append(table["view"])
                move = random.choice([move for move in table["view"]["legal"] if move != "draw"] or ["draw"])
                table = await self.move("table/moves", {"version": table["version"], "moves": [move]}, token)

    async def ask_for_moves(self, until):
        while time.perf_counter() < until or not self.waits:
            await self.move("advice", {"view": random.choice(self.views), "bot": "timed"})


async def measure(port, server):
    first = Client(*await asyncio.open_connection("127.0.0.1", port))
    for warm_up in (first.play_at_tables, first.ask_for_moves):
        first.waits.clear()
        await warm_up(0)
    clients = [Client(*await asyncio.open_connection("127.0.0.1", port)) for _ in range(CLIENTS)]
    for title, work in (("Hosted tables", Client.play_at_tables), ("A view to a move", Client.ask_for_moves)):
        for client in clients:
            client.waits.clear()
        start, cpu = time.perf_counter(), sum(server.cpu_times()[:2])
        await asyncio.gather(*(work(client, start + SECONDS) for client in clients))
        seconds, cpu = time.perf_counter() - start, sum(server.cpu_times()[:2]) - cpu
        waits = [1000 * wait for client in clients for wait in client.waits]
        print(
            f"{title}: {len(waits) / seconds:,.0f} moves/s, median wait {statistics.median(waits):.0f} ms, "
            f"99% within {statistics.quantiles(waits, n=100)[-1]:.0f} ms, "
            f"{1000 * cpu / len(waits):.2f} ms of the server's CPU a move"
        )


print(f"{GAME}, {BOT}, {CLIENTS} clients, {SECONDS:g} s each. Any error ends the run.")
command = [sys.executable, "-m", "kortspill", "serve", "--port", "0", "--bot", f"timed={BOT}"]
with psutil.Popen(command, stdout=subprocess.PIPE, text=True) as server:
    try:
        asyncio.run(measure(int(server.stdout.readline().rpartition(":")[2]), server))
    finally:
        server.terminate()
