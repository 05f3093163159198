"""`polyseme serve` in a process of its own, on a free port of loopback. The tests use it too."""

import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass


@dataclass
class Server:
    url: str
    log: str = ""  # all that it wrote after its address, once it has stopped


@contextmanager
def served() -> Iterator[Server]:
    command = [sys.executable, "-m", "polyseme", "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as process:
        try:
            opening = process.stdout.readline()
            if not (address := re.search(r"http://\S+", opening)):
                raise RuntimeError(opening + process.stdout.read())
            server = Server(address[0])
            yield server
        finally:
            process.terminate()
        server.log = process.stdout.read()
