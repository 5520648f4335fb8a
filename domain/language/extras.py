"""Reading what a line adds to an action's rolls, wherever it stands."""

import re
from typing import Any

from rollbook.domain.dice.doubts import check_plain
from rollbook.domain.dice.parser import parse
from rollbook.domain.dice.spellings import respell
from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.numbers import whole
from rollbook.domain.kernel.spelling import fold
from rollbook.domain.language.targets import EDGE_WORDS
from rollbook.domain.syntax.reader import MODIFIER, Reader
from rollbook.domain.table.commands import SIGNED_DICE, Extras, Modifier

_FAR = ("ranged", "far")


def take_extras(reader: Reader[Any]) -> Extras:
    edges, modifiers, dice, damage, far, rest = set(), [], [], [], False, []
    for word in reader.words:
        key = fold(word.text)
        if word.quoted or word.text in reader.names:
            rest.append(word)
        elif key in EDGE_WORDS:
            edges.add(EDGE_WORDS[key])
        elif key in _FAR:
            far = True
        elif re.fullmatch(SIGNED_DICE, key):
            dice.append(key)
        elif found := MODIFIER.fullmatch(word.text):
            modifiers.append(Modifier(whole(found[1], tr("A modifier")), found[2] or ""))
        elif found := re.fullmatch(r"damage([+-])=(.+)", word.text, re.IGNORECASE):
            parse(text := respell(found[2]))
            check_plain(text)
            damage.append(f"-({text})" if found[1] == "-" and re.search("[+-]", text) else found[1] + text)
        else:
            rest.append(word)
    reader.words = rest
    return Extras(edges.pop() if len(edges) == 1 else "", tuple(modifiers), tuple(dice), tuple(damage), far)
