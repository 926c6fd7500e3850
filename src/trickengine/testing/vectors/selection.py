"""Which cases to write: first a few that reach every corner between them, then any."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice
from random import Random

from trickengine.engine import Rules, State
from trickengine.engine.errors import TrickEngineError
from trickengine.engine.game.declared_words import words_of_facts
from trickengine.testing.examples.deal_for_script import Aim
from trickengine.testing.generators.random_play import Player
from trickengine.testing.outcomes.search import endings, hand_with_outcome
from trickengine.testing.vectors.cases import Case, case_of
from trickengine.testing.vectors.refusals import Prober, has_new_duty

SURVEYED_HANDS = 100
HANDS_FOR_RARE_DUTIES = 600
HANDS_FOR_RARE_CODES = 400
_MOST_HANDS_OF_A_GAME = 16


class Vectors:
    """An endless series of cases, which the rules and the seed decide.

    ``cover`` is its first cases, which have all the tags that were found. The rules allow the
    ``missing_outcomes`` and the ``missing_codes``, but no case has them.
    """

    def __init__(self, rules: Rules, seed: str) -> None:
        self._rules = rules
        self._rng = Random(f"vectors {seed}")
        self._prober = Prober()
        self._stream = self._random_cases()
        self._spare = list(islice(self._stream, SURVEYED_HANDS))
        for outcome in rules.possible_outcomes():
            if outcome not in self._tagged("outcome"):
                self._add_outcome(outcome)
        codes = _expected_codes(rules)
        if not codes or not self._tagged("code").issuperset(codes):
            self._add_rare_duties(codes)
        self._add_rare_codes(codes)
        self.missing_outcomes = sorted(set(rules.possible_outcomes()) - self._tagged("outcome"))
        self.missing_codes = sorted(codes - self._tagged("code"))
        self.cover = self._take_cover()

    def first(self, number: int) -> Iterator[Case]:
        """So many cases. Call it only once."""
        # zip, as islice takes no number beyond a machine word.
        cases = chain(self.cover, self._spare, self._stream)
        return (case for _, case in zip(range(number), cases, strict=False))

    def _random_cases(self) -> Iterator[Case]:
        """The hands of games that go on, as some rules wait for a score or for a later hand."""
        while True:
            start = self._new_game()
            for _ in range(_MOST_HANDS_OF_A_GAME):
                _, end = next(endings(Aim(start, ()), Player(start.seed)))
                yield case_of(start, end, self._prober, self._rng)
                if end.is_over:
                    break
                standing = end.dealer, end.scores, end.hands_scored
                seed = self._rng.getrandbits(64)
                start = self._rules.new_game(seed, *standing, carried=end.carry)

    def _new_game(self) -> State:
        return self._rules.new_game(self._rng.getrandbits(64))

    def _add_outcome(self, outcome: str) -> None:
        start = self._new_game()
        with suppress(TrickEngineError):
            *_, end = hand_with_outcome(Aim(start, ()), outcome, Player(start.seed))
            self._spare.append(case_of(start, end, self._prober, self._rng))

    def _add_rare_duties(self, codes: set[str]) -> None:
        """Some duties wait for one card to be led while another is still held."""
        known = self._tagged("code")
        for _ in range(HANDS_FOR_RARE_DUTIES):
            start = self._new_game()
            hand = Player(start.seed).next_hand(start)
            if any(has_new_duty(state, known) for state in hand):
                self._spare.append(case_of(start, hand[-1], self._prober, self._rng))
                known = self._tagged("code")
                if codes and codes <= known:
                    break

    def _add_rare_codes(self, codes: set[str]) -> None:
        """Others wait for a deal or a course of bidding, such as a joker that is turned up."""
        for _ in range(HANDS_FOR_RARE_CODES):
            if codes <= self._tagged("code"):
                break
            self._spare.append(next(self._stream))

    def _tagged(self, kind: str) -> set[str]:
        tags = [tag.partition(":") for case in self._spare for tag in case["tags"]]
        return {word for prefix, _, word in tags if prefix == kind}

    def _take_cover(self) -> list[Case]:
        """A greedy set cover, for the outcomes and codes first, and then for the other tags."""
        left = {tag for case in self._spare for tag in case["tags"]}
        promised = {tag for tag in left if is_promised(tag)}

        def gain(case: Case) -> tuple[int, int]:
            new = left.intersection(case["tags"])
            return len(new & promised), len(new)

        cover = []
        while left:
            best = max(range(len(self._spare)), key=lambda index: gain(self._spare[index]))
            cover.append(self._spare.pop(best))
            left.difference_update(cover[-1]["tags"])
        return cover


def _expected_codes(rules: Rules) -> set[str]:
    """The game's own codes that its options allow. Words of options that are off go untried."""
    optional = {**rules.optional_codes(), "option_is_off": False}
    return {code for code in words_of_facts(type(rules)).codes if optional.get(code, True)}


def is_promised(tag: str) -> bool:
    """Whether a tag is of a kind that a set of cases should have all of."""
    return tag.startswith(("outcome:", "code:"))
