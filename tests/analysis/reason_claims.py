"""What each code of reason claims, stated afresh and checked on a state with all its cards open."""

import re

from trickengine import Card, CardSet, Suit
from trickengine.engine import Play, Sentence

CLAIMS = {}


def claim(*codes):
    def register(check):
        CLAIMS.update(dict.fromkeys(codes, check))
        return check

    return register


def values_in(sentence):
    for value in sentence.values:
        if isinstance(value, Sentence):
            yield from values_in(value)
        else:
            yield from value if isinstance(value, CardSet) else [value]


def true_sides(state):
    return state.current_phase.table.sides or ()


class Case:
    """A reason that was given for an action, and the truth."""

    def __init__(self, state, seat, action, reason):
        self.state, self.seat, self.action, self.text = state, seat, action, str(reason)
        values = [*values_in(reason.sentence)]
        self.cards = [each for each in values if isinstance(each, Card)]
        self.suits = [each for each in values if isinstance(each, Suit)]
        self.numbers = [each for each in values if type(each) is int]
        self.rules, self.facts, self.trick = state.rules, state.facts, state.trick
        self.ranking = state.rules.ranking_for(state.trump, state.facts)
        self.card = getattr(action, "card", None)
        self.owner = state.current_phase.owner() if isinstance(action, Play) else seat
        self.hand = state.hand(self.owner)
        self.side = next((s for s in true_sides(state) if self.owner in s), (self.owner,))
        self.trumps = [card for card in self.hand if card in self.ranking.trumps]

    def mates(self, cards=None, card=None, ranking=None):
        """The cards of the same suit as the action's, from the highest."""
        card, ranking = card or self.card, ranking or self.ranking
        kind = lambda each: (each in ranking.trumps, ranking.suit_of(each))  # noqa: E731
        return [
            c for c in ranking.sort(self.hand if cards is None else cards) if kind(c) == kind(card)
        ]

    def says_its_suit(self):
        is_trump = self.card in self.ranking.trumps
        return f"in {'trumps' if is_trump else self.ranking.suit_of(self.card).plural}" in self.text

    def tricks(self, action=None):
        """The trick as it ends, in every way that the real hands allow."""
        states = [self.state.apply(action or self.action)]
        while states:
            state = states.pop()
            if len(state.tricks) > len(self.state.tricks):
                yield state.tricks[len(self.state.tricks)]
            elif state.turn is not None:
                states += map(state.apply, state.legal_actions())

    def winners(self, action=None):
        return {trick.winner for trick in self.tricks(action)}

    def ahead(self, action=None):
        """The seat that wins so far, after the action."""
        after = self.state.apply(action or self.action)
        return (
            after.tricks[-1] if len(after.tricks) > len(self.state.tricks) else after.trick
        ).winner

    def best(self):
        return self.trick.cards[self.trick.seats.index(self.trick.winner)]

    def plays(self):
        return [each for each in self.state.legal_actions() if isinstance(each, Play)]

    def height(self, card):
        """Where a card stands if it is led."""
        return self.ranking.strength(
            card, self.ranking.suit_of(card) or self.rules.pack.origin.suits[0]
        )

    def others(self):
        seats = range(self.rules.players)
        return [s for s in seats if s != self.owner and s not in self.state.sitting_out]

    def number_before(self, words):
        found = re.search(rf"(\d+|no|none) {words}", self.text)
        return int(found[1]) if found and found[1].isdecimal() else 0

    def tops(self, cards, ranking):
        """Those of the cards that head a suit."""
        suited = [c for c in cards if ranking.suit_of(c) or c in ranking.trumps]
        return {c for c in suited if self.mates(self.rules.pack, c, ranking)[0] == c}


# For any game.


@claim("allowed")
def _(c):
    assert c.action in c.state.view(c.seat).legal_actions()


@claim("hand_unseen")
def _(c):
    assert c.hand and c.state.current_phase.table.is_hidden(c.seat)


@claim("only_choice")
def _(c):
    assert c.state.view(c.seat).legal_actions() == (c.action,)


@claim("cards_held", "cards_not_held")
def _(c):
    assert all(
        (card in c.hand) != ("not" in c.text) and str(card) in str(c.action) for card in c.cards
    )


@claim("trumps_held", "trumps_if")
def _(c):
    ranking = c.rules.ranking(c.suits[0]) if c.suits else c.ranking
    trumps = [card for card in ranking.sort(c.hand) if card in ranking.trumps]
    assert (c.numbers[0], c.cards) == (len(trumps), trumps[:1])
    assert c.number_before("other suit") == len(c.tops(c.hand - trumps, ranking))
    assert not c.suits or c.suits == [c.rules.bid_terms(c.action).suit]


@claim("hand_shape")
def _(c):
    suited = [x for x in c.hand if c.ranking.suit_of(x) or x in c.ranking.trumps]
    longest = max((len(c.mates(card=card)) for card in suited), default=0)
    assert c.numbers == [len(c.tops(c.hand, c.ranking)), longest]


@claim(
    "no_suit", "makes_void", "last_of_suit", "lowest_of_suit", "highest_of_suit", "middle_of_suit"
)
def place_in_the_hand(c):
    mates = c.mates()
    assert c.card in c.cards and c.card in c.hand
    if "no suit" in c.text:
        assert c.ranking.suit_of(c.card) is None and c.card not in c.ranking.trumps
        return
    assert c.says_its_suit()
    if "last card" in c.text or "only card" in c.text:
        assert mates == [c.card]
        assert "leaves a trump" not in c.text or CardSet(c.trumps) - c.card
    elif "lowest" in c.text:
        assert (mates[-1], mates[0]) == (c.card, c.cards[-1]) and len(mates) > 1
    elif "highest" in c.text:
        assert mates[0] == c.card
    else:
        assert c.card in mates[1:-1] and c.numbers == [len(mates)]


@claim("sure_trick", "wins_trick", "sure_to_win")
def wins(c):
    assert c.cards == [c.card] and c.winners() == {c.owner}


@claim("reaches_goal")
def _(c):
    wins(c)
    goals = [g for g in c.rules.goals_for(c.state.view(None).table()) if c.owner in g.seats]
    helps = getattr(c.rules, "nil_tricks", "") == "partner"
    [goal] = goals or [g for g in c.rules.tallies_for(c.state.view(None)) if c.owner in g.seats]
    won = sum(c.state.tricks_won[seat] for seat in (c.side if helps else goal.seats))
    assert c.numbers == [won + 1] == [goal.at_least]


@claim("lowest_to_win")
def _(c):
    wins(c)
    lower = [play for play in c.plays() if c.height(play.card) < c.height(c.card)]
    assert not any(c.owner in c.winners(play) for play in lower)


@claim("beats_best", "lowest_to_beat", "trumps_in", "covers_partner")
def _(c):
    assert c.cards == [c.card, c.best()] and c.ahead() == c.owner
    if "lowest" in c.text:
        lower = [play for play in c.plays() if c.height(play.card) < c.height(c.card)]
        assert c.owner not in map(c.ahead, lower)
    if "is a trump" in c.text:
        assert c.card in c.ranking.trumps and c.best() not in c.ranking.trumps
    if "partner" in c.text:
        assert c.trick.winner in c.side and c.facts.bids[c.trick.winner] == 0


@claim("cannot_beat")
def _(c):
    assert c.cards[0] == c.best() and c.owner not in map(c.ahead, c.plays())
    place_in_the_hand(c)


@claim("must_win")
def _(c):
    assert all(c.winners(play) == {c.owner} for play in c.plays())
    place_in_the_hand(c)


@claim("partner_is_winning", "side_is_winning")
def _(c):
    after = c.state.apply(c.action).trick
    assert after.winner in c.side and after.winner != c.owner
    assert c.cards == [after.cards[after.seats.index(after.winner)]]
    assert "Napoleon" not in c.text or after.winner == c.facts.napoleon


@claim("partner_has_trick", "adds_to_partner", "side_has_trick", "feeds_side")
def _(c):
    assert c.winners() <= {*c.side} - {c.owner}
    assert "Napoleon" not in c.text or c.winners() == {c.facts.napoleon}
    assert not c.cards or (c.cards == [c.card] and worth(c) > 0)


def worth(c):
    phase = c.state.current_phase
    return phase.kernel.rules.card_worth(phase.current_table(), c.card)


@claim("ducks", "unloads", "highest_to_lose")
def _(c):
    assert c.cards in ([c.card], [c.card, c.best()]) and c.owner not in c.winners()
    assert "count" not in c.text or worth(c) > 0
    if "highest" in c.text:
        higher = [play for play in c.plays() if c.height(play.card) > c.height(c.card)]
        assert all(c.ahead(play) == c.owner for play in higher)


@claim("top_of_suit")
def _(c):
    assert c.says_its_suit() and not c.trick.cards
    referee, number = c.state.current_phase.kernel.rules, len(c.state.tricks) + 1
    suit = c.ranking.suit_of(c.card) or c.card.suit
    rivals = [r for seat in c.others() if seat not in c.side for r in c.mates(c.state.hand(seat))]
    assert all(referee.winner(number, (c.card, rival), suit) == 0 for rival in rivals)


@claim("draws_trumps")
def _(c):
    assert c.card in c.trumps and not c.trick.cards
    trick, trumps = next(c.tricks()), c.ranking.trumps
    for seat, card in zip(trick.seats, trick.cards, strict=True):
        assert card in trumps or c.state.hand(seat).isdisjoint(trumps)


@claim("partner_is_void")
def _(c):
    assert c.suits == [c.ranking.suit_of(c.card)]
    assert any(not c.mates(c.state.hand(seat)) for seat in c.others() if seat in c.side)


# Euchre.


def euchre_trumps(hand, trump):
    left = {"C": "JS", "S": "JC", "D": "JH", "H": "JD"}[str(trump)]
    return [t for t in map(str, hand) if t in (left, "JK") or t[1] == str(trump)], left


@claim("makes_trump", "goes_alone", "passes_up_card")
def _(c):
    up, hand, is_call = c.facts.up_card, c.hand, c.action.verb == "call"
    trump = c.action.suit if is_call else up.suit or Suit.SPADES
    if not is_call and c.seat == c.state.dealer:
        assert c.text.startswith(f"With {up},")
        hand |= up
    else:
        assert c.suits == [trump] and c.cards == [up] * (not is_call)
        is_partner = c.rules.players == 4 and (c.seat - c.state.dealer) % 4 == 2
        assert ("your partner" in c.text) == (is_partner and not is_call)
    trumps, left = euchre_trumps(hand, trump)
    bowers = {
        (True, True): "both bowers",
        (True, False): "the right bower",
        (False, True): "the left bower",
    }.get((f"J{trump}" in trumps, left in trumps))
    assert c.number_before("trump") == len(trumps) and ("joker" in c.text) == ("JK" in trumps)
    assert re.findall(r"both bowers|the \w+ bower", c.text) == [bowers] * bool(bowers)
    assert c.number_before("side ace") == len(hand.of_rank("A") - f"A{trump}")
    assert ("alone" in c.text) == getattr(c.action, "alone", False)
    assert "alone" not in c.text or c.numbers[-1] == c.rules.lone_march_points


@claim("passes_suits")
def _(c):
    suits = {getattr(each, "suit", None) for each in c.state.legal_actions()} - {None}
    assert c.number_before("trump") == max(len(euchre_trumps(c.hand, s)[0]) for s in suits)


@claim("aces_held")
def _(c):
    assert c.action.suit is None and c.numbers == [len(c.hand.of_rank("A"))]


@claim("stops_loner")
def _(c):
    theirs = c.state.scores[(c.seat + 1) % 4]
    assert str(c.action) == "order" and c.numbers == [2, c.rules.lone_march_points]
    assert theirs + 2 < c.rules.target <= theirs + c.rules.lone_march_points
    assert c.state.scores[c.seat] < c.rules.target


@claim("swaps_low_cards")
def _(c):
    assert c.cards == [*c.action.cards] and all(card.rank <= 10 for card in c.cards)


@claim("poor_hand")
def _(c):
    assert not c.hand.of_rank("J", "Q", "K")


# Napoleon.


def special_cards(c, trump):
    other = {"C": "JS", "S": "JC", "D": "JH", "H": "JD"}[str(trump)]
    joker = {"JK": "the joker"} if c.rules.joker == "strong" else {}
    return {"AS": "the mighty", **joker, f"J{trump}": "the jack of trumps", other: "the other jack"}


def scores(card):
    return str(card)[0] in "TJQKA" and str(card) != "JK"


@claim("bids_on", "passes_on")
def _(c):
    [trump], [length, number] = c.suits, c.numbers
    assert length == len(c.hand.of_suit(trump))
    assert all(
        (card in c.hand) == (name in c.text) for card, name in special_cards(c, trump).items()
    )
    bids = [each for each in c.state.legal_actions() if getattr(each, "suit", None) is trump]
    assert str(bids[0] if c.action.verb == "pass" else c.action) == f"bid {number}{trump}"


@claim("calls_own_card", "calls_best_card", "calls_card")
def _(c):
    ours = true_sides(c.state.apply(c.action))[0]
    holders = [seat for seat in c.others() if c.card in c.state.hand(seat)]
    assert c.cards == [c.card] and [*ours[1:]] == holders
    assert ("alone" in c.text) == (c.card in c.hand)
    order = [*special_cards(c, c.state.trump), *(f"{r}{c.state.trump}" for r in "AKQT98765432")]
    assert "highest" not in c.text or str(c.card) == next(x for x in order if x not in c.hand)


@claim("discards_score", "banks_score")
def _(c):
    assert scores(c.card)
    assert c.rules.discards_to == ("opponents" if "opponents" in c.text else "napoleon")


@claim("discards_spare")
def _(c):
    assert not scores(c.card) and c.suits == [c.card.suit] != [c.state.trump]
    assert c.number_before("of the") == len(c.hand.of_suit(c.card.suit)) - 1


@claim("wins_scoring_cards")
def _(c):
    wins(c)
    assert c.numbers == [sum(map(scores, (*c.trick.cards, c.card)))]


@claim("rule_of_twos")
def _(c):
    assert c.card.rank == 2
    for trick in c.tricks():
        all_follow = all(card.suit is c.card.suit for card in trick.cards)
        assert trick.winner == c.owner or not all_follow or {*trick.cards} & {*c.cards}


@claim("few_beat")
def _(c):
    assert c.cards[-1] == c.card
    assert all(t.winner == c.owner or {*t.cards} & {*c.cards[:-1]} for t in c.tricks())


@claim("plain_lead")
def _(c):
    assert not (scores(c.card) or c.state.tricks) and c.rules.first_trick == "plain"


@claim("leads_trumps")
def _(c):
    assert c.state.apply(c.action).trick.suit is c.state.trump and not c.trick.cards


@claim("gives_nothing")
def _(c):
    assert not scores(c.card) and c.ahead() != c.owner
    assert c.cards == [c.card, c.trick.cards[c.trick.seats.index(c.ahead())]]


# The other games.


@claim("high_card_points")
def _(c):
    points = sum({"A": 4, "K": 3, "Q": 2, "J": 1}.get(str(card)[0], 0) for card in c.hand)
    assert c.numbers == [points, len(c.hand.of_suit(c.suits[0]))]


@claim("jacks_and_aces", "game_trumps")
def _(c):
    assert c.numbers[-2:] == [sum(str(card)[0] == rank for card in c.hand) for rank in "JA"]
    if "trumps" in c.text:
        suit = str(c.action).split()[1]
        assert c.numbers[0] == sum(str(x)[0] == "J" or str(x)[1] == suit for x in c.hand)


@claim("low_cards")
def _(c):
    assert c.action.game == "null" and c.numbers == [sum(str(x)[0] in "789" for x in c.hand)]


@claim("banks_points")
def _(c):
    assert c.numbers == [{"A": 11, "T": 10, "K": 4, "Q": 3, "J": 2}[str(c.card)[0]]]


@claim("takes_skat")
def _(c):
    after = c.state.apply(c.action)
    assert len(after.legal_actions()) == len(after.hand(c.seat)) == len(c.hand) + 2


@claim("passes_queen")
def _(c):
    assert str(c.action) == "give QS" and c.numbers == [13]


@claim("marriage")
def _(c):
    after = c.state.apply(c.action)
    assert c.numbers == [after.facts.marriages[c.seat] - c.facts.marriages[c.seat]]
