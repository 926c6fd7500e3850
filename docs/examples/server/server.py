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
from fastapi.responses import FileResponse, HTMLResponse, JSONResponse, Response
from pydantic import BaseModel, ValidationError
from sqlalchemy.exc import SQLAlchemyError

import host
import trickengine
from host import Message
from trickengine import IllegalActionError, NotationError, TrickEngineError, render
from trickengine.records import (
    GameExistsError,
    GameNotFoundError,
    GameStore,
    Journal,
    Record,
    StoredGame,
)

HERE = Path(__file__).parent
LONGEST_NAME = 40


class NewTable(BaseModel, strict=True, extra="forbid"):
    game: str
    options: dict[str, bool | int | str | None] = {}
    # From seat 0 on. Bots take the seats that are empty, null or left out.
    people: list[str | None]
    level: host.Level = "medium"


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
        self.people = [seat for seat, digest in enumerate(self.digests) if digest]
        self.bot = host.bot_for(game.state.rules, game.record.metadata.get("level", "medium"))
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
            pause = asyncio.sleep(self.pause * host.pauses(state, self.people))
            thinking = asyncio.to_thread(host.bots_move, state, self.bot, self.people)
            try:
                move, _ = await asyncio.gather(thinking, pause)
                if move:
                    await self.apply(move[1], seat=move[0], revision=game.revision)
                elif not state.waiting_for:
                    await self.apply(host.tables_move(state), revision=game.revision)
                elif self.game is game:
                    return
            except Exception:
                if self.game is game:
                    logging.exception("Table %s is stuck.", game.id)
                    self.tell({"type": "trouble", "message": "The table is stuck. Trying again…"})
                    await asyncio.sleep(1 + 4 * self.pause)

    async def answer(self, text: str, seat: int | None) -> Message:
        if text == "ping":
            return {"type": "pong"}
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
        "progress": host.progress(game.state),
        "table": render.table_data(view, names, game.state.results),
    }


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
    script = render.table_script()
    app.add_api_route("/", lambda: FileResponse(HERE / "page.html"))
    app.add_api_route("/lobby.js", lambda: FileResponse(HERE / "lobby.js"))
    app.add_api_route("/lobby.css", lambda: FileResponse(HERE / "lobby.css"))
    app.add_api_route("/card-table.js", lambda: Response(script, media_type="text/javascript"))
    app.add_api_route("/games", trickengine.game_names)

    @app.get("/games/{name}")
    def settings(name: str, request: Request) -> Message:
        return host.settings(name, request.query_params)

    @app.exception_handler(TrickEngineError)
    @app.exception_handler(RequestValidationError)
    def bad_request(_request: Request, error: Exception) -> JSONResponse:
        hint = 'A table is written {"game": "euchre", "people": ["Ann"]}.'
        text = str(error) if isinstance(error, TrickEngineError) else hint
        options = error.options if isinstance(error, trickengine.OptionError) else ()
        return JSONResponse({**refusal("malformed", text), "options": options}, 422)

    @app.post("/tables")
    def new_table(request: NewTable) -> Message:
        rules = host.rules_for(request.game, request.options)
        people = [(person or "").strip() or None for person in request.people]
        if any(people[rules.players :]):
            raise TrickEngineError(f"This game has only {rules.players} seats.")
        if any(len(person) > LONGEST_NAME for person in filter(None, people)):
            raise TrickEngineError(f"A name may have at most {LONGEST_NAME} characters.")
        people = (people + [None] * rules.players)[: rules.players]
        tokens = [None if person is None else secrets.token_urlsafe() for person in people]
        names = [person or f"Bot {seat}" for seat, person in enumerate(people)]
        # The header holds all that a restart needs, and yet no token.
        digests = [token and digest(token) for token in tokens]
        metadata = {"token_digests": digests, "level": request.level}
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

    def finished(name: str) -> Record:
        if not (game := find(name)).state.is_over:
            raise TrickEngineError("This game is not over yet.")
        return game.record

    @app.get("/tables/{name}/replay")
    def replay(name: str) -> HTMLResponse:
        return HTMLResponse(render.to_html(finished(name)))

    @app.post("/tables/{name}/rematch")
    async def rematch(name: str, hello: Hello) -> Message:
        """The same seats and tokens at a new table, which is the same for all who ask."""
        old = await asyncio.to_thread(finished, name)
        if hello.token is None or digest(hello.token) not in old.metadata["token_digests"]:
            raise TrickEngineError("Only a player can ask for a rematch.")
        table = digest(f"after {name}")[:32]
        record = Record(old.state.rules.new_game(), old.players, metadata=old.metadata)
        with contextlib.suppress(GameExistsError):
            await asyncio.to_thread(store.create, record, id=table)
        if name in tables:
            tables[name].tell({"type": "rematch", "table": table})
        return {"table": table}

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
