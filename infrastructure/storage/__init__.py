"""The event store: eventsourcing on SQLAlchemy Core."""
