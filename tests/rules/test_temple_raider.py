"""Each rule and ruling of Temple Raider, from a position worked out on paper."""

from dataclasses import replace

import pytest

from companion.editions import stand_in
from companion.games.interface import Choice
from companion.games.temple_raider import TempleRaider
from companion.games.temple_raider.edition import Card, Die, Power
from companion.games.temple_raider.relics import card_place, room_place, space_place
from companion.inputs import EndNow, Reseat, Touch
from tests.support.tableau import Tableau

# Lava: step 2 in columns 2, 5, 8; step 3 in 1, 4, 7, 10; step 4 in 3, 6, 9.
TEMPLE = "..........\n.L..L..L..\nL..L..L..L\n..L..L..L.\n"
OURS = replace(stand_in(TempleRaider), temple=TEMPLE)
PLAIN = replace(OURS, cards=tuple(Card(n, f"Card {n}", "Sing.", count=3) for n in range(1, 11)))
HIGH = ("Card 10",) * 3  # no single die activates these


class Temple(Tableau):
    """Ann, at seat 1, is about to roll. Every relic is on the top step."""

    def __init__(self, players=2, edition=PLAIN, cards=HIGH, **options):
        seats = [1, 2, 3, 4][:players]
        super().__init__(
            "temple-raider", players, edition, seats=seats, dealer="companion", **options
        )
        self.do("starts:1")
        for seat in seats:
            self.put(seat, *((column, 1) for column in range(1, 11)))
            self.match({f"card:{seat}:{n}": card for n, card in enumerate(cards)})

    def put(self, seat, *relics, **rooms):
        columns = {f"column:{seat}:{c}": [s for at, s in relics if at == c] for c in range(1, 11)}
        return self.match(columns | {f"{room}:{seat}": count for room, count in rooms.items()})

    def raider(self, seat=1):
        return self.state.raider_at(seat)

    def pair(self, first, second, rest=(3, 3, 3)):
        low, high = sorted((first, second))
        return self.do((first, second, *rest[: len(self.state.raiders) - 1]), f"take:{low}+{high}")

    def tap(self, spot, seat=1):
        return self.do(Touch(space_place(seat, spot)))

    def why_not(self, spot, seat=1):
        return self.refusal(Touch(space_place(seat, spot)))

    def offered(self, *verbs):
        return [action for action in self.ids if action.startswith(verbs)]


def test_our_edition_has_the_parts_of_the_box():
    assert len({card.name for card in OURS.cards}) == sum(card.count for card in OURS.cards) == 16
    assert {e.times for card in OURS.cards for e in card.effects if e.do == "erupt"} == {1, 2, 3}
    assert [die.colour for die in OURS.dice] == ["white"] * 3 + ["yellow", "red"]


@pytest.mark.parametrize(("players", "dice"), [(2, 3), (3, 4), (4, 5)])
def test_the_roller_rolls_one_die_more_than_there_are_players(players, dice):
    assert Temple(players).refusal((1, 2)) == f"This roll takes {dice} dice, not 2."


def test_three_cards_each_then_the_highest_die_starts_and_head_starts_follow_turn_order():
    game = Tableau("temple-raider", 4, dealer="companion").do(2, 6, 6, 1, 3, 5)
    assert [len(raider.cards) for raider in game.state.raiders] == [3] * 4
    ahead = {r.seat: [spot for spot in r.relics if spot[1] > 1] for r in game.state.raiders}
    assert list(ahead.items()) == [(3, []), (4, [(2, 2)]), (1, [(4, 2)]), (2, [(6, 2)])]
    assert game.step.prompt == "Cy, roll 5 dice."


def test_the_table_says_which_cards_it_turned_up_from_each_players_own_deck():
    game = Tableau("temple-raider", 2).choose("1 Tremor").choose("3 Porter")
    assert len(game.labels) == 14 and "1 Tremor" not in game.labels
    assert len(game.choose("2 Sidestep").labels) == 16 and game.step.prompt.startswith("Bob")


def test_four_and_five_offer_all_five_uses_when_the_cards_match():
    def fresh():
        return Temple(cards=("Card 4", "Card 5", "Card 9")).pair(4, 5)

    assert fresh().offered("move", "card") == [
        "move:4:1",
        "card:0",
        "move:5:1",
        "card:1",
        "move:9:1",
        "card:2",
    ]
    for moves, moved, used in [
        (["move:4:1", "move:5:1"], [4, 5], []),
        (["card:1", "done", "card:0", "done"], [], ["Card 5", "Card 4"]),
        (["move:5:1", "card:0", "done"], [5], ["Card 4"]),
        (["move:9:1"], [9], []),
        (["card:2", "done"], [], ["Card 9"]),
    ]:
        temple = fresh().do(*moves)
        ann = temple.raider()
        assert ([c for c, step in ann.relics if step == 2], ann.discards, temple.step.seat) == (
            moved,
            used,
            2,
        )


def test_a_die_moves_only_its_own_number_on_its_own_side():
    temple = Temple().pair(4, 5)
    assert temple.why_not((6, 1)) == "That relic answers to 6, and your dice give 4, 5 or 9."
    assert "your own side" in temple.why_not((4, 1), seat=2)
    assert "needs exactly 10" in temple.refusal(Touch(card_place(1, 0)))
    assert "give 5." in temple.tap((4, 1)).why_not((9, 1))


def test_the_draft_goes_clockwise_after_the_roller_and_the_last_die_needs_no_taking():
    temple = Temple(4).do((3, 3, 4, 5, 6))
    assert "takes two dice" in temple.refusal("take:3")
    assert "only when Ann has finished" in temple.do("take:3+4").refusal("take:5")
    assert (temple.do("pass").step.prompt, temple.ids) == (
        "Bob, take a die.",
        ["take:3", "take:5", "take:6"],
    )
    temple.do("take:6").tap((6, 1), 2).do("take:3", "pass")
    assert temple.step.prompt == "Di, use your 5."
    assert temple.tap((5, 1), 4).step.prompt == "Bob, roll 5 dice."


def test_a_useless_die_is_still_taken_and_costs_no_tap():
    temple = Temple(3).put(2, (9, 1)).pair(4, 5, rest=(3, 6)).do("pass", "take:6")
    assert "Bob took 6. That does nothing." in temple.told and temple.step.seat == 3


def test_doubles_may_move_one_relic_twice():
    assert (4, 3) in Temple().pair(4, 4).tap((4, 1)).tap((4, 2)).raider().relics


def test_one_die_may_go_unused_but_then_there_is_no_resupply():
    temple = Temple().pair(4, 5).tap((5, 1))
    assert not temple.offered("shift", "store")
    assert "moved no relic and used no card" in temple.why_not((4, 2))
    assert temple.do("pass").step.seat == 2


@pytest.mark.parametrize("pair", [(5, 6), (6, 6)])
def test_eleven_and_twelve_are_wild_never_fire_a_card_and_may_be_split(pair):
    temple = Temple(cards=("Card 1", "Card 2", "Card 10")).pair(*pair)
    assert (len(temple.offered("wild")), temple.offered("card")) == (10, [])
    assert "wild never activates" in temple.refusal("card:0")
    assert "move:6:1" in temple.ids
    assert ((10, 2) in temple.tap((10, 1)).raider().relics, temple.step.seat) == (True, 2)
    assert "makes 11 or 12" in Temple().pair(4, 6).refusal("wild:1:1")


def test_a_relic_shifted_from_seven_to_six_answers_to_six():
    temple = Temple().put(1, (7, 2), (6, 1), (1, 1)).pair(3, 3).tap((6, 2))
    temple.match({"turn": "Ann"}).pair(6, 4)
    assert temple.offered("move") == ["move:6:2"]  # and the relic behind it cannot jump
    assert "do not jump" in temple.why_not((6, 1))


def test_in_a_shared_column_either_relic_with_a_free_way_may_move():
    assert Temple().put(1, (6, 1), (6, 3)).pair(6, 4).offered("move") == ["move:6:1", "move:6:3"]


def test_a_shift_needs_an_empty_space_and_column_one_cannot():
    temple = Temple().put(1, (1, 1), (2, 1), (3, 2)).pair(4, 5)
    assert temple.offered("shift") == ["shift:3:2"]
    assert "empty space" in temple.refusal("shift:2:1")


def test_resupply_is_one_choice_and_storage_needs_room():
    temple = Temple().put(1, (2, 1), storage=2).pair(4, 5).do(Touch(room_place(1, "camp")))
    assert (temple.raider().storage, temple.raider().relics, temple.step.seat) == (3, [(2, 1)], 2)
    assert "store" not in temple.match({"turn": "Ann"}).pair(4, 5).ids


@pytest.mark.parametrize("is_allowed", [0, 1])
def test_a_drafter_resupplies_only_by_house_rule(is_allowed):
    temple = (
        Temple(house_rules={"drafters_resupply": is_allowed}).put(2, (3, 1)).pair(4, 5).do("pass")
    )
    assert bool(temple.offered("shift", "store")) == is_allowed
    if not is_allowed:
        assert temple.refusal("store") == "Only the roller may resupply."


def test_two_lava_dice_do_their_work_and_then_erupt_on_anyones_relic():
    temple = Temple().put(2, (5, 2), (6, 2), (1, 1)).pair(1, 2).tap((2, 1)).tap((1, 1))
    assert temple.offered("erupt") == ["erupt:1:2:2", "erupt:2:5:2"]
    assert "on lava" in temple.why_not((6, 2), 2)
    assert (5, 1) in temple.tap((5, 2), 2).raider(2).relics and temple.step.seat == 2


def test_an_eruption_is_optional_follows_a_resupply_and_is_skipped_with_no_target():
    temple = Temple().put(1, (5, 2)).pair(1, 1).do("store")
    assert temple.step.name == "eruption" and temple.do("pass").raider().relics == [(5, 2)]
    assert Temple().pair(1, 1).do("pass").step.prompt == "Bob, use your 3."


def test_one_lava_die_or_a_drafted_one_never_erupts():
    temple = Temple().put(2, (5, 2), (1, 1)).pair(1, 3, rest=(1,)).do("pass").tap((1, 1), 2)
    assert temple.step.name == "roll"


def test_the_house_rule_erupts_first():
    temple = Temple(house_rules={"erupt_first": 1}).put(2, (5, 2)).pair(1, 2)
    assert temple.tap((5, 2), 2).step.prompt == "Ann, use your 1 and 2."
    assert temple.tap((2, 1)).do("pass").step.name == "roll"


def test_a_relic_behind_blocks_an_eruption_but_not_a_descent():
    temple = Temple().put(1, (2, 2), (2, 1), (5, 2)).pair(1, 2)
    assert "move:2:2" in temple.ids
    assert temple.do("pass").offered("erupt") == ["erupt:1:5:2"]
    assert "directly behind" in temple.why_not((2, 2))


@pytest.mark.parametrize(
    ("card", "pair", "count"),
    [("Tremor", (1, 6), 1), ("Ash Cloud", (4, 6), 2), ("Angry Mountain", (4, 4), 3)],
)
def test_cards_cause_single_double_and_triple_eruptions(card, pair, count):
    temple = Temple(edition=OURS, cards=(card, "Golden Idol", "Old Map"))
    temple.put(2, (2, 2), (5, 2), (8, 2), (4, 3)).pair(*pair).do("card:0")
    for _ in range(count):
        temple.do(temple.offered("erupt")[0])
    assert temple.step.name != "eruption"


def test_a_double_eruption_moves_different_relics():
    edition = replace(OURS, temple="..........\n" + "LLLLLLLLLL\n" * 3)
    temple = Temple(edition=edition, cards=("Ash Cloud", "Golden Idol", "Old Map"))
    temple.put(2, (2, 4), (5, 4)).pair(4, 5).do("card:0").tap((2, 4), 2)
    assert temple.why_not((2, 3), 2) == "An eruption moves different relics."


def test_where_dice_differ_in_lava_the_tracker_asks():
    dice = (Die("white", (1,)), Die("white", (1,)), Die("red", (6,)))
    temple = Temple(edition=replace(PLAIN, dice=dice)).put(2, (5, 2))
    assert temple.pair(1, 6).step.prompt == "Ann, do both of your dice show lava?"
    assert temple.do("lava:yes", "pass").step.name == "eruption"
    assert temple.match({"turn": "Ann"}).pair(6, 6).step.name == "use"  # only one die has that


def test_cards_are_replaced_after_the_whole_action_and_the_discards_make_a_new_deck():
    edition = replace(PLAIN, cards=(Card(4, "Four", "Sing.", count=3),))
    temple = Temple(edition=edition, cards=("Four",) * 3).pair(4, 4).do("card:0", "done")
    assert len(temple.raider().cards) == 2
    temple.do("pass")
    assert (len(temple.raider().cards), temple.raider().discards) == (
        3,
        [],
    ) and "shuffled" in temple.told


@pytest.mark.parametrize(
    ("card", "pair", "taps", "after"),
    [
        ("Loose Stone", (1, 6), [], [(2, 2), (4, 1), (9, 2)]),
        ("Hot Feet", (2, 6), [], [(2, 3), (4, 1), (9, 1)]),
        ("Vine Swing", (3, 6), [], [(2, 2), (4, 1), (9, 2)]),
        ("First Step", (4, 6), ["move:9:1"], [(2, 2), (4, 1), (9, 2)]),
        ("Rope Bridge", (5, 6), ["shift:9:1", "shift:8:1"], [(2, 2), (4, 1), (7, 1)]),
        ("Monkey Helper", (6, 6), ["move:4:1", "move:2:2"], [(2, 3), (4, 2), (9, 1)]),
        ("Sidestep", (2, 6), ["shift:4:1"], [(2, 2), (3, 1), (9, 1)]),
        ("Torchlight", (5, 6), ["move:4:1"], [(2, 2), (4, 2), (9, 1)]),
        ("Steam Vent", (6, 6), [], [(2, 3), (4, 1), (9, 1)]),
        ("Rolling Boulder", (4, 5), [], [(2, 2), (4, 1), (9, 3)]),
    ],
)
def test_what_cards_do_to_relics(card, pair, taps, after):
    temple = Temple(edition=OURS, cards=(card, "Golden Idol", "Old Map"))
    assert (
        temple.put(1, (2, 2), (4, 1), (9, 1)).pair(*pair).do("card:0", *taps).raider().relics
        == after
    )


def test_an_escaped_relic_goes_to_any_room_with_space():
    temple = Temple().put(1, (4, 4), (5, 4), (9, 1), altar=2, storage=3).pair(4, 5).tap((4, 4))
    assert temple.ids == ["altar", "camp"]
    assert temple.refusal(Touch(room_place(1, "storage"))) == "That room is full."
    ann = temple.do("altar", "move:5:4").raider()
    assert (ann.altar, ann.storage, ann.camp, ann.relics) == (3, 3, 3, [(9, 1)])


def test_storage_adds_one_once_and_a_six_becomes_seven():
    temple = Temple().put(1, (7, 1), (8, 1), storage=2).pair(6, 3).do("plus-one:6")
    assert (temple.raider().storage, temple.raider().camp) == (1, 7)
    assert "once per action" in temple.refusal("plus-one:7")
    assert (7, 2) in temple.tap((7, 1)).raider().relics


def test_the_house_rule_repeats_the_plus_one_and_a_drafter_has_it_too():
    temple = (
        Temple(house_rules={"repeat_plus_one": 1}).put(2, (5, 1), storage=2).pair(4, 5).do("pass")
    )
    assert temple.do("plus-one:3", "plus-one:4").tap((5, 1), 2).raider(2).relics == [(5, 2)]


def test_the_plus_one_can_make_a_wild_thirteen_is_refused_and_lava_does_not_change():
    assert Temple().put(1, (9, 1), storage=1).pair(4, 6).do("plus-one:4").offered("wild") == [
        "wild:9:1"
    ]
    temple = Temple().put(1, (9, 1), (7, 1), storage=1).pair(6, 6).do("plus-one:6")
    assert "13 is not a wild" in temple.why_not((9, 1))
    temple = Temple().put(1, (3, 1), (5, 2), storage=1).pair(1, 2).do("plus-one:2").tap((3, 1))
    assert temple.step.name == "eruption"


def test_with_full_storage_a_wild_may_also_move_the_smallest_relic():
    temple = Temple().put(1, (3, 1), (3, 3), (9, 1), storage=3).pair(5, 6).tap((9, 1))
    assert temple.ids == ["move:3:3", "pass"]
    assert temple.do("move:3:3").raider().relics == [(3, 1), (3, 4), (9, 2)]


def test_the_bonus_is_checked_after_the_wilds_move_and_may_move_the_same_relic():
    temple = Temple().put(1, (3, 1), (9, 4), storage=2).pair(5, 6).tap((9, 4)).do("storage")
    assert temple.step.name == "bonus"
    temple = Temple().put(1, (3, 1), storage=3).pair(5, 6).tap((3, 1))
    assert temple.tap((3, 2)).raider().relics == [(3, 3)]


def test_spending_storage_for_plus_one_first_loses_the_wilds_bonus():
    temple = Temple().put(1, (3, 1), (9, 1), storage=3).pair(4, 6).do("plus-one:4").tap((9, 1))
    assert temple.step.seat == 2


def test_altar_relics_unlock_powers_in_order_each_once_per_action():
    def alterations(altar):
        temple = Temple().put(1, (9, 1), altar=altar).pair(4, 5)
        return temple, {action.partition(":")[0] for action in temple.offered("lower", "flip")}

    assert [alterations(n)[1] for n in range(3)] == [
        set(),
        {"lower-die"},
        {"lower-die", "flip-die"},
    ]
    temple = alterations(2)[0].do("flip-die:5")
    assert (temple.state.hand, temple.offered("flip")) == ([4, 2], [])
    assert Temple().put(1, (9, 1), altar=3).pair(6, 6).tap((9, 1)).raider().relics == [(9, 3)]


def test_a_fast_relic_still_does_not_jump_or_land_on_another():
    edition = replace(PLAIN, altar=(Power("Stride", "Sums go twice as far.", "fast-sums"),))
    temple = Temple(edition=edition).put(1, (9, 1), (9, 3), altar=1).pair(4, 5).tap((9, 1))
    assert temple.raider().relics == [(9, 2), (9, 3)]


def test_a_win_is_instant_even_before_an_eruption():
    temple = Temple().put(1, (2, 4)).put(2, (5, 2)).pair(1, 2).tap((2, 4))
    assert (temple.step.prompt, temple.step.winners) == ("Ann wins with all ten relics!", (1,))


def test_light_tracking_calls_out_head_starts_wilds_and_eruptions_at_no_tap():
    game = Tableau("temple-raider", 3, tracking="light").do("starts:2")
    assert "Cy's relic 2 and Ann's relic 4" in game.told
    assert (
        game.do((5, 6, 1, 2), "take:5+6").told == "Bob took 5 and 6. Together they make 11: a wild!"
    )
    assert game.do("take:2").told == "Cy took 2. Ann gets the last die, a 1."
    assert "an eruption" in game.do((5, 6, 1, 2), "take:1+2").told
    assert game.do("next").step.prompt == "Ann, roll 4 dice."


def test_light_tracking_counts_escapes_at_any_step_up_to_the_win():
    game = Tableau("temple-raider", 2, tracking="light").do(
        "starts:1", *["escaped:3"] * 9, (1, 2, 3)
    )
    assert game.do("escaped:3").step.prompt == "Bob wins with all ten relics!"


def test_cards_that_store_shift_then_advance_and_advance_three_times():
    def fresh():
        return Temple(edition=OURS, cards=("Porter", "Golden Idol", "Old Map")).put(
            1, (9, 1), storage=2
        )

    assert fresh().pair(3, 6).do("card:0").raider().storage == 3
    assert fresh().pair(4, 6).do("card:1").raider().relics == [(9, 4)]
    assert fresh().pair(3, 4).do("card:2").raider().relics == [(8, 2)]
    temple = fresh().put(1, (4, 1), (9, 1)).pair(3, 4).do("card:2").tap((9, 1))
    assert temple.raider().relics == [(4, 1), (8, 1)]


def test_a_used_card_forfeits_resupply_and_is_replaced_only_after_the_eruption():
    temple = Temple(cards=("Card 1", "Card 9", "Card 10")).put(1, (2, 2), (4, 1)).pair(1, 2)
    assert not temple.do("card:0", "done").offered("shift", "store")
    assert (temple.do("pass").step.name, len(temple.raider().cards)) == ("eruption", 2)
    assert len(temple.do("pass").raider().cards) == 3


def test_no_relic_shifts_into_a_shorter_column_and_a_wild_does_not_jump():
    edition = replace(PLAIN, temple="..........\n..........\n-.........")
    temple = Temple(edition=edition).put(1, (2, 2), (2, 3)).pair(5, 6)
    assert temple.offered("shift", "wild") == ["wild:2:3", "shift:2:2"]


def test_a_die_changed_to_a_lava_face_causes_no_eruption_and_the_bonus_may_be_declined():
    temple = Temple().put(1, (5, 2), (2, 1), altar=1).pair(1, 3).do("lower-die:3", "move:2:1")
    assert temple.step.seat == 2
    temple = Temple().put(1, (3, 1), (9, 4), altar=3, storage=3).pair(5, 6).tap((9, 4)).do("pass")
    assert (temple.raider().relics, temple.raider().camp) == ([(3, 1)], 3)


def test_the_companions_own_dice_are_told_apart_without_asking():
    dice = (Die("white", (1, 2, 3)), Die("white", (1, 2, 3)), Die("red", ()))
    for seed in range(20):
        temple = Temple(edition=replace(PLAIN, dice=dice), seed=seed).do("for-me")
        low, high = sorted(temple.state.drawn[:2])
        assert ("Both dice show lava" in temple.do(f"take:{low}+{high}", "pass").told) == (
            high <= 3
        )


def test_a_power_that_is_only_text_keeps_the_turn_from_passing_by_itself():
    edition = replace(PLAIN, altar=(Power("Nudge", "Add 2 to a die."),))
    temple = Temple(edition=edition).put(2, (5, 1), altar=1).pair(4, 5).do("pass")
    assert (temple.step.seat, temple.ids) == (2, ["pass"]) and "only text" in temple.step.hint


def test_a_card_that_the_edition_lacks_is_named_with_its_number():
    game = Tableau("temple-raider", 2)
    assert "Start with the card's number" in game.refusal(Choice("unlisted", name="Rockfall"))
    game.do(Choice("unlisted", name="6 Rockfall"))
    while game.step.name == "draw":
        game.do(game.ids[0])
    game.do("starts:1", (6, 5, 4), "take:5+6").choose("Activate Rockfall with the 6")
    assert game.step.prompt == "Ann, carry out 6 Rockfall at the table."


@pytest.mark.parametrize(
    ("leaver", "prompts"), [(4, "Bob, use|Cy, take"), (2, "Cy, take|Di, take")]
)
def test_the_draft_goes_on_without_a_player_who_leaves(leaver, prompts):
    temple, (first, second) = (
        Temple(4).pair(4, 5, (3, 6, 6)).do("pass", "take:3"),
        prompts.split("|"),
    )
    assert temple.do(Reseat(leaver, "nobody")).step.prompt.startswith(first)
    temple.do("pass") if leaver == 4 else temple.do("take:6", "pass")
    assert temple.step.prompt.startswith(second[:3])
    assert Temple(3).pair(4, 5).do(Reseat(3, "nobody")).step.prompt == "Ann, use your 4 and 5."


def test_a_correction_while_a_bots_move_is_shown_comes_after_that_move():
    temple = Temple().put(2, (3, 4), (9, 1)).put(1, (1, 1), (9, 1)).do(Reseat(2, "bot"))
    assert temple.pair(4, 5).do("pass", EndNow()).step.winners == (2,)


def test_a_relic_put_back_on_the_temple_needs_no_room():
    temple = Temple().put(1, (4, 4), (5, 1)).pair(4, 5).tap((4, 4))
    assert temple.match({"column:1:4": [4]}).step.prompt == "Ann, use your 5."
