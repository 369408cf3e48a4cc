"""The view of the table that pages and scripts get. It never holds the seed."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from companion.games.interface import AnyGame, Chance
from companion.table import Sitting, Snapshot


def table_view(now: Snapshot) -> dict[str, Any]:
    step, sitting = now.step, now.sitting
    previous = now.previous_step if now.thrown else None
    view = {
        "revision": now.revision,
        "step": step.name,
        "seat": step.seat,
        "prompt": step.prompt,
        "hint": step.hint,
        "actions": [
            {
                "id": a.id,
                "label": a.label,
                "group": a.group,
                "main": a.is_main,
                "targets": a.targets,
            }
            for a in step.actions
        ],
        "entry": step.entry and asdict(step.entry),
        "awaited_dice": _dice(step.dice),
        "correctable_dice": _dice(previous.dice if previous else None),
        "wheel": step.wheel,
        "over": step.is_over,
        "winners": step.winners,
    }
    no_game: dict[str, Any] = {
        "game": None,
        "players": [],
        "dice": [],
        "history": [],
        "can_undo": False,
    }
    return view | (_game_view(sitting) if sitting else no_game)


def catalogue(games: Mapping[str, type[AnyGame]]) -> list[dict[str, Any]]:
    return [
        {
            "name": game.name,
            "title": game.title,
            "players": list(game.player_counts),
            "tracking": game.trackings,
            "house_rules": [asdict(rule) for rule in game.house_rules],
        }
        for game in games.values()
    ]


def _dice(chance: Chance | None) -> dict[str, Any] | None:
    return {"count": chance.count, "faces": sorted(set(chance.options))} if chance else None


def _game_view(sitting: Sitting) -> dict[str, Any]:
    game, setup = sitting.game, sitting.game.setup
    seen = game.view(sitting.state, None)
    rows = (sitting.head, *sitting.line) if sitting.head.restores else sitting.line
    return {
        "game": game.name,
        "title": game.title,
        "tracking": setup.tracking,
        "house_rules": dict(setup.house_rules),
        "stage": seen.stage,
        "players": [{"name": setup.name_at(one.seat), **asdict(one)} for one in seen.standings],
        "dice": sitting.head.position.dice,
        "history": [
            {"revision": row.revision, "sentence": row.sentence, "source": row.source}
            for row in rows
            if row.sentence
        ],
        "can_undo": sitting.line[0].parent is not None,
    }
