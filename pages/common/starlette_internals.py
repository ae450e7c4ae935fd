"""Every use of Starlette, private parts included. Check these before raising its upper bound."""

import secrets
from collections.abc import Callable

from starlette.convertors import StringConvertor, register_url_convertor
from starlette.datastructures import MutableHeaders
from starlette.formparsers import MultiPartParser
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import HTMLResponse
from starlette.routing import Route
from starlette.types import ASGIApp, Message, Receive, Scope, Send

NAME_COOKIE = "visitor"
_COOKIE_SECONDS = 7 * 24 * 3600


def keep_uploads_in_memory() -> None:
    """Or an upload over 1 MB would pass through a temporary file."""
    MultiPartParser.spool_max_size = 0


class _PageName(StringConvertor):
    regex = "[^/.]*"  # with a dot, it is a file


def route_for_pages(base: str, html: Callable[[], str]) -> Route:
    async def serve(request: Request) -> HTMLResponse:
        return HTMLResponse(html(), headers={"Cache-Control": "no-cache"})

    register_url_convertor("page", _PageName())
    return Route(base + "/{name:page}", serve)


def cookie_name(kind: str, host: str) -> str:
    """Browsers share cookies between the ports of a host, so each port has names of its own."""
    port = host.rpartition(":")[2]
    return f"dtree-{kind}-{port}" if port.isdecimal() else f"dtree-{kind}"


def naming_browsers() -> Middleware:
    """With the app's page, a browser gets a random name that no script can read."""
    return Middleware(_name_browsers)


def _name_browsers(app: ASGIApp) -> ASGIApp:
    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_name(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).append("set-cookie", _cookie(Request(scope)))
            await send(message)

        is_page = scope["type"] == "http" and "text/html" in Request(scope).headers.get(
            "accept", ""
        )
        await app(scope, receive, send_with_name if is_page else send)

    return serve


def _cookie(request: Request) -> str:
    key = cookie_name(NAME_COOKIE, request.headers.get("host", ""))
    name = request.cookies.get(key, "")
    if not (len(name) == 64 and name.isascii() and name.isalnum()):
        name = secrets.token_hex(32)
    secure = "; Secure" if request.url.scheme == "https" else ""
    return f"{key}={name}; Max-Age={_COOKIE_SECONDS}; Path=/; HttpOnly; SameSite=Lax{secure}"
