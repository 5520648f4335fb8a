"""A session or a class report as a CSV file."""
