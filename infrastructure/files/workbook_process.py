"""A program of its own, which reads a workbook from its input and writes the first filled sheet as JSON.

A few bytes of a workbook can make the library ask for gigabytes, and it aborts the process that cannot have them.
So this runs apart from the book, with its memory capped, and imports nothing of Rollbook's.
"""

import io
import json
import os
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress

MOST_MEMORY = 130_000_000
MOST_CELLS = 1_000_000
MOST_TEXT = 5_000_000
DAMAGED, TOO_LARGE, NO_LIBRARY = 10, 11, 12


def _cap_memory() -> None:
    if sys.platform == "win32":
        import ctypes

        def peak() -> int:
            counters = (ctypes.c_size_t * 10)()
            ctypes.windll.psapi.GetProcessMemoryInfo(ctypes.c_void_p(-1), counters, ctypes.sizeof(counters))
            return int(counters[8 // ctypes.sizeof(ctypes.c_size_t)])  # PeakWorkingSetSize follows two DWORDs.

        _watch(peak)
    else:
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        if sys.platform == "darwin":
            _watch(lambda: resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
        else:
            with suppress(ValueError):  # A lower cap is already in force.
                resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))


def _watch(peak: Callable[[], int]) -> None:
    """For systems that do not enforce a resource limit."""

    def watch() -> None:
        while peak() < MOST_MEMORY:
            time.sleep(0.005)
        os._exit(TOO_LARGE)

    threading.Thread(target=watch, daemon=True).start()


def _text(value: object) -> str:
    return str(int(value)) if isinstance(value, float) and value.is_integer() else str(value)


def _first_sheet(data: bytes) -> dict[str, object]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    names = [
        sheet.name
        for sheet in book.sheets_metadata
        if sheet.visible == SheetVisibleEnum.Visible and sheet.typ == SheetTypeEnum.WorkSheet
    ]
    filled = (sheet for sheet in map(book.get_sheet_by_name, names) if sheet.height)
    sheet = next(filled, None)
    if sheet is None:
        return {"sheet": "", "rows": [], "more": False}
    if (sheet.total_height + 1) * (sheet.total_width + 1) > MOST_CELLS:
        raise MemoryError
    rows = [list(map(_text, row)) for row in sheet.to_python(skip_empty_area=False)]
    if sum(len(cell) for row in rows for cell in row) > MOST_TEXT:
        raise MemoryError
    return {"sheet": sheet.name, "rows": rows, "more": next(filled, None) is not None}


def main() -> int:
    _cap_memory()
    try:
        sys.stdout.buffer.write(json.dumps(_first_sheet(sys.stdin.buffer.read()), ensure_ascii=False).encode())
    except MemoryError:
        return TOO_LARGE
    except ImportError:
        return NO_LIBRARY
    except Exception as error:
        return TOO_LARGE if "limit" in str(error) else DAMAGED
    return 0


if __name__ == "__main__":
    sys.exit(main())
