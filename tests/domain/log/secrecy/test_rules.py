"""Given entries, when a typed statement, then what is sealed, what players get, and what opens it."""

import pytest

from rollbook.domain.chance.faces import DiceRolled
from rollbook.domain.features.hidden_sheets.rules import SheetRevealed, SheetSealed
from rollbook.domain.features.saved_rolls.rules import RollSaved
from rollbook.domain.games.simbran.commands import Ability, Check
from rollbook.domain.log.commands import Dispute, End, Redo, Reveal, Ruling, SealedLine, SecretLine, Undo
from rollbook.domain.log.entry import Amend, Statement
from rollbook.domain.log.events import RulingGiven, SealOpened, SeedRevealed
from rollbook.domain.log.secrecy.public_form import public_entry
from rollbook.domain.table.commands import Add, Damage, Goal, Modifier, Newcomer, Note, Remove, Roll, Setting, Side
from support.log import SEEDS, Log, said
from support.rules import setting

ANA, LICH, WRAITH = 1, 2, 3
SHEET = Setting("ac", 17), Setting("claw", "d8+4")
CAST = Add(
    (
        Newcomer(ANA, "Ana"),
        Newcomer(LICH, "Lich", npc=True, settings=SHEET, hidden=True),
        Newcomer(WRAITH, "Wraith", npc=True, settings=SHEET, hidden=True),
    )
)
SECRET = said(Note("a trap"), secret=True)
CLIMB = Ability("climb")
TYPED = {"line": "the line as typed", "why": "the reason"}


def given(*entries):
    """Ana is added at entry 2, so these begin at 3."""
    return Log("dice", Add((Newcomer(ANA, "Ana"),)), *entries)


def with_monsters(*entries):
    """The Lich and the Wraith, whose sheets are hidden, are added with her."""
    return Log("dice", CAST, *entries)


def opened(facts):
    return {fact.entry for fact in facts if isinstance(fact, SealOpened)}


def test_of_a_secret_line_players_get_only_how_it_drew_faces():
    public = public_entry(given().decide(said(Roll(ANA, "d6"), "4", secret=True, **TYPED)))
    assert (public.said, public.facts) == (Statement(SecretLine(entered=True), secret=True), ())


def test_a_secret_draws_on_a_seed_of_its_own():
    secret, plain = (given().when(said(Roll(ANA, "d6"), secret=each))[0] for each in (True, False))
    assert (secret.address.seed, plain.address.seed) == ("screen", "table")


def test_what_players_would_see_happen_cannot_be_secret():
    given().refuses(said(Damage((ANA,), 2), secret=True), saying="not damage")


def test_of_a_roll_with_a_hidden_modifier_players_get_the_faces_but_not_the_modifier():
    log = Log("simbran", Add((Newcomer(ANA, "Ana", settings=(Setting("climb", 30),)),)))
    public = public_entry(log.decide(said(Check(Side(ANA), CLIMB, hidden=Modifier(23)), "50", **TYPED)))
    rolled, result = public.facts
    assert public.said == said(Check(Side(ANA), CLIMB, hidden="sealed"), "50")
    assert (rolled.faces, result.side.total) == ((50,), None)


def test_a_ruling_on_a_secret_keeps_its_verdict_from_players():
    log = given(said(Roll(ANA, "d6", 4), "3", secret=True))
    public = public_entry(log.decide(said(Ruling(3, "success"), **TYPED)))
    assert (public.said, public.facts) == (Statement(Ruling(3, "sealed")), (RulingGiven(3, "sealed"),))


@pytest.mark.parametrize(("before", "command"), [([], Undo()), ([Undo()], Redo())], ids=["undo", "redo"])
def test_the_reason_for_undoing_or_redoing_a_secret_is_secret(before, command):
    assert public_entry(given(SECRET, *before).decide(said(command, **TYPED))).said == Statement(command)


def test_an_amendment_of_a_secret_is_secret():
    public = public_entry(given(SECRET).decide(said(Amend(3, said(Note("a pit"), secret=True, **TYPED)), **TYPED)))
    assert public.said == Statement(Amend(3, Statement(SecretLine(), secret=True)))
    assert [part.facts for part in public.restated] == [()]


@pytest.mark.parametrize(
    ("roll", "sheets"),
    [
        (Roll(LICH, "d8+@ac"), (LICH,)),
        (Roll(LICH, "@claw"), (LICH,)),
        (Roll(ANA, "d8", goal=Goal(stat="ac", of=LICH)), (LICH,)),
        (Roll(LICH, "@claw", goal=Goal(stat="ac", of=WRAITH)), (LICH, WRAITH)),
    ],
)
def test_a_line_is_sealed_for_each_hidden_sheet_that_it_reads(roll, sheets):
    assert with_monsters().decide(said(roll, "5")).seal.sheets == sheets


def test_a_line_that_reads_no_hidden_sheet_is_open():
    assert with_monsters().decide(said(Roll(LICH, "d8+4"), "5")).seal is None


def test_of_a_line_that_reads_a_hidden_sheet_players_get_only_the_verb():
    public = public_entry(with_monsters().decide(said(Roll(LICH, "@claw"), "5", **TYPED)))
    rolled, result = public.facts
    assert public.said == Statement(SealedLine("roll"))
    assert (rolled, result.side.total) == (DiceRolled(LICH, side=0, source="entered", dice=()), None)


def test_of_what_is_written_on_a_hidden_sheet_players_get_only_whose_it_is():
    entry = with_monsters().decide(setting(LICH, bite="d4"))
    assert (entry.facts, public_entry(entry).facts) == ((RollSaved(LICH, "bite", "d4"),), (SheetSealed(LICH),))


def test_a_line_on_two_hidden_sheets_opens_with_the_second():
    log = with_monsters(said(Roll(LICH, "@claw", goal=Goal(stat="ac", of=WRAITH)), "5"))
    log.refuses(Reveal(3), saying="hidden sheets of Lich and Wraith")
    first, second = log.when(Reveal(who=(LICH,))), log.when(Reveal(who=(WRAITH,)))
    assert (first[0], opened(first)) == (SheetRevealed(LICH), {2})
    assert (second[0], opened(second)) == (SheetRevealed(WRAITH), {2, 3})


def test_only_a_hidden_sheet_can_be_revealed():
    log = with_monsters(Reveal(who=(LICH,)))
    log.refuses(Reveal(who=(LICH,)), saying="already revealed")
    log.refuses(Reveal(who=(ANA,)), saying="Ana has no hidden sheet")


def test_reveal_all_leaves_the_sheets_that_go_on_to_the_next_evening():
    facts = with_monsters(Remove((WRAITH,)), End()).when(Reveal())
    assert [fact for fact in facts if isinstance(fact, SheetRevealed)] == [SheetRevealed(WRAITH)]


def test_reveal_opens_a_secret_and_each_seal_about_it():
    log = given(SECRET, Dispute(3))
    assert log.when(Reveal(3)) == [SealOpened(3, 3, "salt 3", "contents 3"), SealOpened(3, 4, "salt 4", "contents 4")]
    log.refuses(Reveal(3), saying="already revealed")


def test_reveal_all_waits_for_the_end_and_gives_the_screen_seed():
    given(SECRET).refuses(Reveal(), saying="waits for the end")
    assert given(SECRET, End()).when(Reveal()) == [
        SealOpened(3, 3, "salt 3", "contents 3"),
        SeedRevealed("screen", SEEDS.secret.hex()),
    ]


def test_a_secret_line_leaves_the_table_as_it_is():
    given().refuses(said(Add((Newcomer(2, "Bo"),)), secret=True), saying="would change what the players can see")
