"""From the words of a fifth-edition attack or save to an action's steps."""

import re
from collections.abc import Iterator, Sequence

from rollbook.domain.kernel.value import Value

ABILITIES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
_TYPES = "acid|bludgeoning|cold|fire|force|lightning|necrotic|piercing|poison|psychic|radiant|slashing|thunder"
_CONDITIONS = "blinded|charmed|deafened|frightened|paralyzed|poisoned|prone|restrained|stunned"
_ABILITY = "|".join(ABILITIES)
_BONUS = re.compile(r"([+-] ?[0-9]{1,2}) to hit|attack roll: ([+-][0-9]{1,2})")
_DAMAGE = re.compile(
    rf"(?P<lead>plus |or |and )?(?P<flat>[0-9]{{1,3}})? ?"
    rf"\(?(?P<dice>[0-9]{{1,2}}d[0-9]{{1,3}}(?: ?[+-] ?[0-9]{{1,3}})?)?\)?"
    rf" (?P<type>{_TYPES})(?: or \w+)? damage"
)
_SAVE = re.compile(rf"dc ([0-9]{{1,2}}) ({_ABILITY}) sav\w+(?: throw)?|({_ABILITY}) saving throw: dc ([0-9]{{1,2}})")
_FAILING = re.compile(
    rf"[^.,]{{0,40}}? or (?:take [^.]+? and )?(?:be|become)(?: knocked)? ({_CONDITIONS})( for 1 minute)?"
)
_RECURS = re.compile(r"\b(?:start|end) of each\b|\bevery\b|\bfor each\b")
_PROVISO = re.compile(r"\b(?:if|when|while)\b(?! the target is a creature,)")


class Attack(Value):
    """What a file gives as fields. The words come first, since fields leave out when each damage is dealt."""

    name: str
    text: str = ""
    bonus: int | None = None
    save: str = ""
    """As in `dex vs 13`."""
    half: bool = False
    damage: Sequence[tuple[str, str]] = ()
    """Dice, each with its type."""
    is_ranged: bool = False


def steps_of(attack: Attack) -> Iterator[tuple[str, str]]:
    """A name and its steps, and again if it can be used with two hands. Nothing if it has no plain roll."""
    text = " ".join(re.sub("[*_]", "", attack.text[:3000].lower().replace("−", "-").replace("–", "-")).split())
    given = "+".join(_term(*each) for each in attack.damage)
    found = _BONUS.search(text)
    bonus = int((found[1] or found[2]).replace(" ", "")) if found else attack.bonus or None
    if bonus is None and attack.bonus == 0 and given and not attack.save and not _SAVE.search(text):
        bonus = 0
    if bonus is None:
        if steps := _save(text, is_rider=False) or _given(attack, given):
            yield attack.name, "; ".join(steps)
        return
    hit = text.partition("hit:")[2]
    sure = re.split(r"\. |\bdc [0-9]", hit)[0]
    dealt, other = _dealt(sure)
    start = f"attack d20{bonus:+}" + (" ranged" if attack.is_ranged or text.startswith("ranged") else "")
    rest = _save(hit, is_rider=True)
    yield (
        attack.name,
        "; ".join([start, *_damage(dealt or ("" if _DAMAGE.search(hit) and "[[" not in hit else given)), *rest]),
    )
    if other and "two hands" in sure:
        yield f"{attack.name} two-handed", "; ".join([start, *_damage(other), *rest])


def _term(dice: str, kind: str) -> str:
    return dice.replace(" ", "") + (f"[{kind.lower()}]" if kind else "")


def _damage(terms: str, *, half: bool = False) -> list[str]:
    return [f"damage {terms}{' half' * half}"] if terms else []


def _dealt(text: str) -> tuple[str, str]:
    """The damage, and the same with the term that follows `or` in place of the first."""
    terms, other = list[str](), ""
    for found in _DAMAGE.finditer(text):
        if not (amount := found["dice"] or found["flat"]):
            continue
        if not terms or (found["lead"] in ("plus ", "and ") and not text.startswith(" if", found.end())):
            terms.append(_term(amount, found["type"]))
        elif found["lead"] == "or ":
            other = other or _term(amount, found["type"])
    terms = list(dict.fromkeys(terms)) if other else terms
    return "+".join(terms), other and "+".join([other, *terms[1:]])


def _save(text: str, *, is_rider: bool) -> list[str]:
    """A save that follows a hit is left to the GM if it has a proviso, or does nothing that can be played."""
    if not (found := _SAVE.search(text)):
        return []
    before, after = text[: found.start()].rpartition(". ")[2], text[found.end() :]
    first, *more = after.split(". ")
    fails = next((each for each in more[:4] if re.match("on a fail|failure|.{0,20} that fails", each)), "")
    failing = f"{first}. {fails}"
    dealt = "" if _RECURS.search(failing.partition(" damage")[0]) else _dealt(failing)[0]
    steps = _damage(dealt, half=bool(re.search(r"half (?:as much|the|that|damage)", ". ".join([first, *more[:3]]))))
    if condition := _FAILING.match(after):
        steps.append(f"tag {condition[1]}{' 10' if condition[2] else ''}")
    is_an_aside = not steps and text[: found.start()].count(". ") > 3
    if is_an_aside or (is_rider and (not steps or _PROVISO.search(before))):
        return []
    return [f"save {(found[2] or found[3])[:3]} vs {found[1] or found[4]}", *steps]


def _given(attack: Attack, damage: str) -> list[str]:
    return [f"save {attack.save}", *_damage(damage, half=attack.half or "half" in attack.text)] if attack.save else []
