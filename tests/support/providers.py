"""A scripted stand-in, on loopback, for each provider's API."""

import json
import threading
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count

MODEL_ID = "scripted-2025-01-01"


@dataclass
class Say:
    """An answer. A call's arguments are a dict, or text that is sent as it is."""

    text: str = ""
    calls: list = field(default_factory=list)
    tokens: tuple | None = (100, 10)


@dataclass
class Fail:
    status: int
    message: str = "It went wrong."
    code: str = "error"
    headers: dict = field(default_factory=dict)


@dataclass
class Raw:
    body: bytes


def call(tool, /, *, say="", tokens=(100, 10), **arguments):
    return Say(say, [(tool, arguments)], tokens)


@dataclass
class Request:
    path: str
    headers: dict
    body: dict

    @property
    def last_text(self):
        """Of a chat completion's last message."""
        content = self.body["messages"][-1]["content"]
        return content if isinstance(content, str) else "".join(part.get("text", "") for part in content)


def in_turn(*answers):
    """A script that gives these answers, and then the last one for ever."""
    left = list(answers)
    return lambda request: left.pop(0) if len(left) > 1 else left[0]


@contextmanager
def provider(script):
    """A server with `url` and `requests`. The script is given each request, and returns what to answer."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
    server.script, server.requests, server.ids = script, [], count()
    server.url = f"http://127.0.0.1:{server.server_port}"
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    with server:
        try:
            yield server
        finally:
            server.shutdown()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        request = Request(self.path, {name.lower(): value for name, value in self.headers.items()}, body)
        self.server.requests.append(request)
        try:
            answer = self.server.script(request)
        except Exception as error:  # A dropped connection would be retried for minutes.
            answer = Fail(400, f"The script failed: {error!r}")
        match answer:
            case Raw(data):
                self._send(200, data, {})
            case Fail(status, message, code, headers):
                self._send(
                    status, json.dumps({"error": {"message": message, "type": code, "code": code}}).encode(), headers
                )
            case Say() as say:
                calls = [(f"call_{next(self.server.ids)}", *each) for each in say.calls]
                render = next(render for end, render in _APIS.items() if self.path.split("?")[0].endswith(end))
                self._send(200, json.dumps(render(say, calls)).encode(), {})

    def _send(self, status, data, headers):
        with suppress(ConnectionError):
            self.send_response(status)
            for name, value in {"Content-Type": "application/json", "Content-Length": len(data), **headers}.items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(data)

    def log_message(self, *arguments):
        pass


def _as_text(arguments):
    return arguments if isinstance(arguments, str) else json.dumps(arguments)


def _chat(say, calls):
    tool_calls = [
        {"id": id, "type": "function", "function": {"name": name, "arguments": _as_text(arguments)}}
        for id, name, arguments in calls
    ]
    message = {"role": "assistant", "content": say.text or None, "tool_calls": tool_calls or None}
    choice = {"index": 0, "message": message, "finish_reason": "tool_calls" if calls else "stop"}
    answer = {"id": "chat", "object": "chat.completion", "created": 1, "model": MODEL_ID, "choices": [choice]}
    if say.tokens:
        names = ("prompt_tokens", "completion_tokens", "total_tokens")
        answer["usage"] = dict(zip(names, (*say.tokens, sum(say.tokens)), strict=True))
    return answer


def _responses(say, calls):
    words = [{"type": "output_text", "text": say.text, "annotations": []}]
    output = [{"type": "message", "id": "msg_1", "role": "assistant", "status": "completed", "content": words}]
    output += [
        {"type": "function_call", "id": f"fc_{id}", "call_id": id, "name": name, "arguments": _as_text(arguments)}
        for id, name, arguments in calls
    ]
    usage = {"input_tokens": say.tokens[0], "output_tokens": say.tokens[1], "total_tokens": sum(say.tokens)}
    head = {"id": "resp_1", "object": "response", "created_at": 1, "model": MODEL_ID, "status": "completed"}
    return head | {"output": output, "usage": usage}


def _messages(say, calls):
    content = [{"type": "text", "text": say.text}]
    content += [{"type": "tool_use", "id": id, "name": name, "input": arguments} for id, name, arguments in calls]
    usage = {"input_tokens": say.tokens[0], "output_tokens": say.tokens[1]}
    head = {"id": "msg_1", "type": "message", "role": "assistant", "model": MODEL_ID}
    return head | {"content": content, "stop_reason": "tool_use" if calls else "end_turn", "usage": usage}


def _generate_content(say, calls):
    parts = [{"text": say.text}]
    parts += [
        {"functionCall": {"id": id, "name": name, "args": arguments}, "thoughtSignature": "c2lnbmVk"}
        for id, name, arguments in calls
    ]
    usage = {"promptTokenCount": say.tokens[0], "candidatesTokenCount": say.tokens[1]}
    candidate = {"content": {"role": "model", "parts": parts}, "finishReason": "STOP"}
    return {"candidates": [candidate], "usageMetadata": usage, "modelVersion": MODEL_ID}


_APIS = {
    "/chat/completions": _chat,
    "/responses": _responses,
    "/messages": _messages,
    ":generateContent": _generate_content,
}
