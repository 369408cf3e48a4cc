"""The parts of Temple Raider."""

from collections.abc import Iterator

from companion.games.interface import SEATS
from companion.games.temple_raider.edition import Card, Edition
from companion.games.temple_raider.state import RELICS, Raider
from companion.games.words import listed
from web.boards.svg import SEAT_COLOURS, at, paragraph, tag, text
from web.boards.temple_raider import (
    CARD_WIDTH,
    CARDS,
    ROOMS,
    WIDTH,
    card_face,
    relic,
    rooms,
    steps,
    steps_height,
)
from web.kit.pdf import Batch

TAB, LINE, PIECE = 20, 22, 35.5  # a piece is 16 mm across


def parts(edition: Edition) -> Iterator[Batch]:
    yield Batch(
        "The temple",
        "One side each, its top step furthest away. Flames mark lava. You also need five dice.",
        (WIDTH, TAB + steps_height(edition)),
        [_tab(seat) + at((0, TAB), steps(edition, seat)) for seat in SEATS],
        gap=12,
    )
    height = TAB + ROOMS + LINE * (len(edition.altar) + 1) + 8
    boards = [_board(edition, seat) for seat in SEATS]
    yield Batch(
        "Player boards",
        "Each goes below its side, with three cards beside it.",
        (WIDTH, height),
        boards,
        gap=12,
    )
    relics = [
        at((PIECE / 2, PIECE / 2), relic(seat), text(seat, 13, 12, 9, font_weight="bold"))
        for seat in SEATS
    ]
    yield Batch(
        "Relics",
        "Ten each. Coins or beads will do as well.",
        (PIECE, PIECE),
        [r for r in relics for _ in range(RELICS)],
    )
    cards = [
        _card(card, seat) for seat in SEATS for card in edition.cards for _ in range(card.count)
    ]
    yield Batch("Cards", "Each seat has a deck of its own.", (CARD_WIDTH, CARDS + 14), cards)


def _tab(seat: int) -> str:
    return text(
        f"Seat {seat}",
        6,
        TAB / 2,
        12,
        fill=SEAT_COLOURS[seat],
        font_weight="bold",
        text_anchor="start",
    )


def _board(edition: Edition, seat: int) -> str:
    faces = {die.lava for die in edition.dice}
    lava = "; ".join(
        f"die {n}: {listed(die.lava or ['none'])}" for n, die in enumerate(edition.dice, 1)
    )
    if len(faces) == 1:
        lava = f"{listed(edition.dice[0].lava or ['none'])}, on every die"
    lines = [f"Altar {n}, {power.name}: {power.text}" for n, power in enumerate(edition.altar, 1)]
    notes = (
        paragraph(line, (6, TAB + ROOMS + 6 + LINE * n, WIDTH - 12, LINE), 10)
        for n, line in enumerate([*lines, f"Lava faces: {lava}."])
    )
    return _tab(seat) + at((0, TAB), rooms(edition, Raider(seat))) + "".join(notes)


def _card(card: Card, seat: int) -> str:
    foot = tag("rect", y=CARDS, width=CARD_WIDTH, height=14, fill=SEAT_COLOURS[seat])
    return (
        card_face(card)
        + foot
        + text(f"Seat {seat}", CARD_WIDTH / 2, CARDS + 7, 9, fill="#ffffff", font_weight="bold")
    )
