"""The GM's screen: a front end whose buttons make lines. It holds the secrets, so it serves this machine alone."""

from pathlib import Path

SITE = Path(__file__).parent
"""Where its templates, scripts and styles are."""
