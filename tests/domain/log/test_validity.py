"""`decide_entry` refuses an ill-formed statement by itself, with no parser before it."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rollbook.domain.chance.generated import Seeds
from rollbook.domain.games.athkri.commands import Check, PlayChip
from rollbook.domain.games.shipped import shipped_games
from rollbook.domain.games.simbran import commands as simbran
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.value import replace
from rollbook.domain.log.commands import Cut, Dispute, End, Parent, Redo, Reveal, Ruling, SecretLine, Start, Undo
from rollbook.domain.log.decide import decide_entry
from rollbook.domain.log.entry import Amend, Entry, Statement, draws_in
from rollbook.domain.log.events import CutMade
from rollbook.domain.log.secrecy.public_form import public_entry
from rollbook.domain.log.start import start_facts
from rollbook.domain.table.commands import (
    Add,
    Heal,
    Modifier,
    Newcomer,
    Note,
    Roll,
    Scene,
    SetRules,
    Setting,
    Side,
)
from support.log import SEEDS, Log, said, start_for
from support.typed_commands import wild

ANA, OGRE, NEXT_ID = 1, 2, 4
EVENING = {
    2: SetRules({"chips": "on"}),
    3: Add((Newcomer(ANA, "Ana", settings=(Setting("luck", 3),)), Newcomer(OGRE, "Ogre", npc=True))),
    4: said(Check(Side(ANA), 8), "3 5 9"),
    5: Note("the lamp goes out"),
    6: said(Check(Side(ANA), 8), "2 4 7"),
    7: said(PlayChip(ANA, 4), on=4, rejudge=True),
    8: said(Roll(0, "1d6"), secret=True),
    9: Dispute(8),
    10: Amend(5, said(Note("the lamp gutters"))),
    11: Add((Newcomer(3, "Bo"),)),
    12: Undo(),
}
LEADS_ELSEWHERE = {7, 9, 10}
LOG = Log("athkri", *EVENING.values())
OF_THE_LOG = (Start, End, Cut, Undo, Redo, Dispute, Ruling, Reveal, SecretLine, Amend)

ENTRIES = st.integers(-1, 13)
PLAYS = st.sampled_from(
    [Note("a"), Scene("b"), Roll(ANA, "1d6"), Heal((ANA,), 1), PlayChip(ANA, 4), PlayChip(ANA, 6)]
    + [Check(Side(OGRE), secret=secret) for secret in (False, True)]
    + [Add((Newcomer(who, "Zoe"),)) for who in (3, 4, 5)]
)
LOG_LINES = st.one_of(
    *(
        st.integers().map(lambda seed, kind=kind: wild(kind, Random(seed), ["walrus", "\U000e0080"]))
        for kind in OF_THE_LOG
        if kind is not Amend
    ),
    st.builds(Dispute, ENTRIES),
    st.builds(Reveal, ENTRIES),
    st.builds(Ruling, ENTRIES, st.sampled_from(["stands", "success", "sealed"])),
)
EXTRAS = [
    *({"faces": faces} for faces in [(("3",),), (("auto",),), ((),), (("",),), (("3 4",),)]),
    *({"on": on} for on in (-1, 0, 4, 6, 7)),
    *({key: text} for key in ("line", "why") for text in ("fine", "a\x1bb", "\ud800", "x" * 30_000)),
    *[{"secret": True}, {"rejudge": True}] * 4,
]


def statements(commands):
    extras = st.just({}) | st.sampled_from(EXTRAS)
    return st.builds(lambda command, one, two: Statement(command, **one | two), commands, extras, extras)


def is_bad_text(text):
    return len(text) > 25_000 or "\x1b" in text or "\ud800" in text


def faults(line, amending=None):
    """Each way in which a statement is invalid on `LOG`, worked out without the code under test."""
    command, kind = line.command, type(line.command)
    number = getattr(command, "entry", None)
    found = {
        "text": is_bad_text(line.line) or is_bad_text(line.why),
        "secret": line.secret and kind not in (Note, Roll, Check),
        "two secrecies": kind is Check and command.secret != line.secret,
        "faces": line.faces not in ((), (("auto",),))
        if kind is Heal
        else line.faces and kind not in (Roll, Check, PlayChip),
        "face words": any(not word or " " in word for side in line.faces for word in side),
        "on": line.on != (4 if amending == 7 else None)
        if amending
        else line.on is not None and (kind is not PlayChip or line.on != command.check),
        "rejudge": line.rejudge and (amending or kind not in (Undo, Amend, PlayChip, Ruling)),
        "sealed": kind is SecretLine or (kind is Ruling and command.verdict == "sealed"),
        "start": kind is Start,
        "range": number is not None and not 1 <= number <= 12,
        "two undos": kind is Undo and None not in (command.entry, command.to),
        "cut": kind is Cut and (command.word in ("", " ", "a\x1bb", "\U000e0080") or command.who != ANA),
        "unresolved": kind in (Dispute, Ruling, Reveal) and number in LEADS_ELSEWHERE,
        "id": kind is Add and command.newcomers[0].id != (ANA if amending == 3 else NEXT_ID),
        "not play": amending and kind in OF_THE_LOG,
    }
    inner = faults(command.said, number) if kind is Amend else set()
    return {name for name, holds in found.items() if holds} | inner


def is_always_possible(command):
    """Whether nothing in the state of play could stand in the way of a well-formed statement of it."""
    return isinstance(command, Note | Scene | Heal | Add | End | Redo | Cut) or command in [
        Dispute(n) for n in range(1, 13)
    ]


def test_an_invalid_statement_is_refused_and_a_valid_one_is_not():
    accepted, reasons = set(), set()
    amendments = st.builds(Amend, st.sampled_from([0, 3, 4, 5, 5, 7, 8, 10]), statements(PLAYS) | statements(LOG_LINES))

    def check(line):
        try:
            entry = LOG.decide(line)
        except Refusal:
            assert faults(line) or not is_always_possible(line.command)
            reasons.update(faults(line))
        else:
            assert not faults(line)
            assert entry.said == line
            accepted.add(type(line.command))

    for lines in (statements(PLAYS), statements(LOG_LINES), statements(amendments), amendments.map(said)):
        settings(max_examples=250)(given(lines)(lambda line: check(line)))()
    assert accepted >= {Note, Roll, Add, Check, Amend, Dispute, Undo, Redo, End}
    assert len(reasons) == 15, reasons


@pytest.mark.parametrize(
    ("line", "saying"),
    [
        (said(Scene("a"), secret=True), "not scene"),
        (Check(Side(OGRE), secret=True), "both be secret"),
        (said(Note("a"), "auto"), "takes no faces"),
        (Statement(Roll(ANA, "1dF"), faces=(("",),)), "one word each"),
        (said(Note("a"), on=6), "no option --on"),
        (said(Redo(), rejudge=True), "no option --rejudge"),
        (Undo(5, 4), "not both"),
        (Cut(ANA, "\U000e0080"), "too new"),
        (Ruling(7, "success"), "about entry 4"),
        (Dispute(10), "about entry 5"),
        (Reveal(9), "about entry 8"),
        (Amend(5, said(End())), "not a line of play"),
        (Amend(5, said(Amend(5, said(Note("a"))))), "not a line of play"),
        (Amend(7, said(PlayChip(ANA, 4))), "keeps an entry in its place"),
        (Add((Newcomer(3, "Zoe"),)), "which is 4, not 3"),
        (said(SecretLine(), secret=True), "in full"),
        (Amend(8, said(SecretLine(), secret=True)), "in full"),
    ],
)
def test_a_refusal_names_the_fault(line, saying):
    LOG.refuses(line, saying=saying)


def test_a_sealed_modifier_is_taken_only_from_a_log():
    log = Log("simbran", Add((Newcomer(ANA, "Ana"),)))
    check = simbran.Check(Side(ANA), simbran.Ability("climb"), unowned=True, hidden=Modifier(5))
    public = public_entry(log.decide(check))
    log.refuses(public.said, saying="in full")
    assert draws_in(decide_entry(log.ledger, public.said, SEEDS, public).entry.facts) == draws_in(public.facts)


def test_the_public_form_of_each_entry_replays_with_no_seeds():
    players = LOG.ledger.until(1)
    for entry in map(public_entry, LOG.ledger.entries[1:]):
        assert decide_entry(players, entry.said, Seeds(), entry).entry.facts == entry.facts
        players.absorb(entry)


def test_a_recorded_cut_stands_on_a_machine_with_an_older_unicode():
    recorded = (CutMade(ANA, "\U000e0080"),)
    assert (
        decide_entry(
            LOG.ledger, said(Cut(ANA, "\U000e0080")), SEEDS, Entry(0, said(Cut(ANA, "")), recorded)
        ).entry.facts
        == recorded
    )


@pytest.mark.parametrize(
    ("field", "values", "saying"),
    [
        ("name", ["", " a", "a\nb", "x" * 81], "from 1 to 80 characters"),
        ("name", ["a\x1bb"], "cannot be shown"),
        ("rules_version", [0, -1, 1000], "has no version"),
        ("commitments", [{}, {"table": "0" * 64}, {"table": "0" * 64, "screen": "z"}], "both its seeds"),
        ("rules", [{"FACES": "entered"}], "is spelt faces"),
        ("rules", [{"faces": 1}], "not 1"),
        ("rules", [{"wind": "on"}], "not a house rule"),
        ("parent", [Parent("", 2, "0" * 64), Parent("a", 1, "0" * 64), Parent("a", 2, "")], "The evening before"),
    ],
)
def test_a_start_with_a_bad_field_is_refused(field, values, saying):
    game = shipped_games()["dice"]
    for value in values:
        with pytest.raises(Refusal, match=saying):
            start_facts(game.rules, replace(start_for(game), **{field: value}), ())
