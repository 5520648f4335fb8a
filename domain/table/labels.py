"""What a tag, a deck or a card may be called."""

from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.printable import check_printable
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.spelling import fold
from rollbook.domain.table.names import LONGEST_NAME, tidy_name


def check_label(text: str) -> None:
    check_printable(text)
    if not fold(text).strip() or len(text) > LONGEST_NAME:
        raise Refusal(tr("A name has from 1 to {longest} characters.", longest=LONGEST_NAME))
    if text != tidy_name(text):
        raise Refusal(tr("A name has single spaces between its words, none around them, and composed accents (NFC)."))
