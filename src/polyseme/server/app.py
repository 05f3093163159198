"""The service's routes. Each hands its work to the library, through the queue."""

import json
import socket
from collections.abc import Callable
from dataclasses import asdict, replace
from functools import lru_cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

import uvicorn
from fastapi import APIRouter, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.cors import CORSMiddleware
from fastapi.responses import FileResponse, HTMLResponse
from fastapi.staticfiles import StaticFiles
from fastapi_offline import FastAPIOffline

from polyseme import lexicon
from polyseme.analysis.source import Source
from polyseme.errors import InputError, NotInWordNetError, PolysemeError, UnavailableError
from polyseme.explanation import Explanation, explain
from polyseme.formats import dictionary, html, jsonl
from polyseme.formats.writers import chosen_extras, dumps
from polyseme.methods import PRESETS
from polyseme.server import schemas
from polyseme.server.guards import Access, Gate, Limits, Queue, refusal
from polyseme.server.reasons import reasons
from polyseme.settings import Settings
from polyseme.tagger import Tagger
from polyseme.threads import usable_cores

_STATIC = Path(__file__).with_name("static")
_JSON = "application/json"
_MEDIA_TYPES = {"jsonl": "application/jsonl", "conllu": "text/plain", "csv": "text/csv", "html": "text/html"}
_READER_POLICY = "default-src 'self'; img-src 'self' data:; base-uri 'none'; frame-ancestors 'none'"
_SPARE_THREADS = 2  # so that a few long texts do not hold up the short ones


class Service:
    """The handlers. Their docstrings are the OpenAPI descriptions."""

    def __init__(self, settings: Settings, limits: Limits) -> None:
        self.settings, self.limits, self.version = settings, limits, version("polyseme")
        self.queue = Queue((settings.threads or usable_cores()) + _SPARE_THREADS, limits.queue)
        self._load = lru_cache(maxsize=2 * len(PRESETS))(Tagger)
        self._load(settings).tag("Ready.")  # a method that cannot run stops the start, not the first request

    def _tagger(self, request: schemas.TextRequest) -> Tagger:
        given = request.model_dump(include={"method", "min_confidence"}, exclude_none=True)
        return self._load(replace(self.settings, **given) if given else self.settings)

    async def _answer(self, work: Callable[[], str], media_type: str = _JSON) -> Response:
        return Response(await self.queue.run(work), media_type=media_type)

    async def tag(self, request: schemas.TagRequest) -> Response:
        """Find the words and expressions of a text, and their senses. `json` is one line of `jsonl`."""
        format = "jsonl" if request.format == "json" else request.format
        extras, source = chosen_extras(request.add, format), Source(request.text, request.id)
        return await self._answer(
            lambda: dumps([self._tagger(request).tag(source)], format, extras), _MEDIA_TYPES.get(request.format, _JSON)
        )

    async def disambiguate(self, request: schemas.DisambiguateRequest) -> Response:
        """The mention at a span, whole even if it is split; null if the word there has no sense."""
        extras = chosen_extras(["alternatives", "dictionary", *request.add])

        def work() -> str:
            mention = self._tagger(request).disambiguate(request.text, request.start, request.end)
            return jsonl.mention_json(mention, extras)

        return await self._answer(work)

    async def lookup(self, query: str, pos: str | None = None) -> Response:
        """The senses of a word or expression in any inflection, or those that a key, name or identifier names."""
        return await self._answer(lambda: json.dumps([*map(dictionary.record, lexicon.lookup(query, pos))]))

    async def explain(self, request: schemas.TextRequest) -> Response:
        """Why each verb got its sense: clause, entries, pruning and scores. With `rst`, the votes and trees too."""
        return await self._answer(lambda: json.dumps(asdict(explain(self._tagger(request), request.text))))

    async def reasons(self, request: schemas.ReasonsRequest) -> Response:
        """What the reader adds to one mention's card."""
        span = (request.start, request.end)
        return await self._answer(lambda: json.dumps(reasons(self._tagger(request), request.text, span, request.key)))

    async def view(self, request: schemas.TextRequest) -> Response:
        """The tagged text as the reader shows it."""
        return await self._answer(lambda: html.markup(self._tagger(request).tag(request.text)), "text/html")

    async def health(self) -> schemas.Health:
        """Answers at once, even when the queue is full."""
        return schemas.Health(
            status="ok",
            version=self.version,
            method=self.settings.method,
            methods=list(PRESETS),
            queue=self.queue.length,
            max_queue=self.limits.queue,
            max_body=self.limits.body_bytes,
        )


async def _reader() -> Response:
    return FileResponse(_STATIC / "index.html", headers={"Content-Security-Policy": _READER_POLICY})


async def _refuse_error(request: Request, error: Exception) -> Response:
    status = 501 if isinstance(error, UnavailableError) else 404 if isinstance(error, NotInWordNetError) else 422
    return refusal(status, str(error))


async def _refuse_bytes(request: Request, error: Exception) -> Response:
    return refusal(422, "the body cannot be decoded; send JSON in UTF-8")


async def _refuse_request(request: Request, error: Any) -> Response:
    fault = error.errors()[0]
    if fault["type"] == "json_invalid" or len(fault["loc"]) == 1:
        return refusal(
            422, f'the body is not a JSON object; send one like {{"text": "..."}}, with Content-Type: {_JSON}'
        )
    return refusal(422, f"{'.'.join(map(str, fault['loc'][1:]))}: {fault['msg']}; /docs describes each field")


def _routes(service: Service) -> APIRouter:
    router = APIRouter(responses=schemas.REFUSALS, generate_unique_id_function=lambda route: route.name)
    router.post("/tag", response_model=schemas.Document)(service.tag)
    router.post("/disambiguate", response_model=schemas.Mention | None)(service.disambiguate)
    router.get("/lookup", response_model=list[schemas.Sense])(service.lookup)
    router.post("/explain", response_model=Explanation)(service.explain)
    router.post("/reasons", include_in_schema=False)(service.reasons)
    router.post("/view", response_class=HTMLResponse, include_in_schema=False)(service.view)
    return router


def create_app(settings: Settings | None = None, access: Access | None = None, limits: Limits | None = None) -> FastAPI:
    """The service as an ASGI application."""
    access, limits = access or Access(), limits or Limits()
    service = Service(settings or Settings(), limits)
    app = FastAPIOffline(
        title="Polyseme",
        version=service.version,
        summary="WordNet 3.0 senses for English words, phrasal verbs and idioms.",
        redoc_url=None,
        swagger_ui_parameters={"validatorUrl": None},
        telemetry={"tracing": False, "logs": False},  # either would record users' text
    )
    app.include_router(_routes(service))
    app.get("/health", operation_id="health")(service.health)
    app.get("/", include_in_schema=False)(_reader)
    app.mount("/static", StaticFiles(directory=_STATIC))
    app.mount("/assets", StaticFiles(directory=html.ASSETS))
    app.add_exception_handler(PolysemeError, _refuse_error)
    app.add_exception_handler(RequestValidationError, _refuse_request)
    app.add_exception_handler(400, _refuse_bytes)
    if access.origins:
        app.add_middleware(
            CORSMiddleware, allow_origins=access.origins, allow_methods=["GET", "POST"], expose_headers=["Retry-After"]
        )
    app.add_middleware(Gate, access=access, limits=limits)
    return app


def serve(app: FastAPI, host: str, port: int, announce: Callable[[str], None]) -> None:
    """Serve until interrupted. `announce` gets the address once requests are taken; port 0 picks a free one."""
    family, name = (socket.AF_INET6, f"[{host}]") if ":" in host else (socket.AF_INET, host)
    try:
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, OverflowError) as error:
        raise InputError(f"cannot listen on {name}:{port} ({error}); choose another --port or --host") from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or each answer's body waits 40 ms for an ACK
    announce(f"http://{name}:{listener.getsockname()[1]}/")
    # The access log would show the words that users look up.
    uvicorn.Server(uvicorn.Config(app, access_log=False, log_level="warning", ws="none")).run([listener])
