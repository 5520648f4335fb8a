"""A line is secret, and a sheet or a modifier is hidden. Either is stored sealed."""
