"""Empty databases for the store's tests: an SQLite file, and a schema on a PostgreSQL server."""

import contextlib
import os
import secrets

import pytest
import sqlalchemy as sa

POSTGRES = os.environ.get("TRICKENGINE_TEST_POSTGRES")
KINDS = ["sqlite", "postgresql"]


def sql(url, statement):
    """Run a statement as another program would, and give its rows."""
    engine = sa.create_engine(url, poolclass=sa.NullPool)
    with engine.begin() as connection:
        result = connection.exec_driver_sql(statement)
        return [tuple(row) for row in result] if result.returns_rows else None


@contextlib.contextmanager
def empty_database(kind, folder):
    if kind == "sqlite":
        yield f"sqlite:///{folder / 'games.db'}"
        return
    if not POSTGRES:
        pytest.skip("set TRICKENGINE_TEST_POSTGRES to a URL")
    name = f"test_{secrets.token_hex(8)}"
    query = {"options": f"-csearch_path={name} -ctimezone=Asia/Tokyo", "application_name": name}
    sql(POSTGRES, f"CREATE SCHEMA {name}")
    try:
        yield sa.make_url(POSTGRES).update_query_dict(query).render_as_string(hide_password=False)
    finally:
        sql(POSTGRES, f"DROP SCHEMA {name} CASCADE")
