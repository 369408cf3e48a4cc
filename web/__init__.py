"""The dashboard and the HTTP API."""

from collections.abc import Callable

from flask import Flask, Response

from companion.room import Room
from web import access, api, editor, pages, refusals, stream
from web.stream import MOST_STREAMS

__all__ = ["MOST_STREAMS", "create_app"]

MOST_BODY_BYTES = 64_000


def create_app(room: Room, address: Callable[[], str], name: str = "localhost") -> Flask:
    """`address` gives the table's URL as phones can reach it, and `name` its `.local` name."""
    app = Flask(__name__)
    app.config["MAX_CONTENT_LENGTH"] = MOST_BODY_BYTES
    access.require_key(app, room.door)
    refusals.explain_errors(app)
    app.register_blueprint(api.routes(room), url_prefix="/api")
    app.register_blueprint(editor.routes(room), url_prefix="/api")
    app.register_blueprint(stream.routes(room), url_prefix="/api")
    app.register_blueprint(pages.routes(room, address, name))

    @app.after_request
    def protect(response: Response) -> Response:
        response.headers.setdefault("Cache-Control", "no-store")
        response.headers["Referrer-Policy"] = "same-origin"
        response.headers["X-Content-Type-Options"] = "nosniff"
        response.headers["Content-Security-Policy"] = (
            "default-src 'self'; img-src 'self' blob:; object-src 'none'; base-uri 'none';"
            " form-action 'self'; frame-ancestors 'none'"
        )
        return response

    return app
