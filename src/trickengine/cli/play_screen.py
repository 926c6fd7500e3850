"""The terminal of ``play``, on Rich. It is given one seat's views, so it can show no secret."""

import contextlib
import io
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

from trickengine import Card, Rules, View
from trickengine.cli.play_menu import Menu, detail
from trickengine.engine import (
    Acted,
    Action,
    Deal,
    Dealt,
    Event,
    GameOver,
    HandScored,
    Sentence,
    SuitSign,
    TrickWon,
)
from trickengine.engine.display.faces import face_of
from trickengine.engine.display.names import shown_names
from trickengine.engine.errors import printable
from trickengine.engine.values.actions import cards_named, notation_of
from trickengine.engine.values.sentences import SeatName
from trickengine.render import standing
from trickengine.render.auction import auction_of
from trickengine.render.causes import with_causes
from trickengine.render.scene import FACE_DOWN, Scene, scene_of
from trickengine.render.standing import SeatRow
from trickengine.render.wording import (
    CardRun,
    as_sentence,
    marks,
    parts_of,
    rules_in_words,
    sentence_for,
)

_SECONDS_A_MOVE = 0.4
_LONGEST_INPUT = 1000
_WIDEST = 80
_EMPHASIS = {Acted: "", TrickWon: "green", HandScored: "bold yellow", GameOver: "bold yellow"}
_HELP = {
    "2": "the choice with that number",
    "{0}": "a card or any other choice, in short or in words: {0.name}",
    "{0} {1}": "several cards to pass or discard",
    "Enter": "the only choice",
    "hint": "the best choice, a reason, and what to expect of it",
    "rules": "how this game is played",
    "undo": "take back your last move",
    "quit": "leave, as Ctrl-C does",
}


def as_typed(action: Action, *, with_verb: bool = True) -> Sentence:
    """An action as a person would type it. The cards of a deal are nobody's to see."""
    words = [action.verb] if isinstance(action, Deal) else notation_of(action)
    verb = action.verb.split()
    if not with_verb and words[: len(verb)] == verb:
        words = words[len(verb) :]
    return Sentence.listing(words, " ")


def _cards_implied(view: View, action: Action) -> CardRun:
    """The cards that the game's label for an action names, and its notation does not."""
    parts = parts_of(Sentence("{}", view.label(action)))
    return CardRun(p for p in parts if isinstance(p, Card) and p not in cards_named(action))


class _Console(Console):
    def on_broken_pipe(self) -> None:
        # Rich would exit with status 1, which here means a record that breaks the rules.
        raise BrokenPipeError


class Screen:
    """What the person in one seat sees and types."""

    def __init__(self, rules: Rules, names: Sequence[str], seat: int) -> None:
        self._names = [*map(printable, shown_names(names, rules.players, usual=rules.seat_names))]
        self._marks = marks(rules.players)
        self._seat = seat
        self._examples = [*rules.pack][:2]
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
        partners = self._side(standing.partners_of(view) if view.rules.sides else ())
        company = Sentence(", with {} as your partner", partners) if partners else ""
        self._console.print(Text(printable(rules_in_words(view.rules)), "bold"))
        self.say(Sentence("You are {}{}.", self._marks[self._seat], company))
        self.say("Type a choice or its number; or hint, rules, undo, help or quit.", "dim")
        self.tell(view.seen, view)

    def tell(self, events: Iterable[Event], view: View) -> None:
        """Say what has happened, which has led to this view."""
        for event, cause in with_causes(events):
            if isinstance(event, Dealt):
                self._console.print()
                self._console.print(Rule("New hand", style="dim"), width=self._width())
            sentence = sentence_for(event, cause, view)
            if isinstance(event, TrickWon):
                sentence = standing.trick_won_in_words(view, event.trick, event.number)
            elif isinstance(event, HandScored):
                for pile in standing.piles_in_words(scene_of(view), only_known=True):
                    self.say(Sentence("{}.", pile), "cyan")
            if sentence:
                self.say(sentence, _EMPHASIS.get(type(event), "cyan"))

    def table(self, view: View, menu: Menu) -> None:
        """Show the table, the hand and the choices."""
        scene = scene_of(view)
        parts: list[RenderableType] = [self._seats(scene)]
        if view.turn is not None:
            parts += self._auction(view)
            parts += self._facts(scene)
            parts += self._shown(scene)
            hand = self._hand(scene.hands[self._seat])
            gap = "  " if len(f"| Your hand  {hand} |") <= self._width() else "\n"
            parts += ["", Text.assemble(("Your hand", "bold"), gap, hand)]
        self._panel("Between hands" if view.turn is None else view.phase.capitalize(), parts)
        if view.prompt is not None:
            self.say(Sentence("{}.", as_sentence(view.prompt.text, view.rules)), "bold")
        self._console.print(self._choices(view, menu), width=self._width())
        if menu.is_optional:
            self.say("Or press Enter to say nothing.", "dim")

    def final(self, view: View) -> None:
        """Show the scores of a finished game."""
        verdict = "You win!" if self._seat in view.winners else "You lose."
        verdict = verdict if view.winners else "Nobody wins."
        self._panel("Game over", [self._seats(scene_of(view)), "", Text(verdict, "bold")])

    def help(self) -> None:
        """List what can be typed."""
        rows = Table.grid(padding=(0, 2))
        for example, meaning in _HELP.items():
            rows.add_row(
                Text(example.format(*self._examples), "bold"), Text(meaning.format(*self._examples))
            )
        self._console.print(rows)

    def rules(self, rules: Rules) -> None:
        """Tell how the game is played."""
        for line in rules.how_to_play().splitlines():
            self._console.print(Text(printable(line)), width=self._width())

    def say(self, sentence: str, style: str = "") -> None:
        """Print plain words, or a ``Sentence`` with its cards drawn and its names put in."""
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

    def _side(self, seats: Iterable[int]) -> Sentence:
        return Sentence.listing((self._marks[seat] for seat in seats), last=" and ")

    def _seats(self, scene: Scene) -> Table:
        view, rows = scene.view, standing.seat_rows(scene)
        is_in_hand = view.turn is not None
        labels = [*rows[0].counts] if is_in_hand else []
        shows_trick = scene.trick is not None and is_in_hand
        table = Table(box=None, header_style="dim", pad_edge=False)
        table.add_column()
        for label in ("score", *labels):
            table.add_column(printable(label), justify="right")
        table.add_column(("last trick" if scene.trick_is_finished else "trick") * shows_trick)
        for row in rows:
            said = self._text(row.said if is_in_hand else "")
            played = self._played(scene, row) if shows_trick else Text()
            last = Text("  ").join(filter(None, (played, said)))
            table.add_row(self._who(view, row), str(row.score), *map(row.count, labels), last)
        return table

    def _who(self, view: View, row: SeatRow) -> Text:
        place = view.rules.seat_names[row.seat] if view.rules.seat_names else ""
        tags = {
            place: place != self._names[row.seat],
            "you": row.is_you,
            "partner" if view.rules.sides else "your side": row.is_on_your_side,
            row.role: view.turn is not None,
            "dealer": row.is_dealer,
            "sits out": row.is_out and view.turn is not None,
        }
        held = ", ".join(tag for tag, holds in tags.items() if tag and holds)
        name = self._text(self._side([row.seat]))
        badge = f" {printable(row.badge)}" if row.badge and view.turn is not None else ""
        return Text.assemble(name, (f" ({printable(held)})" if held else "", "dim"), (badge, "red"))

    def _played(self, scene: Scene, row: SeatRow) -> Text:
        if not row.played:
            return Text()
        remarks = ["led"] * row.led + ["won" if scene.trick_is_finished else "winning"] * row.wins
        return Text.assemble(self._hand(row.played), (f" {', '.join(remarks)}", "dim"))

    def _auction(self, view: View) -> list[RenderableType]:
        """The calls, which may be looked at again until the first trick is over."""
        seats, rows = auction_of(view)
        if view.tricks or not rows:
            return []
        table = Table(box=None, header_style="dim", pad_edge=False)
        for seat in seats:
            table.add_column(Text((view.rules.seat_names or self._names)[seat]))
        for row in rows:
            table.add_row(*map(self._text, row))
        return ["", table]

    def _facts(self, scene: Scene) -> list[RenderableType]:
        view = scene.view
        contract, turned = standing.contract_in_words(view), standing.turned_up(scene)
        facts = [standing.trump_in_words(view), contract]
        if not set(turned) <= set(parts_of(contract)):
            way = "down" if view.rules.is_turned_down(view) else "up"
            facts.append(Sentence("Turned {}: {}", way, CardRun(turned)))
        facts += [*standing.piles_in_words(scene), standing.sides_in_words(view, self._marks)]
        facts += [Sentence("{}: {}", self._side(t.seats), t) for t in view.rules.tallies_for(view)]
        titles = standing.titles_of(view, [*view.sorted_hand()])
        facts.append(Sentence.listing(Sentence("{} is {}", *each) for each in titles.items()))
        if not scene.trick_is_finished:
            facts.append(standing.trick_in_words(scene))
        return ["", *map(self._text, filter(None, facts))] if any(facts) else []

    def _shown(self, scene: Scene) -> list[RenderableType]:
        """The cards that the other seats have face up, and whose card the person is to play."""
        lines: list[RenderableType] = [
            self._text(Sentence("{} shows {}", self._marks[seat], CardRun(filter(None, hand))))
            for seat, hand in enumerate(scene.hands)
            if seat != self._seat and any(hand)
        ]
        if scene.played_for is not None:
            whose = self._marks[scene.played_for]
            lines.append(self._text(Sentence("You play for {}", whose), "bold"))
        return ["", *lines] if lines else []

    def _hand(self, cards: Iterable[Card | None]) -> Text:
        return Text(" ").join(Text(FACE_DOWN) if c is None else self._picture(c) for c in cards)

    def _choices(self, view: View, menu: Menu) -> RenderableType:
        # One verb for all, such as "play", is said once.
        verbs = {action.verb for action in menu.actions}
        shared = len(verbs) == 1 and all(map(detail, menu.actions))
        numbered = menu.numbered
        items = []
        for number, action in enumerate(menu.actions, 1):
            words = as_typed(action, with_verb=not shared)
            if menu.seat is not None and (cards := _cards_implied(view, action)):
                words = Sentence("{} ({})", words, cards)
            label = f"{number:{len(str(numbered))}}) " if number <= numbered else ""
            items.append(Text.assemble((label, "dim"), self._text(words, "bold")))
        row = Table.grid(padding=(0, 2))
        row.add_row(f"{verbs.pop().capitalize()}:" if shared else "Choose:", Columns(items, (0, 2)))
        return row

    def _text(self, sentence: str, style: str = "") -> Text:
        text = Text()
        for part in parts_of(Sentence("{}", sentence)):
            if isinstance(part, SeatName):
                bold = " bold" if part.seat == self._seat else ""
                text.append(self._names[part.seat], style + bold)
            elif isinstance(part, str):
                text.append(printable(part), style)
            else:
                text.append(self._picture(part))
        return text

    def _picture(self, thing: Card | SuitSign) -> Text:
        has_symbol = thing.suit is not None and not self._console.options.ascii_only
        face = printable(str(face_of(thing) if has_symbol else thing))
        if self._console.color_system is None or self._console.no_color:
            return Text(face)
        # No-break spaces, so that a card is never split between two lines.
        margin = " " if self._console.options.ascii_only else "\u00a0"
        return Text(f"{margin}{face}{margin}", f"{face_of(thing).ink} on color(231)")
