"""The pages. Those that follow the table are shells, which their scripts fill from the view."""

import io
from collections.abc import Callable

import segno
from flask import Blueprint, Response, abort, render_template

from companion.room import Room
from companion.views import catalogue


def routes(room: Room, address: Callable[[], str]) -> Blueprint:
    pages = Blueprint("pages", __name__)

    def dashboard(is_table_view: bool) -> str:
        return render_template(
            "table.html",
            games=catalogue(room.table.games),
            address=address(),
            key=room.door.key,
            is_table_view=is_table_view,
        )

    @pages.get("/")
    def phone() -> str:
        return dashboard(is_table_view=False)

    @pages.get("/table")
    def table() -> str:
        return dashboard(is_table_view=True)

    @pages.get("/rules/<game>")
    def rules(game: str) -> str:
        return render_template("rules.html", game=room.table.games.get(game) or abort(404))

    @pages.get("/camera")
    def camera() -> str:
        return render_template("camera.html")

    @pages.get("/join.svg")
    def code() -> Response:
        drawing = io.BytesIO()
        link = segno.make(f"{address()}/?key={room.door.key}", micro=False)
        link.save(drawing, kind="svg", light="white", omitsize=True)
        return Response(drawing.getvalue(), mimetype="image/svg+xml")

    return pages
