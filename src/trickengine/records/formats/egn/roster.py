"""A match's list of players, and the ids that seat them at each game."""

from collections.abc import Mapping, Sequence
from itertools import count
from typing import Any

from trickengine.engine.errors import quote
from trickengine.records.formats.transcript.model import SEATS


class Roster:
    """The ``players`` of a match's metadata. An entry without an id and a name seats nobody."""

    def __init__(self, about: Mapping[str, Any]) -> None:
        given = about.get("players")
        self.players: list[Any] = list(given) if isinstance(given, list) else []
        self._names: dict[str, object] = {
            str(player["id"]): player.get("name")
            for player in self.players
            if isinstance(player, dict) and "id" in player
        }

    def names(self, ids: Sequence[str], own: Sequence[str], warnings: list[str]) -> list[str]:
        """Who sits at a game. Its ``ids`` outrank its ``own`` names, which fill any gap."""
        if len(ids) not in (0, SEATS):
            warnings.append(f"The match seats {len(ids)} players at this game, not {SEATS}.")
        names = list(own or [""] * SEATS)
        for seat, id_ in enumerate(ids[:SEATS]):
            name = self._names.get(id_)
            if isinstance(name, str):
                names[seat] = name
            else:
                warnings.append(f"The match names no player with the id {quote(id_)}.")
        return names

    def seat(self, names: Sequence[str], earlier: Sequence[object]) -> list[str]:
        """The ids that seat these names: the ``earlier`` ones, where they still do.

        A name is one player, unless it is seated twice. A new one joins the list.
        """
        ids: list[str] = []
        for seat, name in enumerate(names):
            free = [id_ for id_, each in self._names.items() if each == name and id_ not in ids]
            same = [id_ for id_ in free if id_ in earlier[seat : seat + 1]]
            ids.append((same or free or [self._add(name)])[0])
        return ids

    def _add(self, name: str) -> str:
        ids = (f"p-{number:02}" for number in count(len(self._names) + 1))
        id_ = next(id_ for id_ in ids if id_ not in self._names)
        self._names[id_] = name
        self.players.append({"id": id_, "name": name})
        return id_
