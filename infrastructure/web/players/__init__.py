"""The players' site."""

from pathlib import Path

SITE = Path(__file__).parent
"""Where its templates, scripts and styles are."""
