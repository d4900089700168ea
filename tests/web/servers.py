"""A real `warwright serve`, on a free port of this computer."""

import subprocess
import sys
from contextlib import suppress
from time import monotonic, sleep

import httpx
import psutil


class Server(httpx.Client):
    def __init__(self, folder):
        self.folder = folder
        self.process = subprocess.Popen(
            [sys.executable, "-m", "warwright", "serve", folder, "--port", "0", "--no-browser"],
            stdout=subprocess.PIPE,
            text=True,
        )
        self.url = self.process.stdout.readline().strip().removesuffix("/")
        assert self.url.startswith("http://127.0.0.1:")
        super().__init__(base_url=self.url, timeout=120, trust_env=False, verify=False)

    def api(self, name, /, **body):
        """The reply of one function, which must not be a refusal."""
        reply = self.post(f"/api/v1/{name}", json=body)
        assert reply.is_success, reply.text
        return reply.json()

    def refusal(self, name, /, **body):
        reply = self.post(f"/api/v1/{name}", json=body)
        assert reply.status_code == 422, reply.text
        return reply.json()["message"]

    def finished(self, job):
        def ended():
            now = self.get(f"/api/v1/jobs/{job['id']}").json()
            return now["state"] not in ("waiting", "running") and now

        return until(ended)

    def __exit__(self, *error):
        super().__exit__(*error)
        with self.process:
            self.process.terminate()


def is_gone(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


def until(test, seconds=90):
    last = monotonic() + seconds
    while not (found := test()):
        assert monotonic() < last, "It never happened."
        sleep(0.05)
    return found
