"""A server on stdio, spoken to in bare JSON-RPC, for what the SDK's client hides."""

import json
import subprocess
from contextlib import contextmanager, suppress
from itertools import count

from tests.support.serving import LINKCABLE

CLIENT = {"name": "test", "version": "1"}


class Wire:
    def __init__(self, process):
        self.process = process
        self._ids = count(1)

    def send(self, method, params=None, **fields):
        message = {"jsonrpc": "2.0", "method": method, "params": params or {}, **fields}
        self.process.stdin.write(json.dumps(message).encode() + b"\n")

    def receive(self):
        line = self.process.stdout.readline()
        if not line.endswith(b"\n"):
            raise EOFError
        return json.loads(line)

    def ask(self, method, params=None):
        number = next(self._ids)
        self.send(method, params, id=number)
        while (message := self.receive()).get("id") != number:
            pass
        return message["result"]

    def greet(self, revision="2025-06-18"):
        result = self.ask("initialize", {"protocolVersion": revision, "capabilities": {}, "clientInfo": CLIENT})
        self.send("notifications/initialized")
        return result

    def call(self, tool, **arguments):
        return self.ask("tools/call", {"name": tool, "arguments": arguments})["content"][0]["text"]


@contextmanager
def stdio_server(data_dir, *flags, **options):
    command = [*LINKCABLE, "serve", "--data-dir", str(data_dir), "--session-name", "wire", *map(str, flags)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, **options) as process:
        process.stdin = process.stdin.detach()  # Unbuffered, so that a kill leaves nothing to flush.
        try:
            yield Wire(process)
        finally:
            with suppress(OSError):
                process.stdin.close()
