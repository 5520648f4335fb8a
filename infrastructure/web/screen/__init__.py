"""The GM's screen: a front end whose buttons make lines. It holds the secrets, so it serves this machine alone."""
