"""The replay viewer: one page that holds its games, its styles and its script."""

import base64
import hashlib
import json
import zlib
from collections.abc import Iterable, Sequence
from html import escape
from string import Template

from trickengine.engine.errors import printable
from trickengine.records.sources import Source
from trickengine.render.card_table import table_script
from trickengine.render.frames import game_data
from trickengine.render.resources import asset, code
from trickengine.render.steps import NOT_REVIEWED, Onlooker, Remark, Showing, showings

_LONGEST_PLAIN_DATA = 40_000


def to_html(
    game: Source | Sequence[Source],
    *,
    seat: Onlooker = ...,
    remarks: Iterable[Remark] = NOT_REVIEWED,
) -> str:
    """A page that replays a state, a record or a file on a card table, and works offline.

    With ``seat`` the page holds only what that seat saw (``None`` is a spectator), which leaves
    out the title, the notes and the alternative lines. ``remarks`` are what a review of the game
    gave. The page is plain ASCII, so it can be saved in any encoding.
    """
    return page_of(showings(game, seat, remarks))


def page_of(games: Sequence[Showing]) -> str:
    """The page for one game or more."""
    data = [game_data(game) for game in games]
    style = code("parts.css", "page.css")
    script = table_script() + code("panels.js", "viewer.js")
    page = Template(asset("viewer.html")).substitute(
        title=escape(printable(data[0]["title"])),
        games=_packed(json.dumps(data, separators=(",", ":"))),
        style=style,
        style_hash=_hash(style),
        script=script,
        script_hash=_hash(script),
    )
    return page.encode("ascii", "xmlcharrefreplace").decode()


def _packed(data: str) -> str:
    """JSON that can stand in a page. If it is long, it is compressed into a string."""
    if len(data) > _LONGEST_PLAIN_DATA:
        return json.dumps(base64.b64encode(zlib.compress(data.encode())).decode())
    # Only "<" can end the element that holds the data, or open a comment within it.
    return data.replace("<", "\\u003c")


def _hash(text: str) -> str:
    """The name by which the page's security policy allows this code, and no other."""
    return "sha256-" + base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()
