"""What a seat is asked to do."""

import attrs


@attrs.frozen
class Prompt:
    """The choice before a seat: a stable ``code``, and a ``text`` to show.

    ``count`` is how many actions the seat has yet to choose for it, such as cards to pass.
    """

    code: str
    text: str
    count: int = 1

    @classmethod
    def for_cards(cls, code: str, purpose: str, count: int, chosen: int = 0) -> "Prompt":
        """The prompt to choose ``count`` cards, after any that were ``chosen`` already.

        >>> Prompt.for_cards("pass_left", "pass left", 2, chosen=1).text
        'Choose 2 more cards to pass left'
        """
        if chosen:
            cards = f"{count} more {'card' if count == 1 else 'cards'}"
        else:
            cards = "a card" if count == 1 else f"{count} cards"
        return cls(code, f"Choose {cards} to {purpose}", count)
