"""The pages. They are shells: their scripts fill them from the view."""

import io
from collections.abc import Callable

import segno
from flask import Blueprint, Response, render_template

from companion.room import Room
from companion.views import catalogue


def routes(room: Room, key: str, address: Callable[[], str]) -> Blueprint:
    pages = Blueprint("pages", __name__)

    @pages.get("/")
    def table() -> str:
        games = catalogue(room.table.games)
        return render_template("table.html", games=games, address=address(), key=key)

    @pages.get("/camera")
    def camera() -> str:
        return render_template("camera.html")

    @pages.get("/join.svg")
    def code() -> Response:
        drawing = io.BytesIO()
        link = segno.make(f"{address()}/?key={key}", micro=False)
        link.save(drawing, kind="svg", light="white", omitsize=True)
        return Response(drawing.getvalue(), mimetype="image/svg+xml")

    return pages
