"""Reading `new`."""

from rollbook.domain.chance.generated import Seeds
from rollbook.domain.kernel.messages import alternatives, tr
from rollbook.domain.kernel.printable import check_printable
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.spelling import fold, keyword
from rollbook.domain.kernel.value import replace
from rollbook.domain.language.house_rules import read_rules
from rollbook.domain.language.secrecy import check_no_slip
from rollbook.domain.log.carry_over import ending, rules_left
from rollbook.domain.log.commands import Parent, Start
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.log.start import LANGUAGE, LONGEST_SESSION_NAME, NewSession, language_of
from rollbook.domain.protocol.game import AnyGame
from rollbook.domain.registry import GameFile, Registry
from rollbook.domain.syntax.line import Line, quote
from rollbook.domain.syntax.usage import SHARED
from rollbook.domain.syntax.words import Words
from rollbook.domain.table.house_rules import default_rules


def read_new(games: Registry, line: Line, language: str | None = None) -> NewSession:
    """`--lang` works on any line, so it has been taken off this one already."""
    words = Words(line, SHARED["new"])
    system, after, seed = words.option("--system"), words.option("--after"), words.option("--seed")
    rules, file = words.options("--rule"), words.option("--game")
    name = " ".join(words.take("").split()) if words else ""
    words.finish()
    if system is None and after is None and file is None:
        words.misuse(tr("new needs its game: {choices}", choices=alternatives(games.systems)))
    if file is not None:
        _check_file(games, words, file, system)
    if line.secret or len(name) > LONGEST_SESSION_NAME:
        raise Refusal(
            tr("A session cannot be secret, and its name has at most {limit} characters.", limit=LONGEST_SESSION_NAME)
        )
    check_no_slip(line, SHARED["new"])
    if system is not None:
        if fold(system).endswith(".toml"):
            raise Refusal(tr("A file goes with --game. Type: new --game {file}", file=quote(system)))
        system = keyword(system, games.systems, tr("a game that Rollbook knows"))
    asked = NewSession(name, system, after, seed, tuple(rules), line.why, game=file, language=language)
    return replace(asked, line=_without_seed(asked))


def _check_file(games: Registry, words: Words, file: str, system: str | None) -> None:
    if system is not None:
        words.misuse(tr("--system and --game each name the game, so give one"))
    if not file:
        words.misuse(tr("{name} needs a value", name="--game"))
    check_printable(file)
    if file in games.systems:
        raise Refusal(tr("{name} comes with Rollbook. Type: new --system {name}", name=file))


def _without_seed(asked: NewSession) -> str:
    options = [("system", asked.system), ("game", asked.game), ("after", asked.after), ("lang", asked.language)]
    options += [("rule", rule) for rule in asked.rules]
    words = ["new", asked.name and quote(asked.name), *(f"--{key} {quote(value)}" for key, value in options if value)]
    return " ".join(filter(None, words)) + ("" if asked.seed is None else " --seed ...")


def start_of(
    games: Registry, asked: NewSession, seeds: Seeds, before: tuple[str, Ledger] | None, file: GameFile | None
) -> tuple[AnyGame, Start]:
    """`before` is the id and ledger of the session named by `--after`. `file` is the game's, if one is to be read."""
    ledger = before[1] if before else None
    parent = _parent(games, asked, *before) if before else None
    same = None if ledger and may_change_game(asked, ledger) else ledger
    system = same.start.system if same else asked.system
    if system is None or games.is_from_file(system):
        game, from_file = games.begun(system, file, same)
    else:
        game, from_file = games[system], {}
    rules = default_rules(game.rules) | (rules_left(same) if same else {}) | from_file
    if language := asked.language or (ledger and language_of(ledger.start)):
        rules[LANGUAGE] = language
    return game, Start(
        asked.name,
        game.name,
        game.rules.version,
        rules | read_rules(game, asked.rules),
        seeds.commitments,
        asked.seed is not None,
        parent,
    )


def may_change_game(asked: NewSession, before: Ledger) -> bool:
    """An imported evening has no rules, so the next one may name any game."""
    return bool(before.table.origin and (asked.system or asked.game))


def _parent(games: Registry, asked: NewSession, session: str, ledger: Ledger) -> Parent:
    end, name, game = ending(ledger), quote(asked.after or ""), ledger.game
    if end is None:
        raise Refusal(tr("{name} has not ended. First: use {name}, then: end", name=name))
    if may_change_game(asked, ledger):
        return Parent(session, end.number, end.link.hex())
    if asked.system not in (None, game.name):
        raise Refusal(
            tr(
                "{name} is a session of {game}, and a campaign keeps its game. Leave out --system.",
                name=name,
                game=game.title,
            )
        )
    if asked.game is not None and not games.is_from_file(game.name):
        raise Refusal(
            tr(
                "{name} is a session of {game}, and a campaign keeps its game. Leave out --game.",
                name=name,
                game=game.title,
            )
        )
    return Parent(session, end.number, end.link.hex())
