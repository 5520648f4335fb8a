"""The cells of an Excel or OpenDocument workbook."""

import io
import json
import subprocess
import sys
import zipfile
import zlib

from rollbook.domain.kernel.messages import short, tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.syntax.cells import Warn
from rollbook.infrastructure.files import workbook_process

LARGEST_UNPACKED = 20_000_000
_MOST_PARTS = 2000
_SECONDS = 20


def workbook_cells(data: bytes, name: str, warn: Warn) -> list[list[str]]:
    """The rows of its first sheet that is neither hidden nor empty."""
    if data.startswith(b"PK"):
        _check_parts(data, name)
    program = [sys.executable, "-P", workbook_process.__file__]
    try:
        done = subprocess.run(program, input=data, capture_output=True, timeout=_SECONDS)
    except subprocess.TimeoutExpired:
        raise _too_large(name) from None
    if done.returncode not in (0, workbook_process.DAMAGED, 1):
        raise _too_large(name)
    if done.returncode:
        raise _damaged(name)
    found = json.loads(done.stdout)
    sheet = " ".join(filter(str.isprintable, short(found["sheet"]).split()))
    if found["widths"][0] == 1 < max(found["widths"]):
        raise Refusal(
            tr(
                "The first sheet of {file}, {sheet}, may be only a cover. Save the one that you mean by itself.",
                file=name,
                sheet=sheet,
            )
        )
    if len(found["widths"]) > 1:
        warn(tr("{file} has several sheets. Only the first, {sheet}, was read.", file=name, sheet=sheet))
    rows: list[list[str]] = found["rows"]
    return rows


def _check_parts(data: bytes, name: str) -> None:
    if data.count(b"PK\x01\x02") > _MOST_PARTS:
        raise _too_large(name)
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            parts = archive.infolist()
            if sum(part.file_size for part in parts) > LARGEST_UNPACKED:
                raise _too_large(name)
            if any(part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for part in parts):
                raise _damaged(name)
            for part in parts:
                with archive.open(part) as file:  # A part longer than it claims fails its checksum here.
                    file.read(part.file_size + 1)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError):
        raise _damaged(name) from None


def _damaged(name: str) -> Refusal:
    return Refusal(
        tr("{file} is damaged, has a password, or is not an .xlsx, .xls or .ods workbook. Save it as CSV.", file=name)
    )


def _too_large(name: str) -> Refusal:
    return Refusal(
        tr(
            "{file} unpacks to more than Rollbook reads, or has a stray cell far from the rest. "
            "Copy the rows that matter to a new workbook.",
            file=name,
        )
    )
