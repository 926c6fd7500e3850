"""A multiplayer server for any installed game. Run this file, and open the address it prints."""

import argparse
import asyncio
import contextlib
import hashlib
import logging
import re
import secrets
from collections.abc import AsyncIterator
from pathlib import Path
from typing import Annotated, Any

import uvicorn
from fastapi import FastAPI, Request, WebSocket, WebSocketDisconnect
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, JSONResponse
from pydantic import BaseModel, Field, ValidationError

import trickengine
from trickengine import IllegalActionError, State, TrickEngineError, bots
from trickengine.records import Journal, Record

Message = dict[str, Any]


class NewTable(BaseModel, strict=True, extra="forbid"):
    game: str
    options: dict[str, bool | int | str | None] = {}
    # From seat 0 on. Bots take the seats that are null or left out.
    people: list[Annotated[str, Field(min_length=1, max_length=40)] | None]


class Hello(BaseModel, strict=True, extra="forbid"):
    token: str | None


class Move(BaseModel, strict=True, extra="forbid"):
    step: int
    action: str


class Table:
    """One game: its journal, its bots, and a queue of news for each connection."""

    def __init__(self, path: Path, pause: float) -> None:
        self.journal = Journal.open(path)
        record = self.journal.record
        self.names = record.players
        self.digests: list[str | None] = record.metadata["token_digests"]
        self.bot = bots.basic() if record.state.rules.basic_bot() else bots.random()
        self.queues: set[asyncio.Queue[State | Message]] = set()
        self.state = record.state
        self.moved = asyncio.Condition()
        self.house = asyncio.create_task(self.keep_going(pause))

    async def apply(self, action: str, **checks: Any) -> State:
        """Write a move, and only then tell everybody. A state never changes, so all share one."""
        async with self.moved:
            self.state = await asyncio.to_thread(self.journal.apply, action, **checks)
            for queue in self.queues:
                queue.put_nowait(self.state)
            self.moved.notify_all()
            return self.state

    def waits_for_a_person(self) -> bool:
        return self.state.turn is not None and self.digests[self.state.turn] is not None

    async def keep_going(self, pause: float) -> None:
        """Deal, and move for the bots, until the game is over."""
        while not self.state.is_over:
            async with self.moved:
                await self.moved.wait_for(lambda: not self.waits_for_a_person())
            await asyncio.sleep(pause * (4 if self.state.turn is None and self.state.step else 1))
            try:
                if not self.state.is_over:
                    await self.apply(await asyncio.to_thread(self.choose, self.state))
            except OSError:
                logging.exception("A move could not be saved, and will be tried again.")
                await asyncio.sleep(1)

    def choose(self, state: State) -> str:
        if state.turn is not None:
            return str(self.bot(state.view(state.turn)))
        if state.rules.is_open_ended and state.hands_scored >= state.rules.players:
            return "end"
        return str(state.legal_actions()[0])

    def news(self, state: State, seat: int | None) -> Message:
        """All that a client ever gets of the game comes from its view and its events."""
        view = state.view(seat)
        return {
            "type": "state",
            "step": state.step,
            "names": self.names,
            "view": view.to_dict(),
            "events": [event.to_dict() for event in state.events_for(seat)],
            "facts": view.facts.describe(self.names),
            "story": [text for event in view.seen if (text := event.describe(self.names))],
        }

    async def answer(self, text: str, seat: int | None) -> Message:
        try:
            move = Move.model_validate_json(text)
            state = await self.apply(move.action, seat=seat, step=move.step)
        except ValidationError:
            return refusal("malformed", 'A move is written {"step": 1, "action": "pass"}.')
        except IllegalActionError as error:
            return refusal(error.code, str(error))
        except trickengine.NotationError as error:
            return refusal("malformed", str(error))
        except (OSError, trickengine.RecordError):
            logging.exception("A move could not be saved.")
            return refusal("not_saved", "The move could not be saved. Please try again.")
        return {"type": "accepted", "step": state.step}

    async def serve(self, socket: WebSocket, seat: int | None) -> None:
        """Talk to one client until it leaves. A slow one holds up only its own queue."""
        queue: asyncio.Queue[State | Message] = asyncio.Queue()

        async def send_all() -> None:
            while True:
                item = await queue.get()
                await socket.send_json(item if isinstance(item, dict) else self.news(item, seat))

        queue.put_nowait(self.state)
        self.queues.add(queue)
        sender = asyncio.create_task(send_all())
        try:
            while True:
                queue.put_nowait(await self.answer(await receive(socket), seat))
        finally:
            self.queues.remove(queue)
            sender.cancel()
            await asyncio.gather(sender, return_exceptions=True)


def refusal(code: str, message: str) -> Message:
    return {"type": "refused", "code": code, "message": message}


def digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


async def receive(socket: WebSocket) -> str:
    frame = await socket.receive()
    if frame["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    return frame.get("text") or ""


def create_app(folder: Path, pause: float) -> FastAPI:
    tables: dict[str, Table] = {}

    @contextlib.asynccontextmanager
    async def lifespan(_app: FastAPI) -> AsyncIterator[None]:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        yield
        for table in tables.values():
            table.house.cancel()
            table.journal.close()

    app = FastAPI(lifespan=lifespan, openapi_url=None)

    @app.exception_handler(TrickEngineError)
    @app.exception_handler(RequestValidationError)
    def bad_request(_request: Request, error: Exception) -> JSONResponse:
        hint = 'A table is written {"game": "euchre", "people": ["Ann"]}.'
        text = str(error) if isinstance(error, TrickEngineError) else hint
        return JSONResponse(refusal("malformed", text), 422)

    @app.get("/")
    def page() -> FileResponse:
        return FileResponse(Path(__file__).with_name("page.html"))

    @app.get("/games")
    def games() -> tuple[str, ...]:
        return trickengine.game_names()

    @app.post("/tables")
    def new_table(request: NewTable) -> Message:
        rules = trickengine.get_game(request.game)(**request.options)
        if len(request.people) > rules.players:
            raise TrickEngineError(f"This game has only {rules.players} seats.")
        people = request.people + [None] * (rules.players - len(request.people))
        tokens = [None if person is None else secrets.token_urlsafe() for person in people]
        names = [person or f"Bot {seat}" for seat, person in enumerate(people)]
        # The header holds all that a restart needs, and yet no token.
        metadata = {"token_digests": [token and digest(token) for token in tokens]}
        name = secrets.token_hex(8)
        trickengine.save(
            Record(rules.new_game(), names, metadata=metadata), folder / f"{name}.jsonl"
        )
        return {"table": name, "tokens": tokens}

    def admit(name: str, text: str) -> tuple[Table, int | None] | Message:
        path = folder / f"{name}.jsonl"
        if not re.fullmatch("[0-9a-f]{16}", name) or not path.exists():
            return refusal("no_such_table", "There is no such table.")
        try:
            token = Hello.model_validate_json(text).token
            table = tables[name] = tables.get(name) or Table(path, pause)
        except (OSError, TrickEngineError):
            logging.exception("A table could not be opened.")
            return refusal("unavailable", "This table cannot be opened.")
        except ValidationError:
            return refusal("malformed", 'Begin with {"token": "..."}, or {"token": null} to watch.')
        if token is not None and digest(token) not in table.digests:
            return refusal("wrong_token", "That token has no seat at this table.")
        return table, None if token is None else table.digests.index(digest(token))

    @app.websocket("/tables/{name}")
    async def join(socket: WebSocket, name: str) -> None:
        await socket.accept()
        with contextlib.suppress(WebSocketDisconnect):
            verdict = admit(name, await receive(socket))
            if isinstance(verdict, dict):
                await socket.send_json(verdict)
                await socket.close(1008)
            else:
                await verdict[0].serve(socket, verdict[1])

    return app


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, default=8000)
    parser.add_argument("--tables", type=Path, default="tables", help="the folder of the journals")
    parser.add_argument("--pause", type=float, default=0.7, help="seconds before a bot moves")
    arguments = parser.parse_args()
    app = create_app(arguments.tables, arguments.pause)
    uvicorn.run(app, host="127.0.0.1", port=arguments.port, ws_max_size=4096)
