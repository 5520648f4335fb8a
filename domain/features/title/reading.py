"""Reading `title`."""

import re
from typing import Any

from rollbook.domain.features.title.rules import SetTitle
from rollbook.domain.kernel.messages import tr
from rollbook.domain.protocol.game import Language
from rollbook.domain.syntax.reader import Reader
from rollbook.domain.table.commands import Command


def read_title(reader: Reader[Any]) -> Command:
    title = " ".join(reader.take(tr("its text")).split())
    quoted = re.fullmatch(r'["“] ?([^"“”]+?) ?["”]', title)
    return SetTitle(quoted[1] if quoted else title)


LANGUAGE: Language[Any] = Language(verbs={"title": read_title})
