"""The routes behind the edition editor and the printed kit."""

import re
from dataclasses import asdict
from functools import partial
from typing import Any

from flask import Blueprint, Response, request

from companion import _subprocess
from companion.editions import MOST_BYTES, CheckedEdition, check_edition, write_edition
from companion.editions.forms import as_form, outline, read_spreadsheet, row_kind
from companion.editions.shaping import hints_of
from companion.engine.simulation import SimulationReport, bot_game, seeds, simulate
from companion.engine.trial import TRIAL_MOVES, verdict
from companion.errors import IllegalError, MalformedError
from companion.games.interface import AnyGame, InconsistentError
from companion.games.temple_raider import TempleRaider
from companion.games.treasure_takers import TreasureTakers
from companion.hub import Hub
from web import bodies
from web.boards import DRAWINGS
from web.bodies import body
from web.kit import kit_pdf

Answer = dict[str, Any]
_PRINTED = (TreasureTakers, TempleRaider)
_kit_from_process = partial(_subprocess.call, "web.kit:kit_pdf", most_seconds=600)


def routes(hub: Hub) -> Blueprint:
    editor, store = Blueprint("editor", __name__), hub.editions

    @editor.before_request
    def allow_a_whole_file() -> None:
        request.max_content_length = 2 * MOST_BYTES

    def named_game() -> type[AnyGame]:
        if (rules := hub.table.games.get(request.args.get("game", ""))) is None:
            raise MalformedError('"game" must name a game that this table plays.')
        return rules

    @editor.get("/editions")
    def editions() -> Answer:
        open_game, listed = hub.table.now.open_game, []
        for edition_id in store.ids():
            checked = store.checked(edition_id)
            is_in_play = bool(open_game and open_game.game.edition == checked.edition)
            listed.append(_summary(edition_id, checked) | {"is_in_play": is_in_play})
        return {"editions": listed}

    @editor.get("/editions/form")
    def form() -> Answer:
        edition_id = request.args.get("id", "")
        # The version first: if a save comes between the two, this form is stale and not trusted.
        version, checked = store.version(edition_id), store.checked(edition_id)
        rules, edition = _readable(checked)
        return {
            "version": version,
            "copy_name": store.name_for_copy(edition_id),
            "encoding": checked.encoding,
            "doubts": [str(problem) for problem in checked.fields],
            "outline": outline(rules.edition_type),
            "edition": {"game": rules.name, **as_form(edition)},
        }

    @editor.post("/editions/check")
    def check() -> Answer:
        return _summary(None, check_edition(body(bodies.EditionBody).edition))

    @editor.post("/editions/draw")
    def draw() -> Answer:
        if (rules := named_game()).name not in DRAWINGS:
            raise IllegalError(f"{rules.title} has no board to draw.")
        try:
            return {"drawing": DRAWINGS[rules.name].draw_part(body(bodies.PartBody).map)}
        except InconsistentError as error:
            raise IllegalError(f"That cannot be drawn: {error}") from None

    @editor.post("/editions")
    def save() -> Answer:
        given = body(bodies.EditionBody)
        content = write_edition(*_readable(check_edition(given.edition)))
        with hub.table.lock:
            kept = (
                store.replace(content, given.id, given.version) if given.id else store.keep(content)
            )
            return {"id": kept, "version": store.version(kept)}

    @editor.post("/editions/import")
    def import_() -> Answer:
        with hub.table.lock:
            return {"id": store.keep(request.get_data())}

    @editor.get("/editions/export")
    def export() -> Response:
        edition_id = request.args.get("id", "")
        return _download(store.content(edition_id), f"{edition_id}.toml", "application/toml")

    @editor.post("/editions/remove")
    def remove() -> Answer:
        store.remove(body(bodies.EditionIdBody).id)
        return editions()

    @editor.post("/editions/table")
    def table() -> Answer:
        kind = row_kind(hints_of(named_game().edition_type).get(request.args.get("part", "")))
        if kind is None:
            raise MalformedError('"part" must name one of the edition\'s tables.')
        try:
            return asdict(read_spreadsheet(request.get_data(), kind))
        except InconsistentError as error:
            raise MalformedError(str(error)) from None

    @editor.post("/editions/trial")
    def trial() -> Answer:
        """One game a request, so that the page can show progress and the table stays quick."""
        given = body(bodies.TrialBody)
        checked = check_edition(given.edition)
        rules, edition = _readable(checked)
        if checked.errors or not rules.has_board(edition):
            raise IllegalError("Bots need an edition with a board and no errors.")
        so_far = given.so_far or SimulationReport([0.0] * given.players)
        one = simulate(
            bot_game(rules, edition, given.players), seeds(so_far.games, 1), None, TRIAL_MOVES
        )
        sentence, warnings = verdict(report := so_far.joined(one))
        return {"so_far": asdict(report), "sentence": " ".join([sentence, *map(str, warnings)])}

    @editor.get("/kit")
    def kit() -> Response:
        rules = named_game()
        edition = store.playable(rules, request.args.get("edition"))
        # The PDF libraries take 25 MB, but a new process knows only our own games.
        make = _kit_from_process if rules in _PRINTED else kit_pdf
        pdf = make(rules, edition, request.args.get("paper", "a4"))
        return _download(pdf, f"{rules.name}-kit.pdf", "application/pdf")

    return editor


def _readable(checked: CheckedEdition) -> tuple[type[AnyGame], Any]:
    if checked.rules is None or checked.edition is None:
        raise MalformedError(str(checked.errors[0]))
    return checked.rules, checked.edition


def _summary(edition_id: str | None, checked: CheckedEdition) -> Answer:
    rules, edition = checked.rules, checked.edition
    return {
        "id": edition_id,
        "game": rules and rules.name,
        "name": edition.name if edition else edition_id,
        "encoding": checked.encoding,
        "is_readable": edition is not None,
        "has_board": bool(rules and edition and rules.has_board(edition)),
        "problems": [
            {"error": p.is_error, "sentence": str(p)}
            | ({"field": checked.fields[p]} if p in checked.fields else {})
            for p in checked.problems
        ],
    }


def _download(content: bytes, name: str, kind: str) -> Response:
    safe = re.sub(r"[^A-Za-z0-9.]+", "-", name)
    return Response(content, 200, {"Content-Disposition": f"attachment; filename={safe}"}, kind)
