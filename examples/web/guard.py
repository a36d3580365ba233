"""What every request passes first: the check that keeps other sites out, and safe headers."""

from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from refusals import Refused

HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


class Guard:
    def __init__(self, app: ASGIApp, hosts: list[str] | None) -> None:
        """`hosts` are the names that the server answers to. `None` allows any name."""
        self.app, self.hosts = app, hosts

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        if scope["type"] == "lifespan" or not self.is_foreign(Headers(scope=scope)):
            await self.app(scope, receive, send_with_headers)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close"})  # the socket is not open yet, so this is a 403
        else:
            await JSONResponse(Refused("foreign").frame(), 403)(scope, receive, send_with_headers)

    def is_foreign(self, headers: Headers) -> bool:
        """Whether the request comes from another site's page.

        A browser lets any page open a socket to any server, but it names the page's site in the
        `Origin` header. We check `Host` too, to stop a site that points its name at this machine.
        """
        host, origin = headers.get("host", ""), headers.get("origin")
        try:
            if self.hosts is not None and urlsplit(f"//{host}").hostname not in self.hosts:
                return True
            return origin is not None and urlsplit(origin).netloc != host
        except ValueError:
            return True
