"""What can be asked of a Jaun Zuria table."""

from typing import Literal, get_args

from rollbook.domain.games.zuria.lists import Weapon
from rollbook.domain.table.commands import Command, Modifier, Side
from rollbook.domain.value import Value

Piece = Literal["partial", "torso", "full", "none"]


QuestionCode = Literal["register", "intent", "sequence", "function", "stance"]
QUESTION_CODES: tuple[QuestionCode, ...] = get_args(QuestionCode)


class Answer(Value):
    question: QuestionCode
    right: bool


class Answers(Value):
    right: int
    asked: int
    questions: tuple[Answer, ...] = ()
    """How each went, where the GM said. Only a command holds them: a fact gives the count."""


class Defence(Value):
    guard: bool = False
    covered: bool = False
    direct: bool = False


class Effort(Value):
    """A side, with the words that only this game has."""

    side: Side
    help: Modifier | None = None
    hinder: Modifier | None = None
    language: Answers | None = None
    weapon: str | int | None = None
    defence: Defence | None = None


class Answering(Command):
    """A command on which language questions can be asked."""

    @property
    def sides(self) -> tuple[Effort | None, ...]:
        raise NotImplementedError

    @property
    def answers_given(self) -> dict[int, Answers]:
        return {effort.side.who: effort.language for effort in self.sides if effort and effort.language}

    @property
    def since(self) -> int:
        return 2 if any(effort and effort.language and effort.language.questions for effort in self.sides) else 1


class Check(Answering, tag="zuria.check"):
    effort: Effort
    against: Effort | None = None
    target: int | None = None
    secret: bool = False

    @property
    def sides(self) -> tuple[Effort | None, ...]:
        return self.effort, self.against


class Attack(Answering, tag="zuria.attack"):
    attacker: Effort
    defender: Effort
    ranged: bool = False
    unaware: int | None = None

    @property
    def sides(self) -> tuple[Effort | None, ...]:
        return self.attacker, self.defender


class Initiative(Answering, tag="zuria.initiative"):
    efforts: tuple[Effort, ...]
    join: bool = False

    @property
    def sides(self) -> tuple[Effort | None, ...]:
        return self.efforts


class EndOrder(Command, tag="zuria.initiative.end"):
    pass


class NextTurn(Command, tag="zuria.next"):
    pass


class Hurt(Command, tag="zuria.damage"):
    who: tuple[int, ...]
    amount: int
    defence: Defence | None = None


class Revive(Command, tag="zuria.revive"):
    who: int


class Wake(Command, tag="zuria.wake"):
    who: int


class AskLanguage(Answering, tag="zuria.language"):
    who: int
    answers: Answers

    @property
    def sides(self) -> tuple[Effort | None, ...]:
        return (Effort(Side(self.who), language=self.answers),)


class EquipWeapon(Command, tag="zuria.equip.weapon"):
    who: tuple[int, ...]
    weapon: Weapon


class EquipArmour(Command, tag="zuria.equip.armour"):
    who: tuple[int, ...]
    piece: Piece
    value: int | None = None


COMMANDS = (
    Check,
    Attack,
    Initiative,
    EndOrder,
    NextTurn,
    Hurt,
    Revive,
    Wake,
    AskLanguage,
    EquipWeapon,
    EquipArmour,
)
