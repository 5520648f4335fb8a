"""A sweep goes down one path many times. A sample of it runs every time, and the rest with `-m slow`."""

import pytest


def sampled(values, *quick):
    """Parameters of which only these are quick."""
    return [pytest.param(each, marks=() if each in quick else pytest.mark.slow) for each in values]
