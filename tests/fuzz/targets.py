"""Every parser that we wrote, with sound input to start from.

A target may return, or raise ``TrickEngineError``. Anything else is a fault.
"""

import contextlib
import json
import random

from tests.records import bridge_boards, skat_lines
from tests.records.outside import (
    HANDS,
    LONE_TRICKS,
    TRICKSTER,
    annotated_game,
    as_json,
    deal,
    game,
    match,
    random_record,
    read_json,
)
from tests.records.typed_games import BRIDGE, EUCHRE, written
from trickengine import Card, CardSet, Rank, RecordError, Suit, TrickEngineError, View
from trickengine.games.bridge import Bridge
from trickengine.games.euchre import Euchre
from trickengine.games.hearts import Hearts
from trickengine.games.napoleon import Napoleon
from trickengine.records import dumps, reads
from trickengine.records.formats.egn.writing import write_game, write_match
from trickengine.records.formats.pbn.writing import write_boards

HOUSE_RULES = Euchre(go_under=True, partners_best=True, defend_alone=True, joker=True)


def _played(rules, steps):
    state, rng = rules.new_game(seed=steps), random.Random(steps)
    for _ in range(steps):
        state = state.apply(rng.choice(state.legal_actions()))
    return state


STATES = [
    _played(rules, steps) for rules in (HOUSE_RULES, Napoleon(), Hearts()) for steps in (0, 2, 24)
]


def _allowed(parse, *arguments):
    """What a parser returns, or ``None`` if it refuses, in a message that is short and harmless."""
    try:
        return parse(*arguments)
    except TrickEngineError as error:
        assert len(str(error)) < 600 and str(error).isprintable(), ascii(error)
        return None


def record(data):
    """What can be read can also be written, and read again."""
    for each in _allowed(reads, data) or ():
        assert reads(dumps(each)) == (each,)
        texts = []
        with contextlib.suppress(RecordError):
            texts = [write_game(each)[0], write_match([each])[0]]
        for text in texts:
            (back,) = reads(text)
            assert back.state.scores == each.state.scores
            assert "".join(back.players) == "".join(each.players)


def board(data):
    """A board that can be read, if only leniently, can be written as PBN and read again."""
    record(data)
    for each in _allowed(lambda text: reads(text, lenient=True), data) or ():
        if isinstance(each.state.rules, Bridge):
            text, losses = write_boards([each])
            (back,) = reads(text)
            assert losses or back.state == each.state


def typed(data):
    """A game that can be read, if only leniently, can be written, and read again as it went."""
    for each in _allowed(lambda text: reads(text, lenient=True), data) or ():
        if each.warnings:
            _allowed(reads, data)
        (back,) = reads(written(each))
        assert (back.state.scores, back.state.step) == (each.state.scores, each.state.step)
        assert (back.notes, back.title) == (each.notes, each.title)


def action(data):
    for state in STATES:
        parsed = _allowed(state.rules.parse_action, data)
        assert parsed is None or state.rules.parse_action(str(parsed)) == parsed
        _allowed(state.apply, data)


def card(data):
    for kind in (Card, CardSet, Rank, Suit):
        parsed = _allowed(kind, data)
        assert parsed is None or kind(str(parsed)) == parsed


def view(data):
    try:
        value = json.loads(data)
    except (ValueError, RecursionError):
        return
    parsed = _allowed(View.from_dict, value)
    assert parsed is None or View.from_dict(parsed.to_dict()) == parsed


def _egn_samples():
    exchanges = [{"receiver": 0, "cards": []}, {"sender": 2, "receiver": 0, "cards": ["Jd"]}]
    vague = deal("Order", LONE_TRICKS, isAlone=True, aloneDefender=-1, cardExchanges=exchanges)
    rules = {"go_under": True, "partners_best": True, "defend_alone": True, "min_rank": 7}
    old = deal(hands=HANDS, discard="9d")
    old["initialState"]["kitty"] = ["Js", "", ""]
    own = [as_json(random_record(HOUSE_RULES, seed, steps=25)) for seed in (0, 5)]
    samples = [annotated_game(), match(game(old, finalScore=[1, 0])), game(vague, rules=rules)]
    return [json.dumps(sample) for sample in samples + own]


_EXCHANGES = TRICKSTER[: TRICKSTER.index("[Declarer")].replace(
    '\\"noWatching', '\\"goUnder\\":true,\\"callForBest\\":true,\\"defendAlone'
) + (
    '[Auction "N"]\nPass Pass Pass Pass\n♠alone - - -\n'
    '[CardsAdded "W:DQSJDK"]\n[CardsRemoved "W:S9HTD9"]\n'
    '[CardsPassed "S:N:SK"]\n[CardsPassed "N:S:C9"]\n[Play "N"]\nSA ST - SJ\n- - - DQ\n'
)

TARGETS = {
    "log": (record, [dumps(each) for each in (read_json(annotated_game()), *STATES[2::3])]),
    "egn": (record, _egn_samples()),
    "trickster": (record, [TRICKSTER, _EXCHANGES]),
    "skat_server": (record, [*skat_lines.SAMPLES, "\n".join(skat_lines.SAMPLES[1:3])]),
    "pbn": (board, [bridge_boards.PBN, bridge_boards.PBN + '\n[Event "#"]\n[Auction "E"]\nAP {!}']),
    "lin": (board, [bridge_boards.LIN, bridge_boards.BROADCAST]),
    "typed": (typed, [EUCHRE, BRIDGE, written(STATES[2]) + "award 1 1 1 1\n", written(STATES[5])]),
    "action": (action, sorted({str(a) for s in STATES for a in s.legal_actions()[-2:]})),
    "card": (card, ["JD", "10♥", "jk", "9C TH AS", "spades"]),
    "view": (view, [json.dumps(state.view(state.turn).to_dict()) for state in STATES]),
}
"""For each name, the target and its samples."""
