"""The word for each of Jaun Zuria's codes and stored labels."""

from collections.abc import Mapping

from rollbook.domain.games.zuria import labels
from rollbook.domain.games.zuria.rules.wounds import CONDITION_NAMES
from rollbook.domain.kernel.messages import meaning, tr, translatable

ATTRIBUTE_NAMES = {
    "strength": translatable("strength"),
    "agility": translatable("agility"),
    "skill": translatable("skill"),
    "resistance": translatable("resistance"),
    "perception": translatable("perception"),
    "intelligence": translatable("intelligence"),
    "charisma": translatable("charisma"),
}
RUNG_NAMES = {
    "legendary": translatable("legendary"),
    "epic": translatable("epic"),
    "tremendous": translatable("tremendous"),
    "excellent": translatable("excellent"),
    "terrific": translatable("terrific"),
    "high": translatable("high"),
    "good": translatable("good"),
    "ordinary": translatable("ordinary"),
    "mediocre": translatable("mediocre"),
    "bad": translatable("bad"),
    "wretched": translatable("wretched"),
}
LEVEL_NAMES = {
    "scratch": translatable("scratch"),
    "wound": translatable("wound"),
    "serious wound": translatable("serious wound"),
    "incapacitated": translatable("incapacitated"),
    "dying": translatable("dying"),
}
ROW_NAMES = (
    translatable("scratches"),
    translatable("wounds"),
    meaning("the row of boxes for serious wounds", "serious"),
    translatable("incapacitated"),
    translatable("dying"),
)
WEAPON_NAMES = {
    "fist": translatable("fist"),
    "branch": translatable("branch"),
    "stone": translatable("stone"),
    "thrown-stone": translatable("thrown stone"),
    "knife": translatable("knife"),
    "spray-bomb": translatable("spray bomb"),
}
KIND_NAMES = {
    "blunt": translatable("blunt"),
    "sharp": translatable("sharp"),
    "thrown": translatable("thrown"),
    "explosive": translatable("explosive"),
    "firearm": translatable("firearm"),
}
PIECE_NAMES = {
    "partial": meaning("armour that covers one part of the body", "partial"),
    "torso": translatable("torso"),
    "full": translatable("full"),
}
TERM_NAMES = {
    labels.HELP: translatable("help"),
    labels.HINDRANCE: translatable("hindrance"),
    labels.LANGUAGE: translatable("language"),
    labels.LANGUAGE_LIMIT: translatable("language limit"),
    labels.WEAPON: translatable("weapon"),
    labels.MARGIN: translatable("margin"),
    labels.BLOW: translatable("blow"),
    labels.ARMOUR: translatable("armour"),
    labels.COVERED: translatable("covered"),
    labels.GUARD: translatable("guard"),
}
_FIELD_NAMES = {
    "help": translatable("help"),
    "marks": translatable("marks"),
    "marks/": translatable("boxes marked (scratches/wounds/serious/incapacitated/dying)"),
    "track": translatable("track"),
    "track/": translatable("boxes (scratches/wounds/serious/incapacitated/dying)"),
    "penalty": translatable("penalty"),
    "condition": translatable("condition"),
    "language": translatable("language"),
    "traits": translatable("traits"),
    "weapons": translatable("weapons"),
    "armour": translatable("armour"),
    "order": translatable("order"),
    "turn": translatable("turn"),
    "round": translatable("round"),
    "ladder": translatable("ladder"),
    "counterblow": translatable("counterblow"),
}
_RULE_NAMES = {
    "help=": translatable("help points to start with: {value}"),
    "penalties=worst": translatable("only the worst wound hinders"),
    "penalties=sum": translatable("wounds' penalties add up"),
    "counterblow=on": translatable("a defender who wins strikes back"),
    "counterblow=off": translatable("no counterblows"),
}
THINGS = {**_FIELD_NAMES, **CONDITION_NAMES, **RUNG_NAMES, **ATTRIBUTE_NAMES, **WEAPON_NAMES, **PIECE_NAMES}
THINGS |= _RULE_NAMES


def word_for(code: str, names: Mapping[str, str]) -> str:
    """What the table does not list is the players' own word, and stays as they typed it."""
    return tr(names[code]) if code in names else code


def weapon_word(name: str) -> str:
    return word_for(name, WEAPON_NAMES)
