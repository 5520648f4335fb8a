"""Reading `new`."""

from rollbook.domain.chance.generated import Seeds
from rollbook.domain.games.registry import Registry
from rollbook.domain.games.usage import SHARED
from rollbook.domain.language.house_rules import read_rules
from rollbook.domain.language.line import Line, quote
from rollbook.domain.language.secrecy import check_no_slip
from rollbook.domain.language.words import Words
from rollbook.domain.log.carry_over import ending
from rollbook.domain.log.commands import Parent, Start
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.log.start import LONGEST_SESSION_NAME, NewSession
from rollbook.domain.messages import alternatives, tr
from rollbook.domain.refusal import Refusal
from rollbook.domain.spelling import keyword
from rollbook.domain.table.house_rules import default_rules
from rollbook.domain.value import replace


def read_new(games: Registry, line: Line) -> NewSession:
    words = Words(line, SHARED["new"])
    system, after, seed = words.option("--system"), words.option("--after"), words.option("--seed")
    rules = words.options("--rule")
    name = " ".join(words.take("").split()) if words else ""
    words.finish()
    if system is None and after is None:
        words.misuse(tr("new needs its game: {choices}", choices=alternatives(games.names)))
    if line.secret or len(name) > LONGEST_SESSION_NAME:
        raise Refusal(
            tr("A session cannot be secret, and its name has at most {limit} characters.", limit=LONGEST_SESSION_NAME)
        )
    check_no_slip(line, SHARED["new"])
    if system is not None:
        system = keyword(system, games.names, tr("a game that Rollbook knows"))
    asked = NewSession(name, system, after, seed, tuple(rules), line.why)
    return replace(asked, line=_without_seed(asked))


def _without_seed(asked: NewSession) -> str:
    options = [("system", asked.system), ("after", asked.after), *(("rule", rule) for rule in asked.rules)]
    words = ["new", asked.name and quote(asked.name), *(f"--{key} {quote(value)}" for key, value in options if value)]
    return " ".join(filter(None, words)) + ("" if asked.seed is None else " --seed ...")


def start_of(games: Registry, asked: NewSession, seeds: Seeds, before: tuple[str, Ledger] | None) -> Start:
    """`before` is the id and ledger of the session named by `--after`."""
    game = before[1].game if before else games[asked.system or ""]
    rules = default_rules(game.rules)
    parent = None
    if before:
        end, name = ending(before[1]), quote(asked.after or "")
        if end is None:
            raise Refusal(tr("{name} has not ended. First: use {name}, then: end", name=name))
        if asked.system not in (None, game.name):
            raise Refusal(
                tr(
                    "{name} is a session of {game}, and a campaign keeps its game. Leave out --system.",
                    name=name,
                    game=game.title,
                )
            )
        rules |= before[1].table.rules
        parent = Parent(before[0], end.number, end.link.hex())
    return Start(
        asked.name,
        game.name,
        game.rules.version,
        rules | read_rules(game, asked.rules),
        seeds.commitments,
        asked.seed is not None,
        parent,
    )
