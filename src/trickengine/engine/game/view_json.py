"""Views as plain JSON data, and back with the help of their game's types."""

import typing
from collections.abc import Mapping
from typing import Any

import attrs

from trickengine.cards import CardSet, Suit
from trickengine.engine.errors import TrickEngineError, UnknownGameError, quote
from trickengine.engine.game.registry import check_game_class, get_game, registered_name
from trickengine.engine.game.rules import Rules
from trickengine.engine.knowledge.view import View
from trickengine.engine.knowledge.view_checks import check_view
from trickengine.engine.values.caching import per_class
from trickengine.engine.values.events import Ruled, Shown
from trickengine.engine.values.json_data import as_list, converter, to_dict
from trickengine.engine.values.notation import vocabulary
from trickengine.engine.values.sides import Sides
from trickengine.engine.values.trick import Trick


def view_to_dict(view: View) -> dict[str, Any]:
    """A view. ``game`` is ``None`` for rules that no name would load."""
    data = {"game": registered_name(type(view.rules)), **to_dict(view)}
    del data["others_to_act"]
    return {
        **data,
        "sorted_hand": as_list(view.sorted_hand()),
        "tricks_won": as_list(view.tricks_won),
        "shown": as_list(view.shown),
        "waiting_for": as_list(view.waiting_for),
    }


def view_from_dict(data: Mapping[str, Any], game: type[Rules] | None) -> View:
    """The view that ``view_to_dict`` described, in this release or an earlier one."""
    check_game_class(game)
    try:
        name = data["game"]
        if game is None:
            if name is None:
                raise UnknownGameError("This view's game was not registered: give its class.")
            game = get_game(name)
        elif name != registered_name(game):
            raise TrickEngineError(f"This is a view of {quote(name)}, not of {game.__name__}.")
        data = {"carried": None, **data, "others_to_act": data.get("waiting_for", [])[1:]}
        fields = {
            field: converter.structure(data[field], kind)
            for field, kind in _view_fields(game).items()
        }
        view: View = View(rules=game(**data["rules"]), **fields)
    except TrickEngineError:
        raise
    except KeyError as error:
        raise TrickEngineError(f"This is not a view: it lacks {quote(error.args[0])}.") from None
    except (TypeError, ValueError, AttributeError) as error:
        raise TrickEngineError(f"This is not a view: {quote(str(error))}.") from None
    check_view(view)
    return view


@per_class
def _view_fields(game: type[Rules]) -> dict[str, Any]:
    words = vocabulary(game)
    names = {"CardSet": CardSet, "Suit": Suit, "Trick": Trick, "Sides": Sides, "R_co": game}
    # Any game can be given a ruling, and a claim shows the hands.
    names.update(A=words.action, E_co=words.event | Ruled | Shown, F_co=words.facts)
    hints = typing.get_type_hints(View, localns=names)
    return {f.name.lstrip("_"): hints[f.name] for f in attrs.fields(View) if f.name != "rules"}
