"""Who may call the service, how much they may ask of it, and what a failure reveals."""

import asyncio
import logging
import traceback
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import TypeVar
from urllib.parse import urlsplit

from fastapi import HTTPException
from fastapi.responses import JSONResponse
from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from polyseme.errors import InputError

Result = TypeVar("Result")
_LOOPBACK = ("localhost", "127.0.0.1", "::1")
_log = logging.getLogger("polyseme.server")


@dataclass(frozen=True)
class Limits:
    body_bytes: int = 1_000_000
    queue: int = 128  # requests that are being answered or wait their turn

    def __post_init__(self) -> None:
        if self.body_bytes < 1 or self.queue < 1:
            raise InputError("a limit of the server is below 1; give a positive body size and queue")


@dataclass(frozen=True)
class Access:
    """The host names that the service answers to beside loopback's, and the other sites whose pages may call it."""

    hosts: tuple[str, ...] = ()
    origins: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        origins = tuple(origin.lower().rstrip("/") for origin in self.origins)
        for origin in origins:
            if origin != "*" and "://" not in origin:
                raise InputError(f"the origin {origin!r} has no scheme; write it like https://example.org")
        object.__setattr__(self, "origins", origins)
        object.__setattr__(self, "hosts", tuple(_host_name(host) or host.lower() for host in self.hosts))


def _host_name(address: str) -> str | None:
    try:
        return urlsplit(address if "://" in address else f"//{address}").hostname
    except ValueError:
        return None


def refusal(status: int, message: str) -> JSONResponse:
    return JSONResponse({"detail": message.encode(errors="replace").decode()}, status)


class Gate:
    """Turns away unknown hosts, other sites' pages and large bodies, each with its remedy; logs faults without text."""

    def __init__(self, app: ASGIApp, access: Access, limits: Limits) -> None:
        self.app, self.access, self.limits = app, access, limits

    def _stranger(self, headers: Headers) -> JSONResponse | None:
        host, origin = headers.get("host", "").lower(), headers.get("origin", "").lower()
        if "*" not in self.access.hosts and _host_name(host) not in (*_LOOPBACK, *self.access.hosts):
            return refusal(400, "the server does not answer to this host name; start it with --allow-host NAME")
        if origin and origin.partition("://")[2] != host and not {origin, "*"} & set(self.access.origins):
            return refusal(403, "pages of other sites may not call the server; start it with --allow-origin ORIGIN")
        return None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        headers, size = Headers(scope=scope), 0

        async def receive_within_limit() -> Message:
            nonlocal size
            self._check(int(headers.get("content-length", 0)))
            message = await receive()
            size += len(message.get("body", b""))
            self._check(size)
            return message

        try:
            await (self._stranger(headers) or self.app)(scope, receive_within_limit, send)
        except Exception as error:  # its message may quote the user's text, so the log gets its type and place alone
            _log.error("%s in\n%s", type(error).__name__, "".join(traceback.format_tb(error.__traceback__)))
            await refusal(500, "the server failed; its log says where")(scope, receive, send)

    def _check(self, size: int) -> None:
        if size > self.limits.body_bytes:
            remedy = "send the text in parts, or start the server with a larger --max-body"
            raise HTTPException(413, f"the request is over {self.limits.body_bytes:,} bytes; {remedy}")


class Queue:
    """Runs work on threads, in the order that it came, and refuses it when too much is waiting."""

    def __init__(self, threads: int, room: int) -> None:
        self._pool, self._room = ThreadPoolExecutor(threads), room
        self.length = 0  # changed on the event loop alone, so it needs no lock

    async def run(self, work: Callable[[], Result]) -> Result:
        if self.length >= self._room:
            raise HTTPException(503, "the server's queue is full; try again in a moment", {"Retry-After": "1"})
        self.length += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._pool, work)
        finally:
            self.length -= 1
