"""What the workbench's server adds to a fight, and whether it stays up under a crowd."""

import json
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from statistics import median, quantiles
from time import perf_counter
from urllib.parse import urlsplit

from timing import print_table, shown

import warwright as ww

FIGHTS = [
    ("Barrow King", "Marshal"),
    ("5 Barrow Knights, standard", "20 State Infantry, spear, standard"),
    ("20 Mortek Guard", "20 Freeguild Guard"),
    ("40 March Spears", "40 March Swords"),
]
DESIGNS = 30
LAPS = 30
CLIENTS = 20
REQUESTS_EACH = 20


class Client(HTTPConnection):
    def __init__(self, port):
        super().__init__("127.0.0.1", port, timeout=60)

    def ask(self, route, body=None, method="POST"):
        self.request(method, f"/api/v1/{route}", body and json.dumps(body).encode())
        reply = self.getresponse()
        content = reply.read()
        if reply.status >= 300:
            raise HTTPException(f"{route}: {reply.status} {content.decode()}")
        return json.loads(content)


@contextmanager
def _server():
    """Its folder has designs in it, as every request looks through them."""
    with tempfile.TemporaryDirectory() as folder:
        design = ww.show("Barrow Knights").toml
        for n in range(DESIGNS):
            text = design.replace('name = "Barrow Knights"', f'name = "Mine {n}"')
            Path(folder, f"mine-{n}.toml").write_text(text, encoding="utf-8")
        command = [sys.executable, "-m", "warwright", "serve", folder, "--port=0", "--no-browser"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                yield urlsplit(server.stdout.readline()).port
            finally:
                server.terminate()


def _seconds(work):
    began = perf_counter()
    work()
    return perf_counter() - began


def _overhead(client, a, b):
    """The three take turns. Both sides' caches are warm, as they are while a page is in use."""
    if client.ask("fight", {"a": a, "b": b})["outcome"] != ww.to_json(ww.fight(a, b))["outcome"]:
        sys.exit("The server and the function disagree.")
    rivals = (
        lambda: ww.fight(a, b),
        lambda: client.ask("jobs", method="GET"),
        lambda: client.ask("fight", {"a": a, "b": b}),
    )
    laps = [[_seconds(rival) for rival in rivals] for _ in range(LAPS)]
    call, empty, request = map(median, zip(*laps, strict=True))
    return f"{a} v {b}", *map(shown, (call, empty, request)), f"{request / (call + empty):.2f}"


def _visit(port, number):
    """One client's requests: the seconds that each took, and those that failed."""
    mix = [
        *(("fight", {"a": a, "b": b}) for a, b in FIGHTS),
        ("cost", {"units": [f"10 Mine {number}"]}),
        ("check", {"army": "Barrow Host"}),
        ("files", {"record": {"game": "t9a", "name": f"Army {number}", "units": ["Marshal"]}}),
    ]
    times, errors = [], []
    with closing(Client(port)) as client:
        for turn in range(number, number + REQUESTS_EACH):
            began = perf_counter()
            try:
                client.ask(*mix[turn % len(mix)])
            except (HTTPException, OSError) as error:
                errors.append(repr(error))
                client.close()
            times.append(perf_counter() - began)
    return times, errors


def _crowd(port):
    batch = {"a": "Highmarch Muster", "b": "Thornwild Hunt", "games": 2000, "seed": 1}
    with closing(Client(port)) as client:
        job = client.ask("battle", batch)
    with ThreadPoolExecutor(CLIENTS) as pool:
        visits = list(pool.map(_visit, [port] * CLIENTS, range(CLIENTS)))
    with closing(Client(port)) as client:
        job = client.ask(f"jobs/{job['id']}/cancel")
    if job["state"] != "cancelled":
        sys.exit(f"The batch did not run throughout: it is {job['state']}.")
    times = [seconds for each, _ in visits for seconds in each]
    errors = [error for _, each in visits for error in each]
    print(*errors[:5], sep="\n", end="", file=sys.stderr)
    waits = median(times), quantiles(times, n=20)[-1], max(times)
    return *map(str, (len(times), len(errors))), *map(shown, waits), str(job["done"])


def run():
    with _server() as port:
        with closing(Client(port)) as client:
            rows = [_overhead(client, a, b) for a, b in FIGHTS]
        print_table(
            f"A fight request, as medians of {LAPS} (the ratio's target is at most 3)",
            ("Fight", "The call", "An empty request", "The request", "Request / (call + empty)"),
            *rows,
        )
        print_table(
            f"{CLIENTS} clients at once while a batch runs",
            ("Requests", "Errors", "Median", "95th centile", "Slowest", "Games played meanwhile"),
            _crowd(port),
        )


if __name__ == "__main__":
    run()
