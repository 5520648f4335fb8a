"""What only Windows itself can say of a console or a pipe."""

import ctypes
import sys
from ctypes import wintypes

_VIRTUAL_TERMINAL_PROCESSING = 4
_PIPE_LOCAL_INFORMATION = 24
_DISCONNECTED, _CLOSING = 1, 4


class _PipeInformation(ctypes.Structure):
    _fields_ = (("before", wintypes.ULONG * 8), ("state", wintypes.ULONG), ("end", wintypes.ULONG))


if sys.platform == "win32":
    import msvcrt

    def _handle(descriptor: int) -> wintypes.HANDLE:
        return wintypes.HANDLE(msvcrt.get_osfhandle(descriptor))

    def enable_colour(descriptor: int) -> bool:
        """Whether the console now obeys colour codes. The classic one prints them raw until it is asked not to."""
        kernel, handle, mode = ctypes.windll.kernel32, _handle(descriptor), wintypes.DWORD()
        if not kernel.GetConsoleMode(handle, ctypes.byref(mode)):
            return False
        return bool(kernel.SetConsoleMode(handle, mode.value | _VIRTUAL_TERMINAL_PROCESSING))

    def is_closed_pipe(descriptor: int) -> bool:
        """An empty write would tell too, but some readers take one for the end of their input."""
        status, pipe = (ctypes.c_void_p * 2)(), _PipeInformation()
        failed = ctypes.windll.ntdll.NtQueryInformationFile(
            _handle(descriptor), status, ctypes.byref(pipe), ctypes.sizeof(pipe), _PIPE_LOCAL_INFORMATION
        )
        return not failed and pipe.state in (_DISCONNECTED, _CLOSING)
