"""`companion simulate`."""

import json

import click
from rich.console import Console
from rich.progress import track

from companion.editions import stand_in
from companion.games.interface import AnyGame
from companion.simulation import bot_game, seeds, simulate


def simulate_games(
    rules: type[AnyGame], players: int, games: int, seed: int, as_json: bool
) -> None:
    game, errors = bot_game(rules, stand_in(rules), players), Console(stderr=True)
    shown = track(
        seeds(seed, games),
        "Playing",
        console=errors,
        transient=True,
        disable=not errors.is_terminal,
    )
    report = simulate(game, shown)
    if as_json:
        click.echo(json.dumps(report.summary()))
        return
    finished = len(report.rounds)
    click.echo(f"{finished} of {games} games ended, in {report.seconds:.1f} s.")
    if finished:
        shares = ", ".join(f"{wins / finished:.1%}" for wins in report.wins_by_turn_order)
        click.echo(f"Median rounds: {report.median_rounds:g}. Wins by turn order: {shares}.")
