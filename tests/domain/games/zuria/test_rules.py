import pytest

from rollbook.domain.chance.faces import DiceRolled
from rollbook.domain.chance.tally import Face, Tally, Term
from rollbook.domain.games.shipped import shipped_games
from rollbook.domain.games.zuria.commands import (
    Answers,
    AskLanguage,
    Attack,
    Check,
    Defence,
    Effort,
    EndOrder,
    EquipArmour,
    EquipWeapon,
    Hurt,
    Initiative,
    NextTurn,
    Revive,
    Wake,
)
from rollbook.domain.games.zuria.events import (
    ArmourWorn,
    AttackResolved,
    BlowTaken,
    BoxesCleared,
    CheckResolved,
    HelpGained,
    HelpSpent,
    LanguageAsked,
    LanguageUsed,
    MarksSet,
    OrderEnded,
    OrderSet,
    Place,
    RestBegun,
    Revived,
    TrackSet,
    TraitsSet,
    TurnBegun,
    WeaponEquipped,
    Woken,
)
from rollbook.domain.games.zuria.lists import Weapon
from rollbook.domain.games.zuria.rules.equipment import described_weapon
from rollbook.domain.games.zuria.rules.initiative import everyone_able
from rollbook.domain.table.commands import (
    Add,
    Change,
    Damage,
    Grant,
    Heal,
    Modifier,
    Newcomer,
    Scene,
    Set,
    Setting,
    Side,
)
from rollbook.domain.table.events import (
    CharacterAdded,
    CharacterSeated,
    RuleSet,
    SceneOpened,
    StatSet,
)
from support.rules import Given

GAME = shipped_games()["zuria"]

GM, MALEN, WOLF = 0, 1, 2
LEVEL = "0000 / 0000"
DYING = (3, 3, 1, 1, 1)
NO_STRENGTH, NO_RESISTANCE = Term("stat", 0, "strength"), Term("stat", 0, "resistance")


def given(*events):
    cast = CharacterAdded(MALEN, "Malen"), CharacterAdded(WOLF, "Wolf", npc=True), HelpGained(MALEN, 1, "dealt")
    return Given(GAME, *cast, *events)


def side(who, *stats, plus=None, **own):
    return Effort(Side(who, stats, () if plus is None else (Modifier(plus),)), **own)


def stat(name, value=0):
    return Term("stat", value, name, 2 if value else 0)


def rolled(who, place=0, faces=(0, 0, 0, 0)):
    return DiceRolled(who, side=place, source="entered", dice=("F",) * 4, faces=faces)


def tally(who, total, *terms, faces=(0, 0, 0, 0)):
    shown = tuple(Face("F", face) for face in faces)
    return Tally(who, "entered", shown, (Term("faces", sum(faces), "dice"), *terms), total)


def checked(first, label="", rule="no-target", roll=3, **rest):
    return CheckResolved(roll=roll, label=label, side=first, rule=rule, **rest)


def attacked(label, first, rule, outcome, force=0, **rest):
    return AttackResolved(
        roll=3, label=label, side=first, rule=rule, outcome=outcome, defender=WOLF, force=force, **rest
    )


def ordered(first, others, *order, rule="initiative", joined=False):
    return OrderSet(roll=3, label="initiative", side=first, rule=rule, others=others, order=order, joined=joined)


IN_TURNS = (ordered(tally(MALEN, 0), (), Place(MALEN, 1, 0), Place(WOLF, 0, 0)), TurnBegun(MALEN, 1))


def test_a_check_adds_attributes_and_modifiers_to_four_fate_dice():
    faces = (1, 1, 0, -1)
    assert given(StatSet(MALEN, "skill", 2)).when(Check(side(MALEN, "skill", plus=1)), "++0-") == [
        rolled(MALEN, faces=faces),
        checked(tally(MALEN, 4, stat("skill", 2), Term("modifier", 1), faces=faces), "skill"),
    ]


@pytest.mark.parametrize(("target", "rule", "outcome"), [(0, "reached", "success"), (1, "missed", "failure")])
def test_reaching_the_target_succeeds(target, rule, outcome):
    assert given().when(Check(side(MALEN), target=target), "0000") == [
        rolled(MALEN),
        checked(tally(MALEN, 0), rule=rule, target=target, outcome=outcome),
    ]


def test_the_first_side_wins_an_opposed_tie():
    assert given().when(Check(side(MALEN), side(GM)), LEVEL) == [
        rolled(MALEN),
        rolled(GM, 1),
        checked(tally(MALEN, 0), rule="tie", against=tally(GM, 0), outcome="success"),
    ]


def test_help_adds_to_the_roll_and_costs_a_point():
    table, helped = given(), Check(side(MALEN, help=Modifier(3, "maths")))
    assert table.when(helped, "0000") == [
        HelpSpent(MALEN, "roll"),
        rolled(MALEN),
        checked(tally(MALEN, 3, Term("help", 3, "maths"))),
    ]
    table.refuses(helped, "0000", saying="no help point")


def test_help_is_once_a_round():
    table = given(HelpGained(MALEN, 1, "grant"), *IN_TURNS, HelpSpent(MALEN, "roll"))
    table.refuses(Check(side(MALEN, help=Modifier(2))), "0000", saying="this round")


def test_a_hindrance_takes_from_the_roll_and_pays_a_point():
    assert given().when(Check(side(MALEN, hinder=Modifier(2))), "0000") == [
        HelpGained(MALEN, 1, "hindrance"),
        rolled(MALEN),
        checked(tally(MALEN, -2, Term("hindrance", -2))),
    ]


def test_a_secret_roll_cannot_move_a_help_point():
    given().refuses(Check(side(MALEN, hinder=Modifier(1)), secret=True), "0000", saying="public")


def test_language_is_right_answers_less_wrong_and_all_right_earns_a_point():
    assert given().when(AskLanguage(MALEN, Answers(1, 4))) == [LanguageAsked(MALEN, Answers(1, 4), -2)]
    assert given().when(AskLanguage(MALEN, Answers(2, 2))) == [
        LanguageAsked(MALEN, Answers(2, 2), 2),
        HelpGained(MALEN, 1, "language"),
    ]


def test_language_waits_for_the_next_open_roll():
    table = given(LanguageAsked(MALEN, Answers(4, 5), 3))
    assert table.when(Check(side(MALEN), secret=True), "0000") == [rolled(MALEN), checked(tally(MALEN, 0))]
    assert table.when(Check(side(MALEN)), "0000") == [
        LanguageUsed(MALEN),
        rolled(MALEN),
        checked(tally(MALEN, 3, Term("language", 3, "4/5", 2)), roll=4),
    ]


def test_the_gm_gives_points_and_takes_no_more_than_are_held():
    assert given().when(Grant(MALEN, -1)) == [HelpGained(MALEN, -1, "grant")]
    given().refuses(Grant(MALEN, -2), saying="holds 1 help point.")


def test_a_new_player_is_dealt_the_house_number_of_help_points():
    assert given(RuleSet("help", 3)).when(Add((Newcomer(3, "Peru"),))) == [
        CharacterAdded(3, "Peru"),
        CharacterSeated(3),
        HelpGained(3, 3, "dealt"),
    ]


def test_only_the_worst_wound_counts_unless_the_house_sums_them():
    hurt = MarksSet(MALEN, (3, 3, 1, 0, 0))
    wound, serious = Term("wound", -1, "wound", 2), Term("wound", -2, "serious wound", 2)
    assert given(hurt).when(Check(side(MALEN)), "0000") == [rolled(MALEN), checked(tally(MALEN, -2, serious))]
    assert given(hurt, RuleSet("penalties", "sum")).when(Check(side(MALEN)), "0000") == [
        rolled(MALEN),
        checked(tally(MALEN, -3, wound, serious)),
    ]


@pytest.mark.parametrize(("event", "word"), [(MarksSet(MALEN, DYING), "dying"), (RestBegun(MALEN), "resting")])
def test_the_dying_and_the_resting_cannot_roll(event, word):
    given(event).refuses(Check(side(MALEN)), "0000", saying=f"Malen is {word} and cannot roll")


def test_a_melee_hit_marks_margin_strength_and_weapon():
    table = given(StatSet(MALEN, "skill", 1), StatSet(MALEN, "strength", 1))
    first, second = tally(MALEN, 1, stat("agility"), stat("skill", 1)), tally(WOLF, 0, stat("agility"), stat("skill"))
    working = (Term("margin", 1), stat("strength", 1), Term("weapon", 2, "knife"), NO_RESISTANCE)
    assert table.when(Attack(side(MALEN, weapon="knife"), side(WOLF)), LEVEL) == [
        rolled(MALEN),
        rolled(WOLF, 1),
        attacked("attack (knife)", first, "higher", "success", force=3, against=second, damage=4),
        BlowTaken(WOLF, 4, working, 4, (3, 1, 0, 0, 0)),
    ]


def test_a_firearm_is_ranged_adds_agility_alone_and_meets_no_counterblow():
    table = given(RuleSet("counterblow", "on"), WeaponEquipped(MALEN, Weapon("rifle", 4, -1, "firearm")))
    first, second = tally(MALEN, -1, stat("agility"), Term("weapon", -1, "rifle")), tally(WOLF, 0, stat("agility"))
    assert table.when(Attack(side(MALEN), side(WOLF)), LEVEL) == [
        rolled(MALEN),
        rolled(WOLF, 1),
        attacked("ranged attack (rifle)", first, "lower", "failure", force=4, against=second),
    ]


def test_a_winning_defender_strikes_back_when_the_house_allows():
    table = given(RuleSet("counterblow", "on"), StatSet(WOLF, "skill", 2))
    first, second = tally(MALEN, 0, stat("agility"), stat("skill")), tally(WOLF, 2, stat("agility"), stat("skill", 2))
    working = (Term("margin", 2), NO_STRENGTH, Term("weapon", 0, "fist"), NO_RESISTANCE)
    assert table.when(Attack(side(MALEN), side(WOLF)), LEVEL) == [
        rolled(MALEN),
        rolled(WOLF, 1),
        attacked("attack (fist)", first, "lower", "failure", against=second, counterblow=2),
        BlowTaken(MALEN, 2, working, 2, (2, 0, 0, 0, 0)),
    ]


def test_an_unaware_defender_does_not_roll_and_adds_nothing():
    assert given().when(Attack(side(MALEN, weapon=-1), side(WOLF), unaware=1), "0000") == [
        rolled(MALEN),
        attacked("attack", tally(MALEN, 0, stat("skill")), "missed", "failure", force=-1, target=1),
    ]
    given().refuses(Attack(side(MALEN), side(WOLF, plus=1), unaware=1), "0000", saying="adds nothing")


def test_a_defender_needs_their_weapon_only_to_strike_back():
    attack, faces = Attack(side(MALEN), side(WOLF, weapon="axe")), "0000 / +000"
    assert given().when(attack, faces) == given().when(Attack(side(MALEN), side(WOLF)), faces)
    given(RuleSet("counterblow", "on")).refuses(attack, faces, saying="Wolf has no axe")


def test_an_initiative_tie_goes_to_the_higher_agility():
    first, second = tally(MALEN, 1, stat("agility"), Term("modifier", 1)), tally(WOLF, 1, stat("agility", 1))
    assert given(StatSet(WOLF, "agility", 1)).when(Initiative((side(MALEN, plus=1), side(WOLF))), LEVEL) == [
        rolled(MALEN),
        rolled(WOLF, 1),
        ordered(first, (second,), Place(WOLF, 1, 1), Place(MALEN, 1, 0)),
        TurnBegun(WOLF, 1),
    ]


def test_those_still_tied_roll_again():
    up = (1, 0, 0, 0)
    malen, wolf = tally(MALEN, 0, stat("agility")), tally(WOLF, 0, stat("agility"))
    others = (wolf, malen, tally(WOLF, 1, stat("agility"), faces=up))
    assert given().when(Initiative((side(MALEN), side(WOLF))), f"{LEVEL} / 0000 / +000") == [
        rolled(MALEN),
        rolled(WOLF, 1),
        rolled(MALEN),
        rolled(WOLF, 1, up),
        ordered(malen, others, Place(WOLF, 0, 0), Place(MALEN, 0, 0)),
        TurnBegun(WOLF, 1),
    ]


def test_a_latecomer_goes_after_those_they_tie_with():
    order = Place(MALEN, 1, 0), Place(WOLF, 0, 0), Place(GM, 0, 0)
    assert given(*IN_TURNS).when(Initiative((side(GM),), join=True), "0000") == [
        rolled(GM),
        ordered(tally(GM, 0), (), *order, rule="latecomer", joined=True),
    ]


def test_when_nobody_is_named_everyone_who_can_roll_does():
    assert everyone_able(given(MarksSet(MALEN, DYING)).table) == Initiative((side(WOLF),))


def test_the_turn_passes_over_whoever_cannot_roll():
    assert given(*IN_TURNS).when(NextTurn()) == [TurnBegun(WOLF, 1)]
    assert given(*IN_TURNS, MarksSet(WOLF, DYING)).when(NextTurn()) == [TurnBegun(MALEN, 2)]


def test_the_order_ends_when_told_or_with_the_scene():
    assert given(*IN_TURNS).when(EndOrder()) == [OrderEnded()]
    assert given(*IN_TURNS).when(Scene("After")) == [SceneOpened("After"), OrderEnded()]


def test_a_blow_is_less_resistance_and_the_best_armour_unless_direct():
    sheet = StatSet(MALEN, "resistance", 1), ArmourWorn(MALEN, "full", 2), ArmourWorn(MALEN, "torso", 1)
    working = (Term("blow", 4), stat("resistance", -1), Term("armour", -2, "full"))
    assert given(*sheet).when(Hurt((MALEN,), 4)) == [BlowTaken(MALEN, 1, working, 1, (1, 0, 0, 0, 0))]
    assert given(*sheet).when(Hurt((MALEN,), 4, Defence(direct=True))) == [
        BlowTaken(MALEN, 4, working[:1], 4, (3, 1, 0, 0, 0))
    ]


def test_guard_spends_a_point_to_stop_two_and_a_covered_blow_does_nothing():
    piece, working = ArmourWorn(MALEN, "partial"), (Term("blow", 3), NO_RESISTANCE, Term("armour", 0, "partial"))
    assert given(piece).when(Hurt((MALEN,), 3, Defence(guard=True))) == [
        HelpSpent(MALEN, "guard"),
        BlowTaken(MALEN, 1, (*working, Term("guard", -2)), 1, (1, 0, 0, 0, 0)),
    ]
    assert given(piece).when(Hurt((MALEN,), 3, Defence(guard=True, covered=True))) == [
        BlowTaken(MALEN, 0, (*working, Term("covered", -3)), 0, (0, 0, 0, 0, 0))
    ]


def test_one_blow_stops_at_dying_and_the_next_fells():
    table, blow, working = given(), Hurt((WOLF,), 40), (Term("blow", 40), NO_RESISTANCE)
    assert table.when(blow) == [BlowTaken(WOLF, 40, working, 9, DYING)]
    assert table.when(blow) == [BlowTaken(WOLF, 40, working, 0, DYING, fallen=True)]


def test_damage_that_would_mark_no_box_is_refused():
    given().refuses(Damage((MALEN,), 9), saying="marks boxes")


def test_healing_clears_from_the_worst_down():
    assert given(MarksSet(MALEN, DYING)).when(Heal((MALEN,), 4)) == [BoxesCleared(MALEN, 4, (3, 2, 0, 0, 0))]


def test_only_the_comb_helps_the_fallen_and_it_leaves_them_resting():
    table = given(MarksSet(MALEN, DYING, fallen=True))
    table.refuses(Heal((MALEN,), 1), saying="magic comb")
    assert table.when(Revive(MALEN)) == [Revived(MALEN), RestBegun(MALEN)]
    assert table.when(Wake(MALEN)) == [Woken(MALEN)]


def test_size_hardness_and_kind_add_up_to_a_weapons_damage():
    axe = described_weapon("axe", "medium", "hard", "sharp")
    assert given().when(EquipWeapon((MALEN,), axe)) == [WeaponEquipped(MALEN, Weapon("axe", 2, kind="sharp"))]


@pytest.mark.parametrize(("piece", "value", "worth"), [("partial", None, 0), ("torso", None, 1), ("full", 3, 3)])
def test_each_piece_of_armour_has_its_worth(piece, value, worth):
    assert given().when(EquipArmour((MALEN,), piece, value)) == [ArmourWorn(MALEN, piece, worth)]


def test_a_sheet_has_traits_and_its_track_is_set_before_its_marks():
    settings = Setting("marks", "4/0/0/0/0"), Setting("track", "5 / 1/0/0/1"), Setting("traits", "big; slow")
    assert given().when(Set((Change(WOLF, settings),))) == [
        TraitsSet(WOLF, ("big", "slow")),
        TrackSet(WOLF, (5, 1, 0, 0, 1)),
        MarksSet(WOLF, (4, 0, 0, 0, 0)),
    ]


@pytest.mark.parametrize(
    ("setting", "saying"),
    [
        (Setting("traits", 3), "takes text"),
        (Setting("traits", "a\x1bb"), "cannot be shown"),
        (Setting("strength", 2**63), "no further from 0"),
        (Setting("strength", "high"), "whole number"),
        (Setting("strength", 1, "d6"), "no tag"),
        (Setting("indarra", 1), "written strength"),
        (Setting("Track", "3/3/1/1/1"), "written track"),
        (Setting("track", "1 2/3/1/1/1"), "five counts"),
        (Setting("track", "3/3/1/1/0"), "dying box"),
        (Setting("marks", "4/0/0/0/0"), "would not fit"),
    ],
)
def test_a_setting_must_be_of_its_own_kind(setting, saying):
    given().refuses(Set((Change(WOLF, (setting,)),)), saying=saying)
