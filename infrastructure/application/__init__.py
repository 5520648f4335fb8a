"""The application service: the one door to sessions, for every front end."""
