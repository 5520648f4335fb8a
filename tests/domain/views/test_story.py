"""`export --story`: the evening as it finally stands."""

from pathlib import Path

import pytest

import rollbook


@pytest.fixture
def night(table):
    table.given("new night --system d20 --seed x", "add Ana hp=10 ac=12", "add Orc hp=9 ac=13 --npc --open")
    table.given("scene The gate")
    return table


def story(table, *options):
    return table.exported("--story", *options)


def scenes(table, *options):
    return (
        story(table, *options)
        .partition("## The gate")[2]
        .partition("## As it stands")[0]
        .partition("[//]")[0]
        .strip()
        .splitlines()
    )


def highlights(table):
    return story(table).partition("## Highlights\n\n")[2].partition("\n\n")[0].splitlines()


def test_it_opens_with_what_it_is_and_the_cast_and_closes_with_who_is_hurt(night):
    night.given("title The Siege", "set Ana hp=8/10", "end")
    text = story(night)
    assert text.startswith("# The Siege\n")
    assert "This is an abridgement, made with `rollbook export --story`, and cannot be audited." in text
    assert "**Cast:** Ana\n\n**With:** Orc" in text
    assert "## At the end\n\n- **Ana:** hp 8/10\n\n[" in text
    assert "Highlights" not in text


def test_corrections_leave_no_trace(night):
    night.given("note teh gate", "undo", "note First", "roll Ana d20 vs 10 = 2 # climbing", "note Last")
    night.given("amend 8 roll Ana d20 vs 10 = 12 --rejudge", "damage Ana 1 --after 7 --rejudge")
    assert list(filter(None, scenes(night))) == [
        "First",
        "- Ana takes 1, hp 9/10",
        "- **Ana** — *climbing*: 12 vs 10, **success**",
        "Last",
    ]


def test_a_roll_is_told_for_a_reason_or_a_consequence(night):
    night.given("roll Ana d6 = 3", "initiative", "next", "cut Ana walrus", "set Ana gold=1", "roll d8 = 2 # weather")
    night.given("roll Ana d20 vs Orc ac = 2", "roll Ana d20 vs Orc ac = 14", "damage Orc d6 by Ana = 4")
    night.given("set Ana gold=9 # loot")
    assert scenes(night) == [
        "- d8 — *weather*: 2",
        "- **Ana**, d20: 14 vs 13 (Orc ac), **success**",
        "- Orc takes 4 from Ana, hp 5/9",
        "- Ana's gold is now 9 — *loot*",
    ]


def test_a_ruling_is_folded_into_its_roll_until_it_is_undone(night):
    night.given("roll Ana d20 vs 10 = 9 # haggling", "dispute 5", "ruling 5 success # he owes her")
    assert scenes(night) == ["- **Ana** — *haggling*: 9 vs 10, **failure** → The GM rules it a success — *he owes her*"]
    assert highlights(night) == ["- **Turned around:** Ana's roll went from failure to success — *haggling* (The gate)"]
    night.given("undo")
    assert scenes(night) == ["- **Ana** — *haggling*: 9 vs 10, **failure**"]


def test_a_chip_is_folded_into_its_check(table):
    table.given("new --system athkri", "add Ana luck=2 stealth=7", "scene The gate", "check Ana stealth vs 14 = 9 3 5")
    table.given("note She holds her breath.", "chip Ana --on 4")
    assert scenes(table) == [
        "- **Ana**, stealth: 12 vs 14, **failure** → Ana pays the GM a chip for the high card: 16 vs 14, success",
        "",
        "She holds her breath.",
    ]


@pytest.mark.parametrize(
    ("game", "lines", "told"),
    [
        ("athkri", ["check Orc vs 10 = 8 joker 9 # a swipe"], "- **Orc** — *a swipe*: a Joker vs 10, **failure**"),
        ("athkri", ["check Ana = 8 joker 9"], "- **Ana**: a Joker, **failure** → Ana keeps the Joker"),
        (
            "simbran",
            ["check Ana runes unowned vs 50 = 80 # reading"],
            "80 vs 50, **failure** → With an unowned ability, a first die under 96 fails, whatever the modifiers",
        ),
        ("simbran", ["set Ana swim=talent", "check Ana swim vs 150 # the river"], "river*: **success (a talent)**"),
        ("zuria", ["damage Ana 9", "damage Ana 1", "revive Ana", "wake Ana"], "comb revives Ana; Ana is resting"),
        ("d20", ["set Ana slots=3/4", "spend Ana slots # a spell"], "- Ana now has slots 2/4 — *a spell*"),
    ],
)
def test_what_the_numbers_do_not_show_is_said(table, game, lines, told):
    table.given(f"new --system {game}", "add Ana", "add Orc --npc", "scene The gate", *lines)
    assert scenes(table)[-1].endswith(told)


def test_the_highlights_are_of_what_stands(night):
    night.given("roll Ana d20 vs 10 = 10", "undo", "damage Ana 8", "undo", "roll Ana d20 under 10 = 12")
    night.given("roll Ana d20 vs 10 = 15", "damage Orc 2d6 by Ana = 5 4", "damage Ana 3")
    assert highlights(night) == [
        "- **Closest call:** Ana's roll missed by 2 (The gate)",
        "- **Biggest blow:** Ana dealt 9 to Orc (The gate)",
        "- **Went down:** Orc",
    ]


@pytest.mark.parametrize("format", ["markdown", "html"])
def test_secrets_are_only_in_the_gms_copy(night, format):
    night.given("note The butler did it --secret", "add Troll hp=7771 ac=7772 --npc --secret")
    night.given("roll Orc d20 vs 10 = 10 --secret # lurking", "roll Ana d20 vs Troll ac = 5 # a swing")
    night.given("damage Troll 1")
    for_players, for_gm = (story(night, f"--format {format}", gm) for gm in ("", "--gm"))
    for secret in ("butler", "7771", "7772", "lurking", "GM's copy"):
        assert secret in for_gm
        assert secret not in for_players
    night.given("reveal 5")
    assert "butler" in story(night, f"--format {format}")


def test_every_heading_of_the_gms_copy_is_marked(night):
    night.given("note A trap --secret")
    lines = story(night, "--gm").splitlines()
    assert [line.endswith("(GM only)") for line in lines if line.startswith("#")] == [True] * 2
    assert "A trap (secret)" in lines


def test_a_campaign_is_one_story_under_the_latest_names(night):
    night.given("damage Ana 5", "end", "new dawn --after night", "rename Ana Ane", "scene The hall", "damage Ane 1")
    text = story(night, "--campaign")
    headings = [line.split(" · ")[0] for line in text.splitlines() if line.startswith("#")]
    assert headings == [
        "# night to dawn",
        "## Highlights",
        "## night",
        "### The gate",
        "## dawn",
        "### The hall",
        "## As it stands",
    ]
    assert "Ane took 5 (night, The gate)" in text
    assert "Ana" not in text


@pytest.mark.parametrize(
    ("note", "written"),
    [("1. one", "1\\. one"), ("- two", "\\- two"), ("> @all *x*", "\\> \\@all \\*x\\*"), ("1.5 miles", "1.5 miles")],
)
def test_a_note_stays_text(night, note, written):
    night.given(f"note {note}")
    assert scenes(night) == [written]


@pytest.mark.parametrize("options", ["--format csv", "--format jsonl", "-o a.csv", "-o a.jsonl", "-o a"])
def test_a_story_is_markdown_or_html(night, options):
    night.refuses(f"export --story {options}", "A story is Markdown or HTML")
    assert not list(Path().glob("a*"))


@pytest.mark.parametrize("name", ["night.md", "night.html"])
def test_a_story_replaces_a_full_history_only_by_force(night, name):
    night.given("note `rollbook export --story`", f"export -o {name}")
    history = Path(name).read_bytes()
    night.refuses(f"export --story -o {name}", "another kind of export")
    assert Path(name).read_bytes() == history
    night.given(f"export --story -o {name} --force", f"export --story --gm -o {name} --force")
    night.refuses(f"export --story -o {name}", "other readers")


@pytest.mark.parametrize("name", ["story.md", "story.html"])
def test_verify_says_that_a_story_cannot_be_audited(night, name):
    night.export(name, story=True)
    with pytest.raises(rollbook.Refusal, match=r"is a story.*cannot be audited"):
        rollbook.verify(name)


def test_the_api_does_not_replace_its_own_full_history_with_a_story(night):
    night.export("night.html", gm=True)
    with pytest.raises(rollbook.Refusal, match="another kind of export"):
        night.export("night.html", gm=True, story=True)


def test_the_fallen_of_jaun_zuria_went_down(table):
    table.given("new --system zuria", "add Malen Unai", "damage Unai 1", "damage Malen 30 direct")
    table.given("damage Malen 1 direct")
    assert "**Went down:** Malen\n" in table.exported("--story --format markdown")


def test_a_blow_is_not_told_as_the_outcome_of_the_roll_before_it(table):
    table.given("new --system d20", "add Bo Cy Ogre hp=40 ac=12", "scene The gate", "initiative Bo=3 Cy=2 Ogre=1")
    table.given("roll Bo d20 vs Ogre ac = 2 # an arrow", "next", "next", "damage Ogre 8d6 by Bo = 4 4 4 4 4 4 4 4")
    table.given("heal Ogre d4 by Cy = 3", "heal Cy d4 by Cy = 1", "damage Bo Ogre d20 by Cy = 11")
    assert scenes(table) == [
        "- **Bo** — *an arrow*: 2 vs 12 (Ogre ac), **failure**",
        "- Ogre takes 32 from Bo, hp 8/40",
        "- Round 1: Bo takes 11 from Cy; Ogre takes 11 from Cy; Ogre heals 3; Ogre goes down",
    ]


def test_the_story_names_who_dealt_a_plain_amount_even_to_a_hidden_sheet(table):
    table.given(
        "new --system d20", "add Bo Cy hp=9", "add Ogre hp=50 --npc", "damage Ogre 5 by Bo", "heal Ogre 2 by Cy"
    )
    story = table.exported("--story --format markdown")
    assert "Ogre takes 5 from Bo" in story and "Cy heals Ogre by 2" in story
