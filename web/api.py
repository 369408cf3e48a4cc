"""The routes. Each hands one intention to the room and answers with the view."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from flask import Blueprint, Response, request

from companion.console import Press
from companion.games.interface import Choice
from companion.new_game import NewGame
from companion.inputs import Roll
from companion.room import Room
from web import bodies
from web.bodies import body

View = dict[str, Any]


def routes(room: Room) -> Blueprint:
    api, table = Blueprint("api", __name__), room.table

    def post(path: str) -> Callable[[Callable[[], None]], object]:
        def register(act: Callable[[], None]) -> object:
            @wraps(act)
            def answer() -> View:
                with table.lock:  # so that the answer shows this input's result and no later one
                    act()
                    return room.view()

            return api.post(path)(answer)

        return register

    @api.get("/health")
    def health() -> View:
        return {"ok": True}

    @api.get("/table")
    def view() -> View:
        return room.view()

    @post("/games")
    def start() -> None:
        table.start(body(NewGame))

    @post("/actions")
    def act() -> None:
        action = body(bodies.ActionBody)
        table.give(action.revision, Choice(action.id, action.amount))

    @post("/dice")
    def roll() -> None:
        dice = body(bodies.DiceBody)
        table.give(dice.revision, Roll(tuple(dice.values)))

    @post("/dice/correct")
    def correct() -> None:
        dice = body(bodies.DiceBody)
        table.correct(dice.revision, tuple(dice.values))

    @post("/undo")
    def undo() -> None:
        table.undo(body(bodies.AtRevision).revision)

    @post("/panel")
    def press() -> None:
        pressed = body(bodies.PressBody)
        room.console.press(Press(pressed.button, pressed.long), pressed.revision)

    @post("/settings")
    def change_settings() -> None:
        room.settings.change(body(bodies.Changes).root)

    @post("/tray/dismiss")
    def dismiss() -> None:
        room.tray.dismiss()

    @post("/camera/read")
    def read_now() -> None:
        room.camera.ask("read")

    @post("/camera/throw")
    def throw() -> None:
        room.camera.ask("throw")

    @post("/camera/test")
    def set_testing() -> None:
        room.camera.set_testing(body(bodies.TestingBody).on)

    @post("/camera/test/correct")
    def correct_test() -> None:
        room.camera.correct_test(tuple(body(bodies.TestDiceBody).values))

    @api.get("/camera/picture")
    def picture() -> Response:
        if room.camera.is_running:
            room.camera.order("preview")
        serial, jpeg = room.camera.picture
        if not jpeg or request.args.get("have") == str(serial):
            return Response(status=204)
        return Response(jpeg, mimetype="image/jpeg", headers={"X-Picture": str(serial)})

    return api
