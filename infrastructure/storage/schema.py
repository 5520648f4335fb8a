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


def as_declared(column: Column[Any]) -> Label[Any]:
    """SQLite lets another program put any type in any column. A cast keeps such a row readable, and so nameable."""
    return cast(column, column.type).label(column.name)


def create(connection: Connection) -> None:
    metadata.create_all(connection, checkfirst=False)
    for statement in _TRIGGERS[connection.dialect.name]:
        connection.exec_driver_sql(statement)
    connection.execute(book.insert().values(format=BOOK_FORMAT))
