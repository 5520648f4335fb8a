"""What can be asked of a Jaun Zuria table."""

from typing import Literal, Self, get_args

from rollbook.domain.games.zuria.lists import Weapon
from rollbook.domain.kernel.value import Value, replace
from rollbook.domain.table.commands import Command, Modifier, Side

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
    """How each went, where the GM said. They are private: players have only the count."""

    @property
    def count(self) -> "Answers":
        return Answers(self.right, self.asked)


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
    uncalled: bool = False
    """A hindrance that a seat took on a roll of its own choosing, which earns nothing."""

    def public(self) -> Self:
        return replace(self, language=self.language and self.language.count)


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
        since = 1
        for effort in filter(None, self.sides):
            if effort.uncalled:
                return 3
            if effort.language and effort.language.questions:
                since = 2
        return since

    @property
    def is_private(self) -> bool:
        return any(effort and effort.language and effort.language.questions for effort in self.sides)


class Check(Answering, tag="zuria.check"):
    effort: Effort
    against: Effort | None = None
    target: int | None = None
    secret: bool = False

    @property
    def sides(self) -> tuple[Effort | None, ...]:
        return self.effort, self.against

    def public(self) -> Self:
        return replace(self, effort=self.effort.public(), against=self.against and self.against.public())


class Attack(Answering, tag="zuria.attack"):
    attacker: Effort
    defender: Effort
    ranged: bool = False
    unaware: int | None = None

    @property
    def sides(self) -> tuple[Effort | None, ...]:
        return self.attacker, self.defender

    def public(self) -> Self:
        return replace(self, attacker=self.attacker.public(), defender=self.defender.public())


class Initiative(Answering, tag="zuria.initiative"):
    efforts: tuple[Effort, ...]
    join: bool = False

    @property
    def sides(self) -> tuple[Effort | None, ...]:
        return self.efforts

    def public(self) -> Self:
        return replace(self, efforts=tuple(each.public() for each in self.efforts))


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

    def public(self) -> Self:
        return replace(self, answers=self.answers.count)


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
