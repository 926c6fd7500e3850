"""Random boards of Bridge, written cleanly and then as other programs and people write them.

Nothing here uses the library's own writer.
"""

import random
from urllib.parse import quote, quote_plus

import attrs

from trickengine.engine import Claim, Pass, Play
from trickengine.games.bridge import Bid, Bridge

SEATS = "NESW"
VULNERABLE = {"none": "None", "ns": "NS", "ew": "EW", "both": "All"}
PROSE = [
    "Pass me the salt; he said [nothing].",
    "Generated 4120 hands\nProduced 2 hands\nTime needed    0.010 sec",
    "* Was 4S right?\n[See this](https://example.org)",
    "```",
]


@attrs.frozen
class Table:
    """A board that was played at random. ``made`` is the declarer's tricks."""

    number: int
    state: object
    calls: list
    tricks: list
    made: int | None

    @property
    def dealt(self):
        return self.state.history[0][1].hands

    @property
    def dealer(self):
        return self.state.start.dealer

    @property
    def declarer(self):
        return self.state.facts.declarer


def random_table(rng, number):
    rules = Bridge(hands=1, vulnerable=rng.choice(list(VULNERABLE)))
    state, calls = rules.new_game(rng.randrange(10**9), rng.randrange(4)).deal(), []
    while state.phase == "bidding":
        call = Pass() if rng.random() < 0.6 else rng.choice(state.legal_actions()[:8])
        calls.append(str(call).split()[1] if isinstance(call, Bid) else call.verb)
        state = state.apply(call)
    if state.is_over:
        return Table(number, state, calls, [], None)
    for _ in range(rng.choice([0, 1, 6, 17, 52])):
        state = state.apply(rng.choice(state.legal_actions()))
    tricks = [*state.tricks, *([state.trick] if state.trick and state.trick.cards else [])]
    side = state.facts.declarer
    if not state.is_over:
        state = state.apply(Claim(side, rng.randint(0, 13 - len(state.tricks))))
    rows = [dict(zip(trick.seats, trick.cards, strict=True)) for trick in tricks]
    return Table(number, state, calls, rows, sum(state.tricks_won[side % 2 :: 2]))


def _suits(hand):
    return [[str(c.rank) for c in sorted(hand, reverse=True) if str(c.suit) == s] for s in "SHDC"]


def _card(card):
    return f"{card.suit}{card.rank}"


class Pbn:
    """Writes tables with each fault at the given ``rate``, which is 0 for a clean file."""

    def __init__(self, seed, rate):
        self.rng, self.rate = random.Random(seed), rate

    def now_and_then(self):
        return self.rng.random() < self.rate

    def either(self, clean, *others):
        return self.rng.choice(others) if self.now_and_then() else clean

    def file(self, tables):
        event = self.either("Pairs", "##Pairs")
        text = self.either("% PBN 2.1\n", "", "Last night, again.\n\n")
        for table in tables:
            text += self.board(table, event) + self.either(
                "\n\n", f"\n\n{self.rng.choice(PROSE)}\n\n"
            )
            event = self.either("Pairs", "#", *[None] * text.count("##"))
        return text.replace("\n", self.either("\n", "\r\n"))

    def board(self, table, event):
        declarer, facts = table.declarer, table.state.facts
        tags = [("Event", event)] * (event is not None) + [
            ("Board", str(table.number)),
            ("Room", "Open"),
            ("North", "Nan O'Day"),
            ("Dealer", SEATS[table.dealer]),
            ("Vulnerable", self.either(VULNERABLE[facts.vulnerable], facts.vulnerable)),
            ("Deal", self.deal(table)),
            ("Contract", self.either(str.upper, str.lower)(facts.contract or "Pass")),
        ]
        if declarer is not None:
            tags += [("Declarer", SEATS[declarer]), ("Result", self.result(table))]
        if self.now_and_then():
            self.rng.shuffle(tags)
        if self.now_and_then():
            place = self.rng.randrange(len(tags))
            name, value = tags[place]
            tags.insert(place + 1, (name, "MP" if name == "Room" else value))
        parts = [self.either("\n", " ").join(self.tag(*each) for each in tags), self.auction(table)]
        parts += [self.play(table)] if table.tricks else []
        text = parts[0] + "".join(self.either("\n", "\n\n") + part for part in parts[1:])
        return text + self.either("", '\n[Weather ""]\nrain 3 mm\n', '\n[Room "Closed"]')

    def tag(self, name, value):
        return self.either(
            f'[{name} "{value}"]',
            f"[{name} {value}]",
            f'[{name}\n"{value}"]',
            f'[ {name.upper()}  "{value}"\n]',
        )

    def deal(self, table):
        first = self.either(table.dealer, 0, 1, 2, 3)
        hands = [_suits(table.dealt[(first + turn) % 4]) for turn in range(4)]
        lettered = self.now_and_then()
        texts = [
            ".".join(
                suit * lettered + "".join(ranks) for suit, ranks in zip("SHDC", hand, strict=True)
            )
            for hand in hands
        ]
        odd = self.rng.randrange(4)
        texts[odd] = self.either(texts[odd], "-", "...", texts[odd] + ".", "." + texts[odd])
        return f"{SEATS[first]}:{' '.join(texts)}"

    def result(self, table):
        ours = 13 - table.made if table.declarer % 2 else table.made
        return self.either(
            str(table.made), f"NS {ours}", f"EW {13 - ours}", f"EW {13 - ours} NS {ours}"
        )

    def auction(self, table):
        words = {"pass": "Pass", "double": "X", "redouble": "XX"}
        calls, first = [words.get(call, call) for call in table.calls], table.dealer
        if table.declarer is not None and self.now_and_then():
            while calls[0] == "Pass":
                del calls[0]
                first += 1
            first = self.rng.choice([first, table.dealer])
        elif self.now_and_then():
            calls, first = ["-"] * ((first - 3) % 4) + calls, 3
        calls[-3:] = self.either(calls[-3:], ["AP"], ["pass"] * 4)
        rows = [" ".join(calls[start : start + 4]) for start in range(0, len(calls), 4)]
        return f'[Auction "{SEATS[first % 4]}"]\n' + self.either("\n", " ", "\n\n").join(rows)

    def play(self, table):
        leader = (table.declarer + 1) % 4
        by_seat = [[row.get((leader + turn) % 4) for turn in range(4)] for row in table.tricks]
        rows = self.either(by_seat, [[*row.values()] for row in table.tricks])
        lines = [" ".join(_card(card) if card else "-" for card in row) for row in rows]
        named = self.either(SEATS[leader], "N", "?")
        return "\n".join([f'[Play "{named}"]', *lines, "*"])


def lin(table):
    """A table as Bridge Base writes it."""
    hands = [
        "".join(
            s + "".join(ranks) for s, ranks in zip("SHDC", _suits(table.dealt[seat]), strict=True)
        )
        for seat in (2, 3, 0)
    ]
    vulnerable = {"none": "o", "ns": "n", "ew": "e", "both": "b"}[table.state.facts.vulnerable]
    pairs = [("md", f"{(table.dealer + 2) % 4 + 1}{','.join(hands)},"), ("sv", vulnerable)]
    pairs += [("ah", f"Board {table.number}")]
    pairs += [("mb", call[0] if call.isalpha() else call[:2]) for call in table.calls]
    pairs += [("pc", _card(a.card)) for _, a in table.state.history if isinstance(a, Play)]
    pairs += [("mc", table.made)] * isinstance(table.state.last_action[1], Claim)
    return "".join(f"{key}|{value}|" for key, value in pairs)


def link(table, rng):
    """The same as a link to the hand viewer, perhaps within a message."""
    escaped = rng.choice([str, quote, quote_plus, lambda text: quote(text, "|,")])(lin(table))
    query = rng.choice(["lin={}", "bbo=y&lin={}", "lin={}&tbt=y"]).format(escaped)
    address = f"https://www.bridgebase.com/tools/handviewer.html?{query}"
    return rng.choice(["{}", "Look at {} and weep.", "[this one]({})", "<{}>"]).format(address)
