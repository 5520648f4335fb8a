"""A game's own words on a sheet, put into the English ones that its rules read."""

from collections.abc import Iterable, Mapping

from rollbook.domain.kernel.messages import language_now, short, tr
from rollbook.domain.kernel.numbers import WHOLE
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.spelling import fold
from rollbook.domain.protocol.game import AnyGame
from rollbook.domain.protocol.own_words import NO_SYNONYMS, SheetWord
from rollbook.domain.syntax.cells import Warn
from rollbook.domain.syntax.line import Line
from rollbook.domain.table.state import AnyTable


def is_a_stat(table: AnyTable, word: str) -> bool:
    """A stat that the table already has keeps its name, though that is one of the game's words."""
    key = fold(word.strip())
    return any(key in each.stats or key in each.rolls for each in table.cast.values())


def stat_spellings(game: AnyGame, table: AnyTable, line: Line) -> Mapping[str, str]:
    """The game's own stats by their folded words. A translated one must be whole, so it spoils no prefix."""
    own, translated = game.rules.stats, game.language.own_words.translated
    if not own or translated is NO_SYNONYMS:
        return own
    synonyms = {fold(word.text): translated.english(word.text) for word in line.words if word.text.isalpha()}
    typed = {word: meant for word, meant in synonyms.items() if meant and not is_a_stat(table, word)}
    return {**typed, **own} if typed else own


def _english_of(game: AnyGame, word: str) -> str | None:
    """To someone who types in English, a word of another language is a stat of their own."""
    own = game.language.own_words
    return own.sheet.english(word) or (own.translated.english(word) if language_now() != "en" else None)


def setting_for(game: AnyGame, table: AnyTable, word: str) -> str:
    """The stat or setting that a word is about."""
    own = game.language.own_words
    meant = _english_of(game, word)
    return word if meant is None or meant in own.not_on_a_sheet or is_a_stat(table, word) else meant.partition(":")[0]


def in_english(
    game: AnyGame, table: AnyTable, who: int | None, pairs: Iterable[tuple[str, str]], warn: Warn, new: bool
) -> list[tuple[str, str]]:
    words = [SheetWord(word, text, _english(game, table, word, text, warn, new)) for word, text in pairs]
    return game.language.own_words.gather(table.game, who, words, warn)


def _english(game: AnyGame, table: AnyTable, word: str, text: str, warn: Warn, new: bool) -> str | None:
    own = game.language.own_words
    meant = None if fold(word) in game.rules.stats else _english_of(game, word)
    if meant is None:
        return None
    if is_a_stat(table, word) or (new and (meant in own.not_on_a_sheet or WHOLE.fullmatch(text))):
        warn(tr("{word} is a plain stat here: it counts only on a roll that names it.", word=short(word)))
        return None
    if meant in own.not_on_a_sheet:
        advice = tr(own.not_on_a_sheet[meant], word=short(word))
        escape = tr("For a plain stat of that name, add --new.")
        raise Refusal(f"{advice} {escape}")
    return meant
