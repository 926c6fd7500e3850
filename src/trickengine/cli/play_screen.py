"""The terminal of ``play``, on Rich. It is given one seat's views, so it can show no secret."""

import contextlib
import io
import re
import sys
import time
from collections.abc import Iterable, Sequence
from importlib import import_module

from rich.columns import Columns
from rich.console import Console, Group, RenderableType
from rich.panel import Panel
from rich.rule import Rule
from rich.table import Table
from rich.text import Text

from trickengine import Card, View
from trickengine.cli.play_menu import Menu, detail
from trickengine.engine import Acted, Dealt, Event, GameOver, HandScored, TrickWon
from trickengine.engine.display.names import shown_names
from trickengine.engine.errors import printable
from trickengine.render import standing
from trickengine.render.causes import with_causes
from trickengine.render.scene import FACE_DOWN, Scene, scene_of
from trickengine.render.wording import marks, rules_in_words, sentence_for

_SECONDS_A_MOVE = 0.4
_LONGEST_INPUT = 1000
_WIDEST = 80
_CARD_OR_MARK = re.compile(r"(\b(?:[2-9TJQKA][CDHS]|JK)\b|\{\d+\})")
_EMPHASIS = {Acted: "", TrickWon: "green", HandScored: "bold yellow", GameOver: "bold yellow"}
_HELP = {
    "2": "the choice with that number",
    "JD, 10h": "a card, or any other choice as it is written",
    "2C 3C 4C": "several cards to pass or discard",
    "Enter": "the only choice",
    "hint": "the best choice, and what to expect of it",
    "undo": "take back your last move",
    "quit": "leave, as Ctrl-C does",
}


class _Console(Console):
    def on_broken_pipe(self) -> None:
        # Rich would exit with status 1, which here means a record that breaks the rules.
        raise BrokenPipeError


class Screen:
    """What the person in one seat sees and types."""

    def __init__(self, names: Sequence[str], seat: int) -> None:
        self._names = [printable(name) for name in shown_names(names, len(names))]
        self._marks = marks(len(names))
        self._seat = seat
        self._console = _Console(markup=False, emoji=False, highlight=False)
        self._is_live = sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty()
        if isinstance(sys.stdin, io.TextIOWrapper):
            with contextlib.suppress(io.UnsupportedOperation):
                sys.stdin.reconfigure(errors="replace")
        if self._is_live:
            # Where there is one, it gives input() the arrow keys.
            with contextlib.suppress(ImportError):
                import_module("readline")

    def welcome(self, view: View) -> None:
        """Introduce the game, and retell the hand if one is under way."""
        partners = [self._marks[seat] for seat in self._partners(view) if view.rules.sides]
        company = f", with {' and '.join(partners)} as your partner" if partners else ""
        self._console.print(Text(printable(rules_in_words(view.rules)), "bold"))
        self.say(f"You are {self._marks[self._seat]}{company}.")
        self.say("Type a choice or its number; or hint, undo, help or quit.", "dim")
        self.tell(view.seen, view)

    def tell(self, events: Iterable[Event], view: View) -> None:
        """Say what has happened, which has led to this view."""
        for event, cause in with_causes(events):
            if isinstance(event, Dealt):
                self._console.print()
                self._console.print(Rule("New hand", style="dim"), width=self._width())
            if sentence := sentence_for(event, cause, self._marks):
                if isinstance(event, TrickWon):
                    sentence = f"{sentence[:-1]} with {standing.winning_card(view, event.trick)}."
                self.say(sentence, _EMPHASIS.get(type(event), "cyan"))

    def table(self, view: View, menu: Menu) -> None:
        """Show the table, the hand and the choices."""
        scene = scene_of(view)
        parts: list[RenderableType] = [self._seats(scene)]
        if view.turn is not None:
            parts += self._facts(scene)
            parts += self._shown(scene)
            hand = self._cards(scene.hands[self._seat])
            gap = "  " if len(f"| Your hand  {hand} |") <= self._width() else "\n"
            parts += ["", Text.assemble(("Your hand", "bold"), gap, hand)]
        self._panel("Between hands" if view.turn is None else view.phase.capitalize(), parts)
        if view.prompt is not None:
            self.say(f"{view.prompt.text}.", "bold")
        self._console.print(self._choices(menu), width=self._width())

    def final(self, view: View) -> None:
        """Show the scores of a finished game."""
        verdict = "You win!" if self._seat in view.winners else "You lose."
        self._panel("Game over", [self._seats(scene_of(view)), "", Text(verdict, "bold")])

    def help(self) -> None:
        """List what can be typed."""
        rows = Table.grid(padding=(0, 2))
        for example, meaning in _HELP.items():
            rows.add_row(Text(example, "bold"), meaning)
        self._console.print(rows)

    def say(self, sentence: str, style: str = "") -> None:
        """Print a sentence, in which cards are drawn and ``{2}`` stands for a seat's name."""
        self._console.print(self._text(sentence, style))

    def refuse(self, sentence: str) -> None:
        """Say why a choice was wrong, with cards as they are typed."""
        self._console.print(Text(printable(sentence), "red"))

    def farewell(self, sentence: str) -> None:
        """Print a last line, clear of the prompt."""
        self._console.print()
        self.say(sentence)

    def pause(self) -> None:
        """Give a person the time to follow the bots."""
        if self._is_live:
            time.sleep(_SECONDS_A_MOVE)

    def ask(self) -> str:
        """The next line of input. Raises ``EOFError`` if there is none."""
        if self._is_live:
            return input("> ").strip()
        print("> ", end="", flush=True)
        line = rest = "" if sys.stdin is None else sys.stdin.readline(_LONGEST_INPUT)
        if not line:
            raise EOFError
        while len(rest) == _LONGEST_INPUT and not rest.endswith("\n"):
            rest = sys.stdin.readline(_LONGEST_INPUT)
        print(printable(line.strip()))
        return line.strip()

    def _width(self) -> int:
        return min(self._console.width, _WIDEST)

    def _panel(self, title: str, parts: list[RenderableType]) -> None:
        heading = Text(printable(title), "bold")
        self._console.print(
            Panel(
                Group(*parts),
                title=heading,
                title_align="left",
                border_style="green",
                width=self._width(),
            )
        )

    def _partners(self, view: View) -> list[int]:
        """The seats on the person's side. One that was made for a hand ends with it."""
        sides = view.rules.sides if view.turn is None else view.sides
        side = next((side for side in sides or () if self._seat in side), ())
        return [seat for seat in side if seat != self._seat]

    def _seats(self, scene: Scene) -> Table:
        view, trick = scene.view, scene.trick
        numbers: dict[str, Sequence[int | None]] = {"score": view.scores}
        if view.turn is not None:
            numbers |= {"tricks": view.tricks_won, **scene.tallies}
        shows_trick = trick is not None and view.turn is not None
        table = Table(box=None, header_style="dim", pad_edge=False)
        table.add_column()
        for label in numbers:
            table.add_column(printable(label), justify="right")
        said = standing.last_words(view) if view.turn is not None else {}
        table.add_column(("last trick" if scene.trick_is_finished else "trick") * shows_trick)
        for seat in range(len(self._names)):
            counts = [
                "" if values[seat] is None else str(values[seat]) for values in numbers.values()
            ]
            last = self._played(scene, seat) if shows_trick else self._text(said.get(seat, ""))
            table.add_row(self._who(view, seat), *counts, last)
        return table

    def _who(self, view: View, seat: int) -> Text:
        roles = {
            "you": seat == self._seat,
            "partner" if view.rules.sides else "your side": seat in self._partners(view),
            view.rules.roles_for(view).get(seat, ""): view.turn is not None,
            "dealer": seat == view.dealer and not view.is_over,
            "sits out": seat in view.sitting_out and view.turn is not None,
        }
        held = ", ".join(role for role, holds in roles.items() if role and holds)
        return Text.assemble(self._text(self._marks[seat]), (f" ({held})" if held else "", "dim"))

    def _played(self, scene: Scene, seat: int) -> Text:
        trick = scene.trick
        if trick is None or seat not in trick.seats:
            return Text()
        best = "won" if scene.trick_is_finished else "winning"
        remarks = ["led"] * (seat == trick.leader) + [best] * (seat == trick.winner)
        card = self._card(trick.cards[trick.seats.index(seat)])
        return Text.assemble(card, (f" {', '.join(remarks)}", "dim"))

    def _facts(self, scene: Scene) -> list[RenderableType]:
        view = scene.view
        facts = [standing.trump_in_words(view), standing.contract_in_words(view)]
        turned = " ".join(map(str, standing.turned_up(scene)))
        if turned not in facts[-1]:
            facts.append(f"Turned up: {turned}")
        facts += [f"{standing.seats_in_words(t.seats)}: {t}" for t in view.rules.tallies_for(view)]
        titles = standing.titles_of(view, [*view.sorted_hand()])
        facts.append(", ".join(f"{card} is {title}" for card, title in titles.items()))
        if not scene.trick_is_finished:
            facts.append(standing.trick_in_words(scene).removesuffix("."))
        return ["", *map(self._text, filter(None, facts))] if any(facts) else []

    def _shown(self, scene: Scene) -> list[RenderableType]:
        """The cards that the other seats have face up, and whose card the person is to play."""
        lines: list[RenderableType] = [
            Text.assemble(
                self._text(f"{self._marks[seat]} shows "), self._cards(filter(None, hand))
            )
            for seat, hand in enumerate(scene.hands)
            if seat != self._seat and any(hand)
        ]
        if scene.played_for is not None:
            lines.append(self._text(f"You play for {self._marks[scene.played_for]}", "bold"))
        return ["", *lines] if lines else []

    def _cards(self, cards: Iterable[Card | None]) -> Text:
        return Text(" ").join(Text(FACE_DOWN) if c is None else self._card(c) for c in cards)

    def _choices(self, menu: Menu) -> RenderableType:
        # One verb for all, such as "play", is said once.
        verbs = {action.verb for action in menu.actions}
        shared = len(verbs) == 1 and all(map(detail, menu.actions))
        numbered = menu.numbered
        items = []
        for number, action in enumerate(menu.actions, 1):
            words = detail(action) if shared else f"{action.verb} {detail(action)}".strip()
            label = f"{number:{len(str(numbered))}}) " if number <= numbered else ""
            items.append(Text.assemble((label, "dim"), self._text(words, "bold")))
        row = Table.grid(padding=(0, 2))
        row.add_row(f"{verbs.pop().capitalize()}:" if shared else "Choose:", Columns(items, (0, 2)))
        return row

    def _text(self, sentence: str, style: str = "") -> Text:
        text = Text()
        for place, part in enumerate(_CARD_OR_MARK.split(printable(sentence))):
            if part in self._marks:
                seat = self._marks.index(part)
                text.append(self._names[seat], f"{style} bold" if seat == self._seat else style)
            elif place % 2 and not part.startswith("{"):
                text.append(self._card(Card(part)))
            else:
                text.append(part, style)
        return text

    def _card(self, card: Card) -> Text:
        face = str(card)
        if card.suit is not None and not self._console.options.ascii_only:
            face = face[0].replace("T", "10") + card.suit.symbol
        if self._console.color_system is None or self._console.no_color:
            return Text(face)
        ink = "color(160)" if card.suit is not None and card.suit.is_red else "color(16)"
        # No-break spaces, so that a card is never split between two lines.
        margin = " " if self._console.options.ascii_only else "\u00a0"
        return Text(f"{margin}{face}{margin}", f"{ink} on color(231)")
