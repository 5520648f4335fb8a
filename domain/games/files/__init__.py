"""Games that need no rule of their own, and so are written as a TOML file."""
