"""Games to encode: all that are installed, house rules, and a plugin for each power."""

from tests.every_game import INSTALLED
from tests.testing.plugins import Sends, Tiny
from tests.testing.powers import SOUND
from trickengine.games.bid_euchre import BidEuchre
from trickengine.games.euchre import Euchre
from trickengine.games.hearts import Hearts
from trickengine.games.napoleon import Napoleon
from trickengine.games.spades import Spades
from trickengine.testing.generators.random_play import Player

DEFAULTS = [game() for game in INSTALLED]
VARIANTS = [
    BidEuchre(packs=2),
    Euchre(go_under=True, partners_best=True, defend_alone=True, joker=True),
    Hearts(pass_together=True, players=3),
    Napoleon(joker="calls_trumps", bid_after_pass=True),
    Spades(blind_nil=True),
]
PLUGINS = [Tiny(), Sends(), *[game() for game in SOUND]]


def label(rules):
    return type(rules).__name__


def hand(rules, seed):
    """Every state of a random hand. The player's tempers reach long auctions and rare calls."""
    start = rules.new_game(seed)
    if isinstance(rules, Spades) and rules.blind_nil:
        start = rules.new_game(seed, scores=(0, 200, 0, 200))
    return Player(seed).next_hand(start)
