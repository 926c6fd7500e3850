"""A user's mistakes. Mypy must reject each marked line with that code, and nothing else."""

from typing_extensions import assert_never

from trickengine import IllegalActionError, Suit, engine
from trickengine.games.euchre import Euchre, EuchreAction, EuchreEvent, EuchreView
from trickengine.games.napoleon import Bid, Napoleon

state = Euchre().new_game()
state.apply(Bid(13, Suit.HEARTS))  # arg-type
state.why_not(Napoleon().new_game().legal_actions()[0])  # arg-type
print(state.facts.called)  # attr-defined
state.turn = 2  # misc
view: EuchreView = Napoleon().new_game().view(0)  # assignment
Euchre(stick=True)  # call-arg
Euchre(loner_lead="dealer")  # arg-type
print("pass" in state.legal_actions())  # comparison-overlap

napoleon = Napoleon().new_game()
print(napoleon.phase == "biding")  # comparison-overlap
print(napoleon.view(0).phase == "passing")  # comparison-overlap
print(napoleon.results[0].outcome == "euchred")  # comparison-overlap
error = napoleon.why_not("pass")
if isinstance(error, IllegalActionError):
    print(error.code == "must_folow_suit")  # comparison-overlap


def misses_some_actions(action: EuchreAction) -> None:
    match action:
        case engine.Deal() | engine.End() | engine.Pass() | engine.Play() | engine.Discard():
            pass
        case _:
            assert_never(action)  # arg-type


def misses_one_event(event: EuchreEvent) -> None:
    match event:
        case engine.Dealt() | engine.Acted() | engine.Moved() | engine.SatOut():
            pass
        case engine.ShowedVoid() | engine.TrickWon() | engine.HandScored():
            pass
        case engine.ThrownIn() | engine.GameOver():
            pass
        case _:
            assert_never(event)  # arg-type
