"""The HTTP service and its reader."""

from polyseme.errors import UnavailableError

try:
    from polyseme.server.app import create_app, serve
except ModuleNotFoundError as error:
    raise UnavailableError(
        f'the server needs {error.name}; in a clone of Polyseme, run: pip install ".[server]"'
    ) from error

from polyseme.server.guards import Access, Limits

__all__ = ["Access", "Limits", "create_app", "serve"]
