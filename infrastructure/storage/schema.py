"""The tables of a book, and the triggers that keep them append-only."""

from typing import Any

from sqlalchemy import (
    BigInteger,
    Column,
    Connection,
    Integer,
    Label,
    LargeBinary,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
    cast,
)

BOOK_FORMAT = 1

metadata = MetaData()
_Serial = BigInteger().with_variant(Integer, "sqlite")

book = Table("rollbook_book", metadata, Column("format", Integer, nullable=False))

events = Table(
    "rollbook_events",
    metadata,
    Column("id", _Serial, primary_key=True),
    Column("originator_id", Text, nullable=False),
    Column("originator_version", BigInteger, nullable=False),
    Column("topic", Text, nullable=False),
    Column("state", LargeBinary, nullable=False),
    UniqueConstraint("originator_id", "originator_version"),
)

# An index of the streams, and the seeds, which must stay out of the log. No game state is here.
sessions = Table(
    "rollbook_sessions",
    metadata,
    Column("position", _Serial, primary_key=True),
    Column("id", Text, nullable=False, unique=True),
    Column("name", Text, nullable=False),
    Column("system", Text, nullable=False),
    Column("parent", Text),
    Column("table_seed", LargeBinary, nullable=False),
    Column("screen_seed", LargeBinary, nullable=False),
)

_REFUSAL = "'Rollbook never changes or deletes what it has recorded'"
_TRIGGERS = {
    "sqlite": [
        f"CREATE TRIGGER {table.name}_no_{change.lower()} BEFORE {change} ON {table.name} "
        f"BEGIN SELECT RAISE(ABORT, {_REFUSAL}); END"
        for table in (events, sessions)
        for change in ("UPDATE", "DELETE")
    ],
    "postgresql": [
        "CREATE OR REPLACE FUNCTION rollbook_refuse() RETURNS trigger LANGUAGE plpgsql "
        f"AS $$ BEGIN RAISE EXCEPTION {_REFUSAL}; END $$",
        *(
            f"CREATE TRIGGER {table.name}_append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON {table.name} "
            "FOR EACH STATEMENT EXECUTE FUNCTION rollbook_refuse()"
            for table in (events, sessions)
        ),
    ],
}

# Whoever could have been the first to write is a GM too. PUBLIC, which is no row of pg_roles, is never one.
_OTHER_GMS = """
    SELECT quote_ident(rolname) FROM pg_roles WHERE rolname <> 'pg_database_owner' AND oid IN (
        SELECT datdba FROM pg_database WHERE datname = current_database()
        UNION SELECT grantee FROM pg_namespace, aclexplode(nspacl)
        WHERE nspname = current_schema() AND privilege_type = 'CREATE'
    )
"""
_GRANTS = (
    f"GRANT SELECT, INSERT ON {book.name}, {events.name}, {sessions.name}",
    f"GRANT USAGE, SELECT ON {events.name}_id_seq, {sessions.name}_position_seq",  # pg_dump reads them.
)


def as_declared(column: Column[Any]) -> Label[Any]:
    """SQLite lets another program put any type in any column. A cast keeps such a row readable, and so nameable."""
    return cast(column, column.type).label(column.name)


def create(connection: Connection) -> None:
    metadata.create_all(connection, checkfirst=False)
    for statement in _TRIGGERS[connection.dialect.name]:
        connection.exec_driver_sql(statement)
    connection.execute(book.insert().values(format=BOOK_FORMAT))
    if connection.dialect.name == "postgresql":
        _share(connection)


def _share(connection: Connection) -> None:
    """PostgreSQL gives a new table to its maker alone."""
    roles = ", ".join(connection.exec_driver_sql(_OTHER_GMS).scalars())
    for grant in _GRANTS:
        connection.exec_driver_sql(f"{grant} TO {roles}", execution_options={"no_parameters": True})
