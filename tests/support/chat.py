"""Group chat as its programs export it, with receipts in it."""

import re
import uuid

CROCKFORD = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
HEADS = (
    "[25/12/2026, 21:07:33] Ana: ",
    "12/25/26, 9:07\u202fPM - +34 612 345 678: ",
    "\u200e[2026-12-25 21:07] Łukasz: ",
    "Iñaki — Today at 21:07\n",
    "Bea, [25.12.2026 21:07]\n> ",
    "2026-12-25T21:07:33Z ",
    "21:07 ",
    "- ",
    "",
)
TALK = (
    "See you at 8 next week same time!",
    "I got 17 with 1d20 plus 2d10 at 8 WHAT TIME DOES THAT",
    "rolled 3 2d10 1d20 4d12 1d10, ugh",
    "call +1-800-555-0199 or 0034 6123 4567 8901 2345.",
    "IMG-20261225-WA0001.jpg (file attached)",
    "<attached: 00000012-PHOTO-2026-12-25-21-07-33.jpg>",
    "https://example.org/2026-best-dice-sets-ever?hm=" + "3f" * 32,
    "a 3-day-two-man-job, 8 responsibilities 🎲",
    "build 7 1a2b3c4d5e6f7a8b is out",
    "12345678-1234-4abc-8def-123456789012",
    "ſo K İ ٣-٣٣٣٣ ok",
)
STYLES = (
    str,
    str.lower,
    "_{}_".format,
    "**{}**".format,
    "`{}`".format,
    "||{}||".format,
    "receipt—{}.".format,
    "({})".format,
    lambda text: text.replace("-", "\\-"),
    lambda text: text.replace("-", "\u2011"),
    lambda text: text.replace("-", "–"),
    lambda text: text.replace("-", "-\r\n> ", 2),
    lambda text: text.replace("-", "\n-", 3),
    lambda text: f"{text[:-6]}\n{text[-6:]}",
    "\u200b".join,
    lambda text: re.sub("^([0-9]+)", r"**\1**", text),
)


def talk(pick):
    """A message that holds no receipt."""
    return pick.choice(HEADS) + pick.choice([*TALK, str(uuid.UUID(int=pick.getrandbits(128)))])


def chat(pick, receipts):
    messages = [talk(pick) for _ in range(pick.randrange(4))]
    for receipt in receipts:
        messages += [f"{pick.choice([talk(pick) + ' Receipt: ', *HEADS])}{pick.choice(STYLES)(receipt)}", talk(pick)]
    return pick.choice(["\n", "\r\n"]).join(messages)


def made_up(pick, number):
    return "-".join([str(number), *("".join(pick.choices(CROCKFORD, k=4)) for _ in range(4))])


def mistyped(pick, receipt):
    at = pick.randrange(len(receipt))
    return receipt[:at] + pick.choice(["", " ", "U", "o", "7", receipt[at] * 2]) + receipt[at + 1 :]
