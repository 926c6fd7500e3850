"""A store's connections, and the transactions that hold whatever an app's engine is set to.

A transaction is set up in SQL, and tried again if its isolation level fails it. Changing the
driver's settings instead would outlast it, and so change how the app's own statements run.
"""

import contextlib
import os
import time
import weakref
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

import sqlalchemy as sa
from sqlalchemy.exc import StatementError

T = TypeVar("T")
Work = Callable[[sa.Connection], T]

# All in seconds. PostgreSQL cuts a stalled writer off before those who wait for it give up.
_POSTGRES_PATIENCE = 10.0
_LONGEST_STALL = 5.0
LONGEST_PAUSE = 0.25
# PostgreSQL's codes for a lock that is held, a serialization failure and a deadlock.
_WORTH_ANOTHER_TRY = ("55P03", "40001", "40P01")

_to_servers: weakref.WeakSet[sa.Engine] = weakref.WeakSet()


class Connections:
    """The connections to any database."""

    def __init__(self, url: sa.URL, engine: sa.Engine | None) -> None:
        self._is_ours = engine is None
        self._closes_each = False
        self.engine = engine or self._new_engine(url)
        self._mind_forks()

    def read(self, work: Work[T]) -> T:
        """What some queries give."""
        return self._run(work)

    def write(self, work: Work[T]) -> T:
        """Do some work in one transaction, and return once that is committed."""

        def whole(db: sa.Connection) -> T:
            with self._transaction(db):
                return work(db)

        return self._run(whole)

    @contextlib.contextmanager
    def leaving_none_open(self) -> Iterator[None]:
        """Close the connections that are used meanwhile, as not every server tells of a fork."""
        self._closes_each = isinstance(self.engine.pool, sa.QueuePool)
        try:
            yield
        finally:
            self._closes_each = False

    def close(self) -> None:
        """Close the connections, unless the engine is the app's."""
        if self._is_ours:
            self.engine.dispose()

    def _new_engine(self, url: sa.URL) -> sa.Engine:
        return sa.create_engine(url, hide_parameters=True, pool_pre_ping=True)

    def _mind_forks(self) -> None:
        _to_servers.add(self.engine)

    def _run(self, work: Work[T]) -> T:
        """Waiting for another writer here takes no connection, and lets signals through."""
        start, pause = time.monotonic(), 0.005
        while True:
            try:
                return self._try(work)
            except StatementError as error:
                # They are lines of a log, which would put every hand in the message.
                error.hide_parameters = True
                if time.monotonic() - start >= self._patience_for(error.orig):
                    raise
            time.sleep(pause)
            pause = min(2 * pause, LONGEST_PAUSE)

    def _try(self, work: Work[T]) -> T:
        with self.engine.connect() as db:
            if self._closes_each:
                db.detach()
            return work(db)

    def _patience_for(self, error: object) -> float:
        """For how many seconds work that met this error of the driver's is tried again."""
        return 0

    @contextlib.contextmanager
    def _transaction(self, db: sa.Connection) -> Iterator[None]:
        with db.execution_options(isolation_level="READ COMMITTED").begin():
            yield


@contextlib.contextmanager
def in_sql(db: sa.Connection, begin: str) -> Iterator[None]:
    """A transaction on a driver that is set to make none."""
    try:
        db.exec_driver_sql(begin)
        yield
        db.exec_driver_sql("COMMIT")
    except BaseException:
        # The database may have rolled back by itself, or the connection be lost.
        with contextlib.suppress(sa.exc.SQLAlchemyError):
            db.exec_driver_sql("ROLLBACK")
        raise


def driver_of(db: sa.Connection) -> Any:
    return db.connection.dbapi_connection


class PostgresConnections(Connections):
    def _patience_for(self, error: object) -> float:
        # These are the names of psycopg 3 and 2. Other drivers put the code in the message.
        code = getattr(error, "sqlstate", None) or getattr(error, "pgcode", None) or str(error)
        return _POSTGRES_PATIENCE * any(each in code for each in _WORTH_ANOTHER_TRY)

    @contextlib.contextmanager
    def _transaction(self, db: sa.Connection) -> Iterator[None]:
        is_autocommit = getattr(driver_of(db), "autocommit", False)
        with db.begin(), in_sql(db, "BEGIN") if is_autocommit else contextlib.nullcontext():
            db.exec_driver_sql(
                "SELECT set_config('lock_timeout', '20ms', true), "
                f"set_config('idle_in_transaction_session_timeout', '{_LONGEST_STALL}s', true)"
            ).close()
            yield


def _after_fork() -> None:
    """The child leaves the parent's sockets to it, and opens its own."""
    for engine in list(_to_servers):
        engine.dispose(close=False)


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_after_fork)
