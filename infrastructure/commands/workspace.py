"""What one user has open: a book or an export, and the current session in it."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext, suppress

from rollbook.domain.kernel.messages import is_speaking, speaking, tr
from rollbook.domain.kernel.refusal import Misuse, Refusal
from rollbook.domain.protocol.game import AnyGame
from rollbook.domain.registry import Registry
from rollbook.domain.syntax.cells import Loader
from rollbook.domain.table.prepared import Shelf
from rollbook.infrastructure.application.access import Access, Actor, Export, check_writable
from rollbook.infrastructure.application.service import Rollbook
from rollbook.infrastructure.commands.options import Options
from rollbook.infrastructure.commands.voice import Voice, language_of_environment
from rollbook.infrastructure.files import settings
from rollbook.infrastructure.files.sources import Files
from rollbook.infrastructure.logformat.listings import Listing, find_listing, no_session_yet
from rollbook.infrastructure.results import Replayed


class _NoSession(Refusal):
    pass


class Workspace:
    def __init__(
        self,
        options: Options,
        *,
        remember: bool = True,
        games: Registry | None = None,
        voice: Voice | None = None,
        copy: Export | None = None,
    ) -> None:
        """With `remember`, the session last made or chosen is the current one next time too.

        `copy` is looked at in place of a book.
        """
        self.ambient = options.lang or language_of_environment()
        """The language that the program was started in, if it was given one."""
        self.voice = voice or Voice()
        self.voice.turn_to(self.ambient)
        self.app = Rollbook(options.db, games)
        self.usual = options._replace(session=None, lang=None)
        self.options = self.usual
        """Those of the line being run."""
        self.in_shell = False
        """Whether it was opened for one command, and not by a console, a script, a page or a program."""
        self.walk: Callable[[Replayed], None] | None = None
        """Shows `replay --step`, where there is a terminal to do it in."""
        self._copy = copy
        self._remember = remember
        self._named = options.session
        self._current: Listing | None = None
        self._guessed = False
        """Whether the newest session stands in for a current one that is lost."""
        self._exports: dict[str, Export] = {}
        self.opened_in = options.lang
        """The language that was given for every line."""
        self._languages: dict[str, str | None] = {}
        self._unfound: Refusal | None = None
        """Why the line has no session, kept so that a database that is down is waited for only once."""

    def begin(self) -> None:
        """Forget the last line's options, and any export opened for it alone."""
        self.options = self.usual
        self._exports = {path: export for path, export in self._exports.items() if path == self.usual.export}
        self._unfound = None
        self.speak_for(self._languages.get(self._current.id) if self._current else None)

    def obey(self, own: Options) -> None:
        """Take up the global options that were on the line itself."""
        if own.lang:
            self.voice.turn_to(own.lang)
        if own.db not in (None, self.usual.db):
            raise Misuse(tr("--db cannot change once a book is open. Give it when you start rollbook."))
        self.options = own.over(self.usual)

    def speaking(self) -> AbstractContextManager[None]:
        """Messages made inside are in each line's language, unless the caller is speaking one already."""
        return nullcontext() if is_speaking() else speaking(self.voice)

    def speak_for(self, sessions_own: str | None) -> None:
        self.voice.turn_to(self.options.lang or self.ambient or sessions_own)

    def find_language(self) -> None:
        """Before a line is read, so that any refusal is in its session's language."""
        try:
            self.access()
        except Refusal as refusal:
            self._unfound = refusal

    def close(self) -> None:
        self.app.close()

    @property
    def actor(self) -> Actor:
        return "players" if self.options.players else "gm"

    @property
    def export(self) -> Export | None:
        path = self.options.export
        if path and path not in self._exports:
            self._exports[path] = self.app.open_export(path)
        return self._exports[path] if path else self._copy

    def loader(self, files: Files) -> Loader:
        """Players never see the library."""
        is_own = self.actor == "gm" and not self.export
        return Loader(files.rows, lambda: self.app.librarian.shelf() if is_own else Shelf())

    def check_writable(self) -> None:
        check_writable(self.options.export, self.actor)

    def access(self, actor: Actor | None = None) -> Access:
        """The session that the line being run is about."""
        if unfound := self._unfound:
            self._unfound = None
            raise unfound
        listing = self._listing()
        self.speak_for(self.language_of(listing))
        return Access(listing, self.export, actor or self.actor)

    def current(self) -> Access | None:
        """None for an empty book."""
        try:
            return self.access()
        except _NoSession:
            return None

    def language_of(self, listing: Listing) -> str | None:
        """A session that cannot be read has none. Whatever needs more of it will say why."""
        if listing.id not in self._languages:
            with suppress(Refusal):
                self._languages[listing.id] = self.app.language(Access(listing, self.export))
        return self._languages.get(listing.id)

    def game(self) -> AnyGame | None:
        try:
            return self.app.games.get(self._listing().system)
        except _NoSession:
            return None

    def choose(self, listing: Listing) -> tuple[str, ...]:
        """Make a session the current one. It may follow a commit, so it gives warnings and never refuses."""
        self._current, self._guessed = listing, False
        self.speak_for(self.language_of(listing))
        if self._remember and not self.options.export:
            try:
                settings.remember_session(self.app.book_label, listing.id)
            except Refusal as refusal:
                return (tr("Later commands will take the newest session, since {problem}", problem=refusal),)
        return ()

    def choose_again(self) -> tuple[str, ...]:
        """After the book was replaced: the same session if it is still there, else the newest."""
        was = self._current.id if self._current else None
        if was is None and self._remember:
            was = settings.current_session(self.app.book_label)
        self._current = None
        try:
            listings = self.app.listings()
        except Refusal as refusal:
            return (str(refusal),)
        if not listings:
            return ()
        chosen = next((listing for listing in listings if listing.id == was), listings[-1])
        if was in (None, chosen.id):
            return self.choose(chosen)
        return (tr("The current session is now {session}.", session=chosen.name), *self.choose(chosen))

    @property
    def doubt(self) -> str | None:
        """Why the line's session may not be the one that is meant. It can be looked at, but not written to."""
        if not (self._guessed and self._current) or self.options.session or self.options.export:
            return None
        return tr(
            "The note of the current session is damaged, or names one that is not in this book. "
            "The newest is {session}. Choose one with: use NAME",
            session=self._current.name,
        )

    def _listing(self) -> Listing:
        if self.options.session:
            return self.app.find(self.options.session, self.export)
        if self.options.export != self.usual.export:
            return self.app.listings(self.export)[-1]
        if self._current is None:
            self._current = self._find_current()
        return self._current

    def _find_current(self) -> Listing:
        listings = self.app.listings(self.export)
        if self._named:
            return find_listing(listings, self._named)
        if not listings:
            raise _NoSession(no_session_yet())
        remembered = None
        if self._remember and not self.options.export and len(listings) > 1:
            remembered = settings.current_session(self.app.book_label)
        self._guessed = remembered is not None and all(listing.id != remembered for listing in listings)
        return next((listing for listing in listings if listing.id == remembered), listings[-1])
