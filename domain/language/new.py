"""Reading `new`."""

from rollbook.domain.chance.generated import Seeds
from rollbook.domain.games.registry import PACKAGES, game_named, usages
from rollbook.domain.language.house_rules import read_rules
from rollbook.domain.language.line import Line, quote
from rollbook.domain.language.sheets import LONGEST_NAME
from rollbook.domain.language.words import Words
from rollbook.domain.log.carry_over import ending, left_behind
from rollbook.domain.log.commands import Parent, Start
from rollbook.domain.log.entry import Entry, Statement
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.log.start import start_facts
from rollbook.domain.messages import listed
from rollbook.domain.refusal import Refusal
from rollbook.domain.spelling import keyword
from rollbook.domain.table.house_rules import default_rules
from rollbook.domain.value import Value


class NewSession(Value):
    name: str
    system: str | None
    after: str | None
    seed: str | None
    rules: tuple[str, ...]
    why: str

    @property
    def line(self) -> str:
        """The line for the record, which must not give the seed away."""
        options = [("system", self.system), ("after", self.after), *(("rule", rule) for rule in self.rules)]
        words = [
            "new",
            self.name and quote(self.name),
            *(f"--{key} {quote(value)}" for key, value in options if value),
        ]
        return " ".join(filter(None, words)) + ("" if self.seed is None else " --seed ...")


def read_new(line: Line) -> NewSession:
    words = Words(line, usages()["new"])
    system, after, seed = words.option("--system"), words.option("--after"), words.option("--seed")
    rules = words.options("--rule")
    name = " ".join(words.take("").split()) if words else ""
    words.finish()
    if system is None and after is None:
        words.misuse(f"new needs its game: {listed(PACKAGES, 'or')}")
    if line.secret or len(name) > LONGEST_NAME:
        raise Refusal(f"A session cannot be secret, and its name has at most {LONGEST_NAME} characters.")
    if system is not None:
        system = keyword(system, PACKAGES, "a game that Rollbook knows")
    return NewSession(name, system, after, seed, tuple(rules), line.why)


def start_of(asked: NewSession, seeds: Seeds, before: tuple[str, Ledger] | None) -> Start:
    """`before` is the id and ledger of the session named by `--after`."""
    game = before[1].game if before else game_named(asked.system or "")
    rules = default_rules(game)
    parent = None
    if before:
        end, name = ending(before[1]), quote(asked.after or "")
        if end is None:
            raise Refusal(f"{name} has not ended. First: use {name}, then: end")
        if asked.system not in (None, game.name):
            raise Refusal(f"{name} is a session of {game.title}, and a campaign keeps its game. Leave out --system.")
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


def first_entry(asked: NewSession, start: Start, before: Ledger | None) -> Entry:
    return Entry(
        1, Statement(start, asked.line, why=asked.why), start_facts(start, left_behind(before) if before else ())
    )
