"""The files that a line may read: those on the disk, or only those that a page sent with it."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path, PurePosixPath

from rollbook.domain.kernel.messages import short, tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.value import Value
from rollbook.domain.registry import GameFile
from rollbook.domain.syntax.cells import Row, Warn
from rollbook.infrastructure.files.game_files import game_in
from rollbook.infrastructure.files.reading import check_size, path_of, read_bytes


class Disk(Value):
    folder: Path = Path()
    """A second place to look: that of the script which names the files."""

    def rows(self, name: str, encoding: str | None, warn: Warn) -> list[Row]:
        name = self._found(name)
        return _rows_in(read_bytes(name), name, encoding, warn)

    def content(self, name: str, largest: int) -> bytes:
        return read_bytes(self._found(name), largest)

    def game(self, name: str, warn: Warn) -> GameFile:
        """The files that it names are looked for beside it."""

        def rows(other: str) -> Sequence[Row]:
            relative = Path(other)
            if relative.anchor or ".." in relative.parts:
                raise Refusal(
                    tr("A game reads files only from its own folder, or from one inside it. Move the file there.")
                )
            return self.rows(str(path_of(name).parent.absolute() / relative), None, warn)

        name = self._found(name)
        return game_in(read_bytes(name), name, rows, warn)

    def _found(self, name: str) -> str:
        with suppress(OSError, ValueError):
            if (self.folder / name).exists() and not Path(name).exists():
                return str(self.folder / name)
        return name


class Uploads(Value):
    """A name is only ever a key to these, and never a path."""

    files: Mapping[str, bytes] = {}

    def rows(self, name: str, encoding: str | None, warn: Warn) -> list[Row]:
        if name not in self.files:
            raise Refusal(
                tr(
                    "The screen opens no file by its name, such as {file}. "
                    "Upload a sheet under Add characters, and a deck or a table under The table.",
                    file=short(name),
                )
            )
        check_size(self.files[name], name)
        return _rows_in(self.files[name], name, encoding, warn)

    def content(self, name: str, largest: int) -> bytes:
        if name not in self.files:
            raise Refusal(tr("The screen opens no file by its name. Upload it under Library."))
        check_size(self.files[name], name, largest)
        return self.files[name]

    def game(self, name: str, warn: Warn) -> GameFile:
        def rows(other: str) -> Sequence[Row]:
            if (file := PurePosixPath(other).name) not in self.files:
                raise Refusal(tr("The game also needs {file}. Choose all its files at once.", file=short(file)))
            return self.rows(file, None, warn)

        if name not in self.files:
            raise Refusal(tr("The screen opens no file by its name. Upload the game's file under Evenings."))
        return game_in(self.files[name], name, rows, warn)


Files = Disk | Uploads
DISK = Disk()


def shipped_game(system: str, warn: Warn) -> GameFile:
    return DISK.game(str(Path(__file__).with_name("games") / f"{system}.toml"), warn)._replace(is_shipped=True)


def _rows_in(data: bytes, name: str, encoding: str | None, warn: Warn) -> list[Row]:
    from rollbook.infrastructure.files.spreadsheets import rows_in

    return rows_in(data, name, encoding, warn)
