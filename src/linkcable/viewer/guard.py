"""Only the page itself may use the page's server: no other site reads it, frames it or sends it a command."""

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_LOOPBACK_NAMES = ("127.0.0.1", "localhost")
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",  # The next session on this port has other pictures under the same names.
}


class Guard:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        refusal = _refusal(scope)
        app = PlainTextResponse(refusal, 403) if refusal else self._app
        await app(scope, receive, send_with_headers)


def _refusal(scope: Scope) -> str | None:
    headers = Headers(scope=scope)
    host = headers.get("host", "")
    # Another site can point a name of its own at this machine. Any port will do, for the sake of SSH tunnels.
    if host.partition(":")[0].lower() not in _LOOPBACK_NAMES:
        return "Open this page as 127.0.0.1 or localhost."
    own_origin = f"http://{host}"
    origin = headers.get("origin", own_origin if scope["method"] in ("GET", "HEAD") else None)
    is_from_elsewhere = headers.get("sec-fetch-site") in ("cross-site", "same-site")
    if origin != own_origin or (is_from_elsewhere and scope["path"] != "/"):
        return "Only the live page itself may ask this."
    return None
