"""A seat or a watcher at a served table, with its own copy of the log. It trusts the server for nothing."""
