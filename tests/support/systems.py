"""What a test needs of the machine that runs it."""

import os
import sys

import pytest

WINDOWS = sys.platform == "win32"


def needs_posix(what):
    return pytest.mark.skipif(WINDOWS, reason=f"needs POSIX: {what}")


def skip_without(reason):
    """CI sets ROLLBOOK_TEST_EVERYTHING, so that a missing server or browser cannot pass unseen."""
    (pytest.fail if os.environ.get("ROLLBOOK_TEST_EVERYTHING") else pytest.skip)(reason)
