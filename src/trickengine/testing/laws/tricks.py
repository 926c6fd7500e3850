"""The laws of what a game declares about its trick play."""

from __future__ import annotations

from trickengine.cards.card import NO_GROUP
from trickengine.engine import HandOver, Phase
from trickengine.engine.hand.claims import hand_out
from trickengine.primitives.duties import FollowSuit
from trickengine.primitives.trick_play import TrickPlay
from trickengine.testing.generators.random_play import Player
from trickengine.testing.generators.twins import unseen_cards
from trickengine.testing.laws.trials import Breach, Trial

_PLAYOUTS = 6


def players_see_their_cards(trial: Trial) -> None:
    """A seat has seen the hand from which it is to play."""
    state, phase = trial.state, trial.state.current_phase
    if isinstance(phase, TrickPlay):
        unseen = state.hand(phase.owner()) & unseen_cards(state, phase.turn, trial.revealed)
        if unseen:
            cure = "look at" if phase.owner() == phase.turn else "show"
            raise Breach(
                f"Seat {phase.turn} is to play from seat {phase.owner()}'s hand, "
                f"but has not seen {unseen}: {cure} that hand first."
            )


def hands_sort_as_they_play(trial: Trial) -> None:
    """``suit_of`` and ``sorted_hand`` go by the ranking under which the tricks are played."""
    state, phase = trial.state, trial.state.current_phase
    if not isinstance(phase, TrickPlay):
        return
    pack, played = state.rules.pack, phase.kernel.rules.ranking
    shown = state.rules.ranking_for(state.trump, state.facts)
    for one, other in zip(shown.sort(pack), played.sort(pack), strict=True):
        if one != other or shown.suit_of(one) != played.suit_of(one):
            raise Breach(f"{one} ranks otherwise in the tricks than ranking_for says.")


def face_down_cards_are_held(trial: Trial) -> None:
    """A seat holds, or has set aside, each card that it is offered to play face down."""
    phase = trial.state.current_phase
    if isinstance(phase, TrickPlay) and (offer := phase.face_down()) is not None:
        table, seat = phase.current_table(), phase.owner()
        if strays := offer.cards - table.hand(seat) - table.aside(seat):
            raise Breach(f"Seat {seat} may play {strays} face down, but does not have them.")
        if offer.among is not None and not all(card in offer.among for card in offer.cards):
            raise Breach(f"Seat {seat} may play {offer.cards} face down, beyond {offer.among}.")
        if offer.must and not offer.cards:
            raise Breach(f"Seat {seat} must play face down, but is offered no card.")


def the_suit_led_is_followed(trial: Trial) -> None:
    """Where a game says what a lead of no suit calls for, the trick and the duty agree on it."""
    state, phase = trial.state, trial.state.current_phase
    if not isinstance(phase, TrickPlay) or not phase.kernel.hooks.suits_to_name:
        return
    table, tricks = phase.current_table(), phase.kernel.rules
    for card in table.hand(phase.owner()) if not phase.cards else ():
        if phase.kernel.group_led(card) == NO_GROUP:
            for suit in tricks.suits_to_name(table, phase.owner(), card):
                if not any(each.suit is suit for each in state.rules.pack):
                    raise Breach(f"{card} may call for {suit!r}, which is no suit of the pack.")
    called_for = phase.kernel.ranks.members[phase.led]
    for duty in phase.duties():
        if isinstance(duty, FollowSuit) and duty.banned_mask & called_for:
            raise Breach(f"A duty says '{duty.sentence}', which is not the suit of the trick.")


def winnings_are_counted(trial: Trial) -> None:
    """Cards that join a seat's winnings count toward its tally, if they would in a trick."""
    phase = trial.state.current_phase
    if not isinstance(phase, TrickPlay) or not phase.table.moves_to_winnings:
        return
    table, hooks = phase.current_table(), phase.kernel.hooks
    if hooks.card_worth or hooks.tally:
        return
    worth, seats = phase.kernel.rules.worth, len(phase.seats)
    if len({worth(table, 1, (card,) * seats) for card in table.rules.pack}) > 1:
        raise Breach(
            f"{table.moves_to_winnings[0].cards} went to a seat's winnings, where no tally counts "
            "it. Say what a card counts in card_worth, rather than in worth."
        )


def goals_keep_their_promise(trial: Trial) -> None:
    """Goals name real seats. If two sides each play for tricks, nothing else moves the score."""
    state, phase = trial.state, trial.state.current_phase
    if not isinstance(phase, TrickPlay) or not phase.kernel.goals():
        return
    for goal in phase.kernel.goals():
        if not set(goal.seats) <= set(range(state.rules.players)):
            raise Breach(f"{goal} names a seat that is not at the table.")
    if not phase.counts_only_tricks():
        return
    sides = phase.table.sides or ()
    ours, theirs = ([seat for seat in side if seat in phase.seats] for side in sides)
    left = len(state.hand(phase.owner()))
    ends: list[Phase] = []
    for _ in range(_PLAYOUTS):
        *_, last = Player(trial.rng.random(), is_quiet=True).rest_of_hand(state)
        ends.append(last.current_phase)
    # These are the ends by which claims are scored, and on which the search bot relies.
    for tricks in range(left + 1) if ours and theirs else ():
        ends.append(hand_out(phase, ours[:1] * tricks + theirs[:1]))
    scored: dict[tuple[int, ...], object] = {}
    for end in ends:
        assert isinstance(end, HandOver)
        won = tuple(sum(end.table.tricks_won[seat] for seat in side) for side in sides)
        if scored.setdefault(won, end.points) != end.points:
            raise Breach(
                f"The goals promise that only the sides' tricks count, but from here {won[0]} "
                f"tricks to {won[1]} may score {scored[won]} or {end.points}."
            )
