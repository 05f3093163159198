"""The HTTP service and its reader."""

from polyseme.errors import missing_extra

try:
    from polyseme.server.app import create_app, serve
except ModuleNotFoundError as error:
    raise missing_extra(f"the server needs {error.name}", "server") from error

from polyseme.server.guards import Access, Limits

__all__ = ["Access", "Limits", "create_app", "serve"]
