"""Two places where Uvicorn would wait for ever on a client that has stalled."""

import asyncio
import socket

import uvicorn
from uvicorn.protocols.http.h11_impl import H11Protocol


class Server(uvicorn.Server):
    """When it is told to stop, it gives open connections one second and then cuts them."""

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        asyncio.get_running_loop().call_later(1, self.cut_connections)
        await super().shutdown(sockets)

    def cut_connections(self) -> None:
        for connection in list(self.server_state.connections):
            connection.transport.abort()


class HTTP(H11Protocol):
    """Closes a connection that stalls in a request's headers. `routes.read` watches the body."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self.expect_request()

    def on_response_complete(self) -> None:
        self.expect_request()
        super().on_response_complete()

    def expect_request(self) -> None:
        last = self.cycle  # Uvicorn makes a new one when a request's headers are complete

        def close_if_none_came() -> None:
            if self.cycle is last and self in self.connections:  # a WebSocket has left that set
                self.transport.close()

        self.loop.call_later(self.timeout_keep_alive, close_if_none_came)
