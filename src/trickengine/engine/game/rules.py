"""The base class of a game."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Generic, cast

import attrs
from typing_extensions import Self, TypeVar

from trickengine.cards import Card, CardSet, Suit
from trickengine.cards.cardset import mask_of
from trickengine.engine.errors import OptionError, quote, unwritten
from trickengine.engine.game.briefs import whole_brief
from trickengine.engine.game.declared_words import words_of_facts
from trickengine.engine.game.options import Option, option_names, options_of
from trickengine.engine.game.protocols import Advice, Bot, CardOrder, Reason
from trickengine.engine.game.wording import usual_call, usual_label, usual_outcome, usual_prompt
from trickengine.engine.hand.phase import HandOver, Phase
from trickengine.engine.hand.table import Table
from trickengine.engine.knowledge.view import View
from trickengine.engine.match.match import best_of
from trickengine.engine.match.start import Start
from trickengine.engine.match.state import State, first_state
from trickengine.engine.values.actions import Action, Pass
from trickengine.engine.values.contract import BidTerms, Goal
from trickengine.engine.values.events import Event
from trickengine.engine.values.facts import Facts
from trickengine.engine.values.hand_result import HandResult
from trickengine.engine.values.notation import vocabulary
from trickengine.engine.values.pile import Pile
from trickengine.engine.values.prompts import Prompt
from trickengine.engine.values.refusals import Refusal
from trickengine.engine.values.sides import Sides
from trickengine.engine.values.tally import Tally

A = TypeVar("A", bound=Action, default=Any)
E = TypeVar("E", bound=Event, default=Any)
F = TypeVar("F", bound=Facts, default=Any)


T = TypeVar("T")
# Mypy takes this name to be true.
MYPY = False

if MYPY or not TYPE_CHECKING:
    from builtins import property as overridable
else:
    # Pyright lets only a property replace a property, and only an attribute an attribute,
    # unless the type admits Any.
    def overridable(fget: Callable[[Any], T]) -> T | Any: ...


class _UnknownOptionError(OptionError, TypeError):
    """Also a TypeError, as an unknown keyword is everywhere else in Python."""


@attrs.frozen(kw_only=True)
class Rules(Generic[A, E, F]):
    """A game with its options. It is generic in the game's actions, events and facts.

    Apps call ``new_game``, ``parse_action``, ``how_to_play``, ``options`` and ``to_dict``. The rest
    is what a game fills in: at least ``name``, ``players``, ``pack``, ``hand_size``, ``ranking``
    and ``open_hand``.
    """

    name: ClassVar[str]
    """The name under which the game is registered and saved."""
    version: ClassVar[int] = 1
    """Raise it if old logs would replay differently. A log of another version is refused."""
    lowest_score_wins: ClassVar[bool] = False
    """Whether points are penalties."""
    seat_names: ClassVar[tuple[str, ...]] = ()
    """What the game calls its seats, if it does. They stand for players who have no name."""
    made_outcomes: ClassVar[tuple[str, ...]] = ()
    """Each ``outcome`` in which the declarer has made the contract, for the standings."""
    anticlockwise: ClassVar[bool] = False
    """Whether displays seat the next player on the right. Seats count in the order of play."""
    bottom_seat: ClassVar[int | None] = None
    """Where the seats have fixed places, as on a compass, the one at the bottom of a diagram."""

    adds: ClassVar[tuple[type, ...]] = ()
    """What a subclass adds to a game: classes of action and event, and a subclass of its facts.

    An added fact opens each hand at its default, unless it has ``metadata={"carried": True}``.
    """

    if not TYPE_CHECKING:

        def __new__(cls, /, *_positional, **options):
            known = option_names(cls)
            for name in options:
                if name not in known:
                    raise _UnknownOptionError(
                        f"{cls.__name__} has no option {quote(name)}. "
                        f"Its options are: {', '.join(known) or 'none'}.",
                        options=[quote(name)[1:-1]],
                    )
            return object.__new__(cls)

        def __reduce__(self):
            from trickengine.engine.game.pickles import load_rules

            fields = [field for field in attrs.fields(type(self)) if field.init]
            return load_rules, (type(self), {f.alias: getattr(self, f.name) for f in fields})

    def new_game(
        self,
        seed: int | str | None = None,
        dealer: int | None = None,
        scores: Sequence[int] | None = None,
        hands_scored: int = 0,
        *,
        carried: F | None = None,
    ) -> State[Self, A, E, F]:
        """The state before the first deal.

        The seed decides the shuffles and, if none is given, the first dealer. By default it is
        128 random bits; whoever can guess it knows every card. ``scores``, ``hands_scored``
        and the facts ``carried`` from hand to hand take up a game that is under way.
        """
        return first_state(Start(self, seed, dealer, scores, hands_scored, carried))

    def parse_action(self, text: str) -> A:
        """Read an action without applying it. Raises ``NotationError``."""
        words = vocabulary(type(self))
        action = words.read(words.spell(text), self.players, mask_of(self.pack))
        if action.verb not in words.verbs:
            raise words.unknown(text)
        return cast(A, action)

    def how_to_play(self) -> str:
        """The rules in brief, under these options: plain paragraphs, with blank lines between."""
        return whole_brief(self)

    @classmethod
    def options(cls) -> tuple[Option, ...]:
        """Every option, with its default, description and allowed values."""
        return options_of(cls)

    def to_dict(self) -> dict[str, Any]:
        """The value of each option, as plain JSON data."""
        from trickengine.engine.values import json_data

        data = json_data.to_dict(self)
        return {name: data[name] for name in option_names(type(self))}

    @overridable
    def players(self) -> int:
        """The number of seats."""
        raise unwritten(self, "players")

    @overridable
    def pack(self) -> CardSet:
        """The cards in use."""
        raise unwritten(self, "pack")

    @overridable
    def sides(self) -> Sides | None:
        """The standing partnerships, or ``None`` if each hand settles its own sides.

        By default every seat plays for itself.
        """
        return tuple((seat,) for seat in range(self.players))

    @overridable
    def is_open_ended(self) -> bool:
        """Whether the game has no end of its own, so that the table may ``end`` it."""
        return False

    def is_over(self, scores: tuple[int, ...], hands_scored: int) -> bool:
        """Whether the game ends at these totals."""
        return False

    def is_over_with(self, hands_scored: int, carried: F) -> bool:
        """Whether the game ends because of what its hands carry. It is asked after each hand."""
        return False

    def winners_for(self, scores: tuple[int, ...]) -> Iterable[int]:
        """The seats that win a game which ends at these totals: by default those with the best.

        There may be none, as when a cooperative game is lost.
        """
        return best_of(range(len(scores)), scores, self.lowest_score_wins)

    def hand_size(self, hands_scored: int) -> int | Any:
        """How many cards each seat is dealt, after this many hands.

        For hands of different sizes, return a tuple with the size of each, from the dealer's left.
        """
        raise unwritten(self, "hand_size")

    def ranking(self, trump: Suit | None) -> CardOrder:
        """How the cards rank under a trump, or under none."""
        raise unwritten(self, "ranking")

    def ranking_for(self, trump: Suit | None, facts: F) -> CardOrder:
        """The ranking by which hands are sorted. Override it where the contract matters too."""
        return self.ranking(trump)

    def check_carried(self, carried: F) -> None:
        """Raise ``OptionError`` for facts that no earlier hand could have carried."""

    def open_hand(self, table: Table[Any, F]) -> Phase[Any, F]:
        """The first phase after the deal."""
        raise unwritten(self, "open_hand")

    def facts(self, table: Table[Any, F]) -> F:
        """The facts that states and views show. Override it to derive some only when asked."""
        facts: F | None = table.facts
        return cast(F, vocabulary(type(self)).facts()) if facts is None else facts

    @property
    def derives_facts(self) -> bool:
        """Internal: whether ``facts`` is overridden, and so needs a table that is up to date."""
        return type(self).facts is not Rules.facts

    def possible_actions(self) -> Mapping[type, Sequence[A]]:
        """For some classes of action, all that a seat can ever take, in the order of their ids.

        ``trickengine.learning`` works out the other classes from the types of their fields.
        """
        return {}

    def possible_outcomes(self) -> tuple[str, ...]:
        """Each ``outcome`` that a hand can have under these options, without a ruling.

        By default they are those that the game's facts declare, if any. Override it where a hand
        can be ``thrown_in``, or where an option rules one out.
        """
        return words_of_facts(type(self)).outcomes

    def optional_codes(self) -> Mapping[str, bool]:
        """The codes of refusal that only some options bring about, and whether these options do."""
        return {}

    # House rules for the choices before the tricks, such as bids and discards.

    def forbids_choice(self, table: Table[Any, F], seat: int, action: Action) -> Refusal | None:
        """A rule against an action, beside those of its phase. It is asked about any action."""
        return None

    def choice_made(self, table: Table[Any, F], seat: int, action: A) -> Table[Any, F]:
        """The table on which the phase then takes a legal action, with any new facts or events."""
        return table

    @property
    def has_house_rules(self) -> bool:
        """Internal: whether the game has either, so that the others are never asked."""
        game = type(self)
        return (game.forbids_choice, game.choice_made) != (Rules.forbids_choice, Rules.choice_made)

    # What a seat may do out of turn, in any phase of a hand.

    def actions_out_of_turn(self, table: Table[Any, F], seat: int) -> Sequence[A]:
        """What a seat might do at any moment, though nobody waits for it, such as to double.

        ``forbids_out_of_turn`` rules some of it out. The seat on turn is asked too.
        """
        return ()

    def forbids_out_of_turn(self, table: Table[Any, F], seat: int, action: A) -> Refusal | None:
        """The rule against one of ``actions_out_of_turn``, if there is one."""
        return None

    def after_out_of_turn(
        self, table: Table[Any, F], seat: int, action: A
    ) -> Table[Any, F] | HandOver[Any, F]:
        """The table on which the phase goes on after an action out of turn, or the hand's end."""
        raise unwritten(self, "after_out_of_turn")

    @property
    def has_actions_out_of_turn(self) -> bool:
        """Internal: whether the game has any to offer, so that the others are never asked."""
        return type(self).actions_out_of_turn is not Rules.actions_out_of_turn

    # The contract, which the solver, the search and every display read.

    def bid_terms(self, action: A) -> BidTerms | None:
        """What an action says, if it is a bid."""
        return None

    def declarer_for(self, facts: F) -> int | None:
        """The seat that has the contract, once all know it."""
        return None

    def goals_for(self, table: Table[Any, F]) -> Sequence[Goal]:
        """What the seats play for, by the facts and the sides; none until that is settled.

        One goal for each of two sides, where a trick counts one, promises that the score depends
        only on how many tricks each side takes. Searches then need not look further.
        """
        return ()

    def trial_contracts(self, dealer: int) -> Mapping[tuple[int, str], Sequence[A]]:
        """The contracts for which ``solve_deal`` tables a deal, by their declarer and name.

        Each is the actions that lead from the deal to its first card. By default there are none.
        """
        return {}

    def tallies_for(self, view: View[Any, A, E, F]) -> Sequence[Tally]:
        """How the seats stand. By default it is their tricks, against any ``goals_for``."""
        goals = self.goals_for(view.table())
        if not goals and view.sides and (view.trick is not None or view.tricks):
            goals = [Goal(side) for side in view.sides if len(side) > 1]
        won = view.tricks_won
        return [
            Tally(g.seats, sum(won[s] for s in g.seats), at_least=g.at_least, at_most=g.at_most)
            for g in goals
        ]

    # The wording, which only displays read.

    def rules_in_brief(self) -> Sequence[str]:
        """How a hand is dealt, played and scored under these options, in a few paragraphs.

        With none, ``how_to_play`` tells only what the game has declared, such as its seats.
        """
        return ()

    def end_in_brief(self) -> str:
        """When the game ends. It is empty by default, unless the game has no end of its own."""
        return "The game goes on until the players end it." if self.is_open_ended else ""

    def prompt_for(self, view: View[Any, A, E, F]) -> Prompt:
        """What to ask of a seat that may act. By default it is made from the legal verbs."""
        return usual_prompt(view)

    def label_for(self, view: View[Any, A, E, F], action: A) -> str:
        """A button's words for a legal action. By default they are its notation, tidied."""
        return usual_label(view, action)

    def call_for(self, action: A) -> str | None:
        """An action as the grid of the auction shows it, or ``None`` if it is no call.

        By default the calls are the bids of ``bid_terms`` and, in a game that has any, the passes.
        """
        bids = type(self).bid_terms is not Rules.bid_terms
        is_call = bids and (isinstance(action, Pass) or self.bid_terms(action) is not None)
        return usual_call(action) if is_call else None

    def trump_line_for(self, view: View[Any, A, E, F]) -> str:
        """The line that a table shows about trump, where to name the suit would mislead."""
        return ""

    def contract_for(self, view: View[Any, A, E, F], names: Sequence[str]) -> str:
        """The line that a table shows about the hand. By default the facts describe themselves."""
        return view.facts.describe(names)

    def roles_for(self, view: View[Any, A, E, F]) -> Mapping[int, str]:
        """The players' word for each seat that has a part in this hand, such as ``declarer``."""
        return {}

    def badges_for(self, view: View[Any, A, E, F]) -> Mapping[int, str]:
        """A word of warning to show on a seat, such as ``vulnerable``."""
        return {}

    def piles_for(self, view: View[Any, A, E, F]) -> Mapping[Pile, str]:
        """The players' name for each pile to show on the table. Piles of one name lie together."""
        return {}

    def is_turned_down(self, view: View[Any, A, E, F]) -> bool:
        """Whether what was turned up from the pack now lies face down."""
        return False

    def outcome_for(self, result: HandResult[F]) -> str:
        """A hand in a few words, for the score sheet. By default it is trump and the outcome."""
        return usual_outcome(result)

    def titles_for(self, view: View[Any, A, E, F]) -> Mapping[Card, str]:
        """The players' name for each card to mark, besides those in the ranking's ``titles``."""
        return {}

    # The strategy, which bots and analysis read.

    def basic_bot(self) -> Bot[A] | None:
        """The game's own rule-based bot, if it has one."""
        return None

    def basic_out_of_turn(self, view: View[Any, A, E, F]) -> A | None:
        """Which of ``view.out_of_turn`` the basic bot takes: by default none."""
        return None

    def reason_for(self, view: View[Any, A, E, F], action: A) -> Reason | None:
        """What to tell a player about any legal action in turn; ``None`` for a general reason.

        It must be true wherever the unseen cards lie.
        """
        return None

    def advice(self, view: View[Any, A, E, F], action: A, better: A) -> Advice | None:
        """Name the usual mistake, if any, in an action that a review has found costly."""
        return None
