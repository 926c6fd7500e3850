"""A multiplayer server for any installed game. Run this file, and open the address it prints."""

import argparse
import asyncio
import contextlib
import hashlib
import logging
import os
import secrets
from pathlib import Path
from typing import Any, NoReturn

import uvicorn
from fastapi import FastAPI, Request, WebSocket, WebSocketDisconnect
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, JSONResponse, Response
from pydantic import BaseModel, ValidationError
from sqlalchemy.exc import SQLAlchemyError

import trickengine
from trickengine import IllegalActionError, NotationError, TrickEngineError, bots, render
from trickengine.records import GameNotFoundError, GameStore, Journal, Record, StoredGame

Message = dict[str, Any]
LONGEST_NAME = 40


class NewTable(BaseModel, strict=True, extra="forbid"):
    game: str
    options: dict[str, bool | int | str | None] = {}
    # From seat 0 on. Bots take the seats that are empty, null or left out.
    people: list[str | None]


class Hello(BaseModel, strict=True, extra="forbid"):
    token: str | None


class Move(BaseModel, strict=True, extra="forbid"):
    step: int
    action: str


class Table:
    """A game while anybody is connected to it: its bots, and a queue of news for each client."""

    def __init__(self, store: GameStore, game: StoredGame, pause: float) -> None:
        self.store, self.game, self.pause = store, game, pause
        self.digests = game.record.metadata["token_digests"]
        self.bot = bots.basic() if game.state.rules.basic_bot() else bots.random()
        self.queues: set[asyncio.Queue[StoredGame | Message]] = set()
        self.writing = asyncio.Lock()
        self.house = asyncio.create_task(self.keep_going())

    def tell(self, item: StoredGame | Message) -> None:
        for queue in self.queues:
            queue.put_nowait(item)

    async def apply(self, action: str, **checks: Any) -> StoredGame:
        """Write a move. Then tell all what the store holds, as a failed write may have landed."""
        async with self.writing:
            try:
                return await asyncio.to_thread(self.store.apply, self.game.id, action, **checks)
            finally:
                if (game := await asyncio.to_thread(self.store.get, self.game.id)) != self.game:
                    self.game = game
                    self.tell(game)
                    if self.house.done():
                        self.house = asyncio.create_task(self.keep_going())

    async def keep_going(self) -> None:
        """Deal, and move for the bots, until only people are waited for or the game is over."""
        while not self.game.state.is_over:
            game, state = self.game, self.game.state
            # People need longer to take in a result, or a trick before a bot's lead covers it.
            trick = state.trick if state.tricks else None
            is_lead = trick is not None and not trick.cards and not self.digests[trick.leader]
            is_result = state.turn is None and state.step > 0
            await asyncio.sleep(self.pause * (4 if is_result else 3 if is_lead else 1))
            try:
                if move := await asyncio.to_thread(self.bots_move, state):
                    await self.apply(move[1], seat=move[0], revision=game.revision)
                elif state.waiting_for:
                    if self.game is game:
                        return
                elif state.rules.is_open_ended and state.hands_scored >= state.rules.players:
                    await self.apply("end", revision=game.revision)
                else:
                    await self.apply(str(state.legal_actions()[0]), revision=game.revision)
            except Exception:
                if self.game is game:
                    logging.exception("Table %s is stuck.", game.id)
                    self.tell({"type": "trouble", "message": "The table is stuck. Trying again…"})
                    await asyncio.sleep(1 + 4 * self.pause)

    def bots_move(self, state: trickengine.State) -> tuple[int, str] | None:
        """The first move that a bot makes. Those that may act out of turn are asked first."""
        seats = [seat for seat, digest in enumerate(self.digests) if not digest]
        for seat in sorted(seats, key=lambda seat: seat in state.waiting_for):
            view = state.view(seat)
            if view.legal_actions() and (action := self.bot(view)) is not None:
                return seat, str(action)
        return None

    async def answer(self, text: str, seat: int | None) -> Message:
        try:
            move = Move.model_validate_json(text)
            game = await self.apply(move.action, seat=seat, revision=move.step)
        except ValidationError:
            return refusal("malformed", 'A move is written {"step": 1, "action": "pass"}.')
        except (IllegalActionError, NotationError) as error:
            return refusal(error.code.replace("bad_notation", "malformed"), str(error))
        except (SQLAlchemyError, TrickEngineError):
            logging.exception("A move could not be saved.")
            return refusal("not_saved", "The move could not be saved. Please try again.")
        return {"type": "accepted", "step": game.revision}

    async def serve(self, socket: WebSocket, seat: int | None) -> NoReturn:
        """Talk to one client until it leaves. A slow one holds up only its own queue."""
        queue: asyncio.Queue[StoredGame | Message] = asyncio.Queue()

        async def send_all() -> None:
            with contextlib.suppress(WebSocketDisconnect, RuntimeError):  # The client has left.
                while item := await queue.get():
                    await socket.send_json(item if isinstance(item, dict) else news(item, seat))

        queue.put_nowait(self.game)
        self.queues.add(queue)
        sender = asyncio.create_task(send_all())
        try:
            while True:
                queue.put_nowait(await self.answer(await receive(socket), seat))
        finally:
            self.queues.remove(queue)
            sender.cancel()


def news(game: StoredGame, seat: int | None) -> Message:
    """All that a client ever gets of the game comes from its view and its events."""
    view, names = game.state.view(seat), game.record.names
    return {
        "type": "state",
        "step": game.revision,
        "names": names,
        "view": view.to_dict(),
        "events": [event.to_dict() for event in game.state.events_for(seat)],
        "hands": len(game.state.results),
        "table": render.table_data(view, names, game.state.results),
    }


def settings(name: str, request: Request) -> Message:
    """A game's options for the lobby's form, and what the form's texts in the query come to."""
    game, form = trickengine.get_game(name), request.query_params
    rules = game(**{o.name: o.parse(form[o.name]) for o in game.options() if o.name in form})
    keys = ("name", "description", "default", "choices", "minimum", "maximum", "optional")
    fields = [{key: getattr(option, key) for key in keys} for option in game.options()]
    return {"fields": fields, "options": rules.to_dict(), "players": rules.players}


def refusal(code: str, message: str) -> Message:
    return {"type": "refused", "code": code, "message": message}


def digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


async def receive(socket: WebSocket) -> str:
    frame = await socket.receive()
    if frame["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    return frame.get("text") or ""


def create_app(folder: Path, pause: float, database: str | None = None) -> FastAPI:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    store = GameStore(database or folder / "tables.db")
    tables: dict[str, Table] = {}
    app = FastAPI(openapi_url=None)
    page, script = Path(__file__).with_name("page.html"), render.table_script()
    app.add_api_route("/", lambda: FileResponse(page))
    app.add_api_route("/card-table.js", lambda: Response(script, media_type="text/javascript"))
    app.add_api_route("/games", trickengine.game_names)
    app.add_api_route("/games/{name}", settings)

    @app.exception_handler(TrickEngineError)
    @app.exception_handler(RequestValidationError)
    def bad_request(_request: Request, error: Exception) -> JSONResponse:
        hint = 'A table is written {"game": "euchre", "people": ["Ann"]}.'
        text = str(error) if isinstance(error, TrickEngineError) else hint
        return JSONResponse(refusal("malformed", text), 422)

    @app.post("/tables")
    def new_table(request: NewTable) -> Message:
        rules = trickengine.get_game(request.game)(**request.options)
        people = [(person or "").strip() or None for person in request.people]
        if any(people[rules.players :]):
            raise TrickEngineError(f"This game has only {rules.players} seats.")
        if any(len(person) > LONGEST_NAME for person in filter(None, people)):
            raise TrickEngineError(f"A name may have at most {LONGEST_NAME} characters.")
        people = (people + [None] * rules.players)[: rules.players]
        tokens = [None if person is None else secrets.token_urlsafe() for person in people]
        names = [person or f"Bot {seat}" for seat, person in enumerate(people)]
        # The header holds all that a restart needs, and yet no token.
        metadata = {"token_digests": [token and digest(token) for token in tokens]}
        table = store.create(Record(rules.new_game(), names, metadata=metadata))
        return {"table": table, "tokens": tokens}

    def find(name: str) -> StoredGame:
        """A table from the store. One that release 1.0 left as a journal is first copied there."""
        with contextlib.suppress(GameNotFoundError):
            return store.get(name)
        if name.isalnum() and os.path.isfile(path := folder / f"{name}.jsonl"):
            with Journal.open(path) as journal:
                store.create(journal.record, id=name)
        return store.get(name)

    async def attend(socket: WebSocket, name: str) -> Message:
        """Serve a client until it leaves, or give the reason not to."""
        try:
            token, game = Hello.model_validate_json(await receive(socket)).token, find(name)
        except ValidationError:
            return refusal("malformed", 'Begin with {"token": "..."}, or {"token": null} to watch.')
        except GameNotFoundError:
            return refusal("no_such_table", "There is no such table.")
        except (OSError, SQLAlchemyError, TrickEngineError):
            logging.exception("A table could not be opened.")
            return refusal("unavailable", "This table cannot be opened.")
        if token is not None and digest(token) not in game.record.metadata["token_digests"]:
            return refusal("wrong_token", "That token has no seat at this table.")
        table = tables[name] = tables.get(name) or Table(store, game, pause)
        try:
            await table.serve(socket, None if token is None else table.digests.index(digest(token)))
        finally:
            if not table.queues:
                tables.pop(name).house.cancel()

    @app.websocket("/tables/{name}")
    async def join(socket: WebSocket, name: str) -> None:
        await socket.accept()
        with contextlib.suppress(WebSocketDisconnect):
            await socket.send_json(await attend(socket, name))
            await socket.close(1008)

    return app


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, default=8000)
    parser.add_argument("--tables", type=Path, default="tables", help="the folder of the games")
    parser.add_argument("--database", help="a database URL, in place of SQLite in that folder")
    parser.add_argument("--pause", type=float, default=0.7, help="seconds before a bot moves")
    arguments = parser.parse_args()
    app = create_app(arguments.tables, arguments.pause, arguments.database)
    uvicorn.run(app, host="127.0.0.1", port=arguments.port, ws_max_size=4096)
