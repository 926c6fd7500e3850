"""The game of the offline app, which the page calls in its Web Worker through ``answer``."""

import json
from collections.abc import Callable
from typing import Any

import host
import trickengine
from host import Message
from trickengine import OptionError, Rules, State, TrickEngineError, analysis, records, render
from trickengine.records import Record

YOU = 0
SECONDS_A_HINT = 1.5
SECONDS_A_REVIEW = 60


class App:
    """One person against bots. Each method that changes the game gives the news of it."""

    games = staticmethod(trickengine.game_names)
    settings = staticmethod(host.settings)

    def __init__(self, report: Callable[[int, int], None]) -> None:
        self.report = report

    def start(self, wanted: Message) -> Message:
        rules = host.rules_for(wanted["game"], wanted["options"])
        bots = [f"Bot {seat}" for seat in range(1, rules.players)]
        names = [wanted["people"][YOU] or "Player", *bots]
        return self.sit(Record(rules.new_game().deal(), names, metadata={"level": wanted["level"]}))

    def resume(self, log: str) -> Message:
        [record] = records.reads(log)
        return self.sit(record)

    def rematch(self) -> Message:
        return self.move_to(self.state.rules.new_game().deal())

    def sit(self, record: Record) -> Message:
        self.names, self.metadata = record.names, record.metadata
        self.bot = host.bot_for(record.state.rules, record.metadata["level"])
        return self.move_to(record.state)

    def move_to(self, state: State) -> Message:
        self.state: State = state
        return {
            "table": render.table_data(state.view(YOU), self.names, state.results),
            "log": trickengine.dumps(self.record()),
            "game": state.rules.name,
            "progress": host.progress(state),
            "pauses": host.pauses(state, [YOU]),
            "isOver": state.is_over,
            "isResult": state.turn is None,
            "canHint": YOU in state.waiting_for,
            "canUndo": any(seat == YOU for seat, _ in state.history),
        }

    def record(self) -> Record:
        return Record(self.state, self.names, metadata=self.metadata)

    def think(self) -> tuple[int, str] | None:
        """A bot's move, which the page makes once the person has had time to follow."""
        return host.bots_move(self.state, self.bot, [YOU])

    def play(self, actions: list[str], seat: int = YOU) -> Message:
        state = self.state
        for action in actions:
            state = state.apply(action, seat=seat)
        return self.move_to(state)

    def deal(self) -> Message:
        return self.move_to(self.state.apply(host.tables_move(self.state)))

    def undo(self) -> Message:
        """Go back to the person's last choice. Cards that are chosen together are one choice."""
        state = self.state
        while (before := state.previous) and state.last_action:
            is_yours, state = state.last_action[0] == YOU, before
            if is_yours and host.half_way(state) != YOU:
                return self.move_to(state)
        return self.move_to(self.state)

    def hint(self) -> list[Message]:
        """What to do and why, for each card where several are chosen together."""
        state, hints = self.state, []
        prompt = state.view(YOU).prompt
        count = prompt.count if prompt else 1
        for _ in range(count):
            view = state.view(YOU)
            best = analysis.advise(view, seed=0, seconds=SECONDS_A_HINT / count)[0]
            what, why = view.label(best.action), best.reason.printed
            hints.append({"action": str(best.action), "what": what, "why": why})
            state = state.apply(best.action, seat=YOU)
        return hints

    def how_to_play(self) -> str:
        rules: Rules = self.state.rules
        return rules.how_to_play()

    def review(self) -> Message:
        """A replay of the game, with remarks on the person's choices."""
        record = self.record()
        seconds = SECONDS_A_REVIEW / max(1, sum(seat == YOU for seat, _ in self.state.history))
        found = analysis.review(record, YOU, seconds=seconds, progress=self.report)
        page = render.to_html(record, remarks=found)
        return {
            "page": page,
            "mistakes": len(found.mistakes),
            "judged": found.judged,
            "skipped": found.skipped,
        }

    def answer(self, request: str) -> str:
        """Call a method by its name. Both ways it is JSON, so no Python object reaches the page."""
        name, *arguments = json.loads(request)
        result: Any
        try:
            result = {"result": getattr(self, name)(*arguments)}
        except TrickEngineError as error:
            options = error.options if isinstance(error, OptionError) else ()
            result = {"error": {"message": str(error), "options": options}}
        return json.dumps(result)
