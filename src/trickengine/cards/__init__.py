"""Cards, suits, ranks and sets of cards."""

from trickengine._native import keep_docs
from trickengine.cards.card import JOKER, Card
from trickengine.cards.cardset import CardSet, pack
from trickengine.cards.own_packs import define_pack, define_suit
from trickengine.cards.suits import Rank, Suit

__all__ = ["JOKER", "Card", "CardSet", "Rank", "Suit", "define_pack", "define_suit", "pack"]

keep_docs(Card, CardSet)
