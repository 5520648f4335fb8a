"""Evenings played under a made-up language show no English but what was typed, or is there to be typed."""

import csv
import html
import io
import json
import random
import re

import pytest

from rollbook import Refusal
from rollbook.domain.games.shipped import shipped_games
from rollbook.domain.kernel.messages import speaking
from rollbook.domain.syntax.usage import OTHER_VERBS
from rollbook.domain.table.house_rules import house_rules
from rollbook.infrastructure.commands.declared import DECLARED
from rollbook.infrastructure.commands.interpreter import run_line
from rollbook.infrastructure.present.html.timeline import Timeline
from rollbook.infrastructure.present.text.lines import as_lines
from support.made_up import Greek, text_of, untranslated
from support.timeline import sheets_after_each_entry

EVERYWHERE = """
    roll {p} 2d6!+{n} vs 8 | roll {p} 4d6kh3 | roll d8 --secret --why ϟϟ | roll {p} d6/2 = {n} | roll party d20 vs 11
    roll {p} 3d6r1 | roll d0 | roll {p} d6 = 9 | roll {p} d6+@δ | odds roll 2d6 vs 7 | note ϟϟ | note --secret ϟϟ
    scene Ξ | title Ξ | damage {p} {n} | damage Ω 2d6 | heal {p} {n} | set {p} δ={n} | set {p} δ+={n} | unset {p} φ
    add Θ δ=1 --npc --secret | remove Ω | return Ω | rename Θ Φ | tag {p} ψ | tag {p} ξ 2 | untag {p} ψ | next
    clock κ 4 | clock κ +{n} | initiative | initiative Λ Ψ Ω | rest | deck μ α β γ | draw μ {p} | shuffle μ
    set {p} λ=3/3 | spend {p} λ | discard {p} α | table ρ 1-3:α 4-6:β | table ρ | roll Ж d6 | cut {p} {n}
    undo | undo | redo | undo {e} | undo {e} --rejudge | amend {e} roll {p} d6 --rejudge | whatif {e} roll {p} d6
    dispute {e} | ruling {e} success | ruling {e} failure | reveal {e} | explain 999 | log --ϟ | state Ж | stat
"""
CHECKS = "check {p} δ vs 9 | check {p} δ +{n}:ϟϟ | odds check {p} δ vs 9 | check Ω δ vs 9 --secret | check {p} δ vs Ω δ"
OWN = {
    "athkri": """
        check {p} vs 6 = joker 2 {n} | check {p} vs 6 = 10 10 10 {n} | check {p} vs 6 = 1 1 {n} | chip {p} | chip gm
        joker {p} face | joker {p} succeed | joker {p} fail | grant {p} 1 | rule critical=ten-or-more
    """,
    "zuria": """
        set {p} strength={n} | unset {p} strength | history {p} strength
        attack {p} vs Ω | attack Ω weapon={n} vs {p} | check {p} perception vs good | attack Ω vs {p} guard
        check {p} help=2 | check {p} hinder=1 = sum 1 | language {p} 3/3 | equip {p} armour torso | revive {p}
        wake {p} | rule counterblow=on | attack {p} ranged vs Ω = ++++ / ---- | equip {p} weapon knife | grant {p} 1
    """,
    "simbran": """
        check {p} δ vs 60 | check {p} δ = 97 {n} | check {p} δ = {n} | check {p} δ hidden=-{n}:ϟϟ vs 50
        check {p} ζ unowned | improve {p} δ 1d4 | table general 1:α:β 50:γ:δ | rule improve-at=60
    """,
}
LOOKS = ["log", "log --players", "state", "state --players", "stats", "history Λ", "history Ω", "replay", "receipt"]
LOOKS += ["verify", "verify --players", "sessions"]
WORDED_COLUMNS = ("text", "notes", "reason")
NAMES = "Rollbook hp dex stat general action max"
"""Of the program, and the stats, tables, decks and functions that a game or these lines name."""
QUOTED = ["rollbook verify FILE --receipt RECEIPT", "rollbook --from FILE log"]
QUOTED += ["rollbook export --story", "rollbook export --story --gm"]
GAMES = shipped_games()


def to_be_typed(game):
    """Commands, options, systems and house rules are shown as they are typed."""
    usages = [f"{usage.shape} {usage.example}" for usage in GAMES.usages.values()]
    usages += [f"{usage.shape} {usage.example}" for usage in game.usages.values()]
    usages += [*OTHER_VERBS, *(DECLARED[verb].example for verb in OTHER_VERBS)]
    rules = [f"{name} {rule.words}" for name, rule in house_rules(game.rules).items()] + [game.name, NAMES]
    rules += [repr(each.game.every_check) + repr(each.game.stats) for each in game.definition]
    return set(re.findall("[A-Za-z]+", " ".join(usages))), set(re.findall("[A-Za-z]+", " ".join(rules)))


class Evening:
    def __init__(self, table):
        self.table, self.typed, self.shown, self.refusals = table, [], {}, {}

    def run(self, line):
        self.typed.append(line)
        try:
            result = run_line(self.table._workspace, line)
        except Refusal as refusal:
            self.refusals[line] = str(refusal)
        else:
            self.shown[line] = "\n".join(as_lines(result))
            self.refusals[line] = "\n".join(result.warnings)

    def export(self, *options):
        page, recap, sheet = (self.table.exported("--format", name, *options) for name in ("html", "markdown", "csv"))
        guide = json.loads(re.search(r'id="guide">(.*?)</script>', page, re.DOTALL)[1])
        timeline = Timeline(**guide["timeline"])
        rows = list(csv.DictReader(io.StringIO(sheet)))
        self.shown[f"page {options}"] = text_of(page)
        self.shown[f"timeline {options}"] = text_of("".join(map("".join, sheets_after_each_entry(timeline))))
        self.shown[f"recap {options}"] = html.unescape(recap.rpartition("[//]")[0].replace("\\", ""))
        story, post = (self.table.exported("--story --format", name, *options) for name in ("html", "markdown"))
        self.shown[f"story {options}"] = text_of(story)
        self.shown[f"post {options}"] = post.rpartition("[//]")[0].replace("\\", "")
        self.shown[f"sheet {options}"] = "\n".join(row.get(column, "") for row in rows for column in WORDED_COLUMNS)


@pytest.mark.parametrize("system", GAMES.systems)
def test_a_random_evening_shows_no_untranslated_word(table, system):
    chance, evening = random.Random(system), Evening(table)
    lines = [
        line.strip() for line in re.split(r"[|\n]", f"{EVERYWHERE}|{CHECKS}|{OWN.get(system, '') * 2}") if line.strip()
    ]
    with speaking(Greek()):
        table.given(f"new Σ --system {system} --seed ϟ", "add Λ Ψ δ=1 φ=2", "add Ω δ=2 --npc")
        evening.run("set Λ Ψ luck=2" if system == "athkri" else "set Λ Ψ Ω hp=6")
        for line in chance.sample(lines, len(lines)):
            entry = max(2, table.ledger.last - chance.randrange(4))
            evening.run(line.format(p=chance.choice("ΛΨ"), n=chance.randint(1, 6), e=entry))
        evening.export()
        for line in ["end", "reveal all", *LOOKS, *(f"explain {n + 1}" for n in range(table.ledger.last + 2))]:
            evening.run(line)
        evening.export("--gm")
        if table.ledger.game.quiz:
            evening.run("stats --language")
            evening.shown["report"] = text_of(table.when("stats --language --format html", "content"))
    assert table.ledger.last > 25
    commands, rules = to_be_typed(table.ledger.game)
    typed = [entry.said.line for entry in table.ledger.entries] + [table.app.book_label, *QUOTED]
    typed += [line.split(" ", 2)[2].replace(" --rejudge", "") for line in typed if line.startswith("amend")]
    found = {line: untranslated(text, typed, rules) for line, text in evening.shown.items()}
    for line, text in evening.refusals.items():
        found[f"refused: {line}"] = untranslated(text, allowed={*commands, *rules, *re.findall("[A-Za-z]+", line)})
    assert {line: words for line, words in found.items() if words} == {}
