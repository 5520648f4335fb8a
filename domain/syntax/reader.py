"""Reading a line's words against the table: names, ranges, stats, sides, targets and faces."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Generic

from rollbook.domain.chance.chance import Typed
from rollbook.domain.kernel.messages import short, tr
from rollbook.domain.kernel.numbers import WHOLE, whole
from rollbook.domain.kernel.patterns import lazy_pattern
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.spelling import fold, match, nearest, suggestion
from rollbook.domain.resolution.stat_words import stat_choices
from rollbook.domain.syntax.cells import Loader, Row, Warn
from rollbook.domain.syntax.line import OPTION, Line, Word, plain_signs, quote
from rollbook.domain.syntax.usage import Usage
from rollbook.domain.syntax.words import Words, is_option
from rollbook.domain.table.commands import Modifier, Side
from rollbook.domain.table.prepared import P
from rollbook.domain.table.results import check_in_sight
from rollbook.domain.table.rules import AnyRules
from rollbook.domain.table.state import GM, THE_GM, Character, G, Table

LONGEST_RANGE = 100
PARTY = "party"
GM_WORDS = ("zuzendaria", "zuzendari", "director")
"""What the games' own texts call the GM. A character's name comes first."""
MODIFIER = lazy_pattern(r"([+-][0-9]+)(?::(.*))?", re.DOTALL)
_RANGE = lazy_pattern(r"(.*[^0-9])([0-9]{1,80})-([0-9]{1,80})")
_CLAUSE_WORDS = frozenset({"vs", "dc", "under", "adv", "dis", "on", "by"})


def spread_range(word: str) -> list[str] | None:
    """The names that `Goblin1-3` stands for."""
    found = _RANGE.fullmatch(word)
    if not found:
        return None
    first, last = int(found[2]), int(found[3])
    if not first <= last < first + LONGEST_RANGE:
        raise Refusal(
            tr("A range counts upward and holds at most {limit} names, as in Goblin1-5.", limit=LONGEST_RANGE)
        )
    width = len(found[2]) if found[2][0] == "0" else 0
    return [f"{found[1]}{number:0{width}}" for number in range(first, last + 1)]


def entry_number(text: str) -> int:
    return whole(text.removeprefix("#"), tr("An entry number"))


def _second_name(first: Character, word: str, *, can_oppose: bool) -> str:
    if can_oppose:
        return tr(
            "{word} is a name, not a stat of {name}. For a roll each, put whole names first. "
            "To oppose them, put vs before {word}.",
            word=short(word),
            name=first.name,
        )
    return tr(
        "{word} is a name, not a stat of {name}. For a roll each, put whole names first.",
        word=short(word),
        name=first.name,
    )


def _clause_advice(word: str, *, has_clauses: bool) -> str | None:
    """For a try at a target or at advantage that was read as a stat. The three games' own rolls have only `vs`."""
    target = re.fullmatch(r"(vs|dc|under)[.:]?([0-9]{0,10})", word)
    if target and word != target[1] and (has_clauses or target[1] == "vs"):
        return tr("A target is two words, as in: {word} {number}", word=target[1], number=target[2] or "12")
    if has_clauses:
        return None
    if target and target[1] != "vs":
        return tr("In this game only roll takes {word}. Here a target follows vs.", word=target[1])
    if word in ("adv", "advantage", "disadv", "disadvantage"):
        return tr("In this game only roll takes {word}. Here, give a modifier such as +2.", word=word)
    return None


class Reader(Words, Generic[G]):
    def __init__(
        self,
        line: Line,
        usage: Usage,
        rules: AnyRules,
        table: Table[G],
        stats: Mapping[str, str],
        load: Loader,
        warn: Warn,
        later_names: Mapping[int, str],
    ) -> None:
        """`later_names` lets a correction call someone by the name they have since been given."""
        super().__init__(line, usage)
        self.rules, self.table, self.own_stats, self.load, self.warn = rules, table, stats, load, warn
        self._encoding = self.option("--encoding") if "--encoding" in usage.options else None
        self.names = {name: who for who, name in later_names.items() if who in table.cast}
        self.names |= {character.name: character.id for character in table.known}
        self.typed: Typed = ()
        self.on: int | None = None
        """The roll that `--on` names."""
        self.called: Collection[int] | None = None
        """Under `ask`, those who have a seat to roll from."""

    def rows(self, file: str) -> Sequence[Row]:
        return self.load.rows(file, self._encoding, self.warn)

    def like(self, kind: type[P]) -> P | None:
        """What the rest of the line names in the library, if it begins with `like`."""
        if len(self.words) < 2 or self.words[0].quoted or not self.accept("like"):
            return None
        return self.load.library().find(kind, " ".join([self.take("") for _ in range(len(self.words))]))

    def named_exactly(self, word: str) -> bool:
        key = fold(word)
        return key == "gm" or word in self.names or any(fold(name) == key for name in self.names)

    def find(self, word: str) -> Character:
        if fold(word) == "gm":
            return THE_GM
        if self.is_party(word):
            raise Refusal(tr("party is every player character, and only one name fits there. Name one."))
        if fold(word) == "by" and self.line.verb in ("damage", "heal") and not self.named_exactly(word):
            self.misuse(tr("by comes after those who are hit"))
        who = match(word, self.names)
        if who is None and fold(word) in GM_WORDS:
            return THE_GM
        if who is None:
            hint = suggestion(word, self.names) or tr("Add them first: add {name}", name=short(word))
            raise Refusal(tr("Nobody is called {word}. {hint}", word=short(word), hint=hint))
        return self.table.cast[who]

    def who(self) -> Character:
        return self.find(self._take_name())

    def _take_name(self) -> str:
        """`Goblin 2` may be one name, or a name and a number. Where both could be meant, neither is guessed."""
        if len(self.words) > 1 and not (self.words[0].quoted or self.words[1].quoted):
            first, second = self.words[0].text, self.words[1].text
            joined = [f"{first} {second}", *([first + second] if second.isdigit() and first[-1:].isalpha() else [])]
            needs_number = len(self.words) == 2 and "[N]" not in self.usage.shape
            is_amount = needs_number and second.isdigit() and self.named_exactly(first)
            if not is_amount and (name := next(filter(self.named_exactly, joined), None)):
                raise Refusal(
                    tr(
                        "{words} could be one name. For that character, type {name}. Otherwise put {first} in quotes.",
                        words=joined[0],
                        name=quote(name),
                        first=first,
                    )
                )
        return self.take(tr("a name"))

    def group(self) -> list[Character]:
        """One name, a range of them, or the party."""
        word = self._take_name()
        if self.is_party(word):
            return self._party()
        names = None if self.named_exactly(word) else spread_range(word)
        for name in names or ():
            if not self.named_exactly(name):
                raise Refusal(
                    tr("Nobody is called {name}. Type a range of names that are all there.", name=short(name))
                )
        return [self.find(name) for name in names or [word]]

    def is_party(self, word: str) -> bool:
        """Not if it is someone's name."""
        return fold(word) == PARTY and not self.named_exactly(word)

    def _party(self) -> list[Character]:
        away = self.usage.takes == "removed"
        if found := [each for each in self.table.cast.values() if each.is_player and each.removed == away]:
            return found
        if away:
            raise Refusal(tr("No player character was removed. Name whoever returns."))
        raise Refusal(tr("party is the player characters, and none is present. Add one first: add NAME"))

    def several(self, stop: Callable[[str], object] = lambda word: False) -> tuple[int, ...]:
        """Names and ranges, up to the first word that `stop` picks."""
        found = self.group()
        while self and (self.named_exactly(self.words[0].text) or not stop(self.peek())):
            word = self.words[0].text
            is_name = self.named_exactly(word) or self.is_party(word) or match(word, self.names) is not None
            if not (is_name or OPTION.match(word) or spread_range(word)):
                if close := nearest(word, self.names):
                    self.misuse(tr("{word} is not a name (did you mean {nearest}?)", word=short(word), nearest=close))
                self.misuse(tr("{word} is not a name", word=short(word)))
            found += self.group()
        return tuple(dict.fromkeys(character.id for character in found))

    def number(self, what: str) -> int:
        return whole(self.take(what), what[:1].upper() + what[1:])

    def stat(self, character: Character, word: str, keywords: Collection[str] = (), *, can_oppose: bool = False) -> str:
        choices = stat_choices(character, self.own_stats)
        if key := match(word, choices):
            if self.named_exactly(word) and fold(word) not in map(fold, choices):
                self.warn(tr("{word} was taken for {stat}.", word=short(word), stat=key))
            return key
        check_in_sight(character)
        is_anothers = any(fold(word) in each.stats for each in self.table.cast.values())
        close = nearest(word, choices if is_anothers else [*choices, *keywords])
        if self.named_exactly(word) or (not close and self._begins_a_name(word)):
            raise Refusal(_second_name(character, word, can_oppose=can_oppose))
        if not is_anothers and (advice := _clause_advice(fold(word), has_clauses="under" in self.usage.words)):
            raise Refusal(advice)
        if character.id == GM:
            raise Refusal(
                tr("gm has no sheet, so no {word}. Give a modifier instead, such as gm +2.", word=short(word))
            )
        if close:
            raise Refusal(
                tr(
                    "{name} has no {word}. Did you mean {nearest}?",
                    name=character.name,
                    word=short(word),
                    nearest=close,
                )
            )
        raise Refusal(
            tr("{name} has no {word}. Set it first: set {name} {word}=N", name=character.name, word=short(word))
        )

    def _begins_a_name(self, word: str) -> bool:
        """Or a range of them. A very short word is more likely a stat, such as `ac`."""
        if found := _RANGE.fullmatch(word):
            return self.named_exactly(found[1] + found[2])
        return len(word) > 2 and any(fold(name).startswith(fold(word)) for name in self.names)

    def side(
        self,
        character: Character,
        keywords: Collection[str] = (),
        *,
        ends: Callable[[str], bool] = lambda word: False,
        stat: Callable[[str], str] | None = None,
        can_oppose: bool = False,
    ) -> tuple[Side, dict[str, str]]:
        """What follows a name, and the game's own words among it. Those that take a value end in `=`."""
        stats: list[str] = []
        modifiers: list[Modifier] = []
        own: dict[str, str] = {}
        while self and self.peek() != "vs" and not ends(self.words[0].text):
            word = self.take("")
            key, equals, value = word.partition("=")
            if found := MODIFIER.fullmatch(word):
                modifiers.append(Modifier(whole(found[1], tr("A modifier")), found[2] or ""))
            elif fold(key) + equals in keywords:
                if fold(key) in own:
                    raise Refusal(
                        tr("{word} is given twice for {name}. Give it once.", word=fold(key), name=character.name)
                    )
                own[fold(key)] = value
            elif equals:
                self.misuse(tr("{word} has no meaning on this side", word=short(word)))
            elif re.fullmatch("[0-9]+", word):
                raise Refusal(
                    tr("A bare {word} could be a modifier or a target. Type +{word} or vs {word}.", word=short(word))
                )
            elif word in ("+", "-") or re.search(r"\+[0-9]+$", word):
                raise Refusal(tr("A modifier is a word of its own, with its sign attached, as in: stealth +2"))
            else:
                stats.append(stat(word) if stat else self.stat(character, word, keywords, can_oppose=can_oppose))
        return Side(character.id, tuple(stats), tuple(modifiers)), own

    def target(self) -> int | None:
        """`vs N`, in a roll that has no other side."""
        if not self.accept("vs"):
            return None
        word = self.take(tr("a number after vs"))
        if not WHOLE.fullmatch(word) and match(word, {**self.names, "gm": GM}) is not None:
            raise Refusal(
                tr("This roll cannot be opposed. Roll for {word} first, then use their total: vs 12.", word=short(word))
            )
        return self.last_number(whole(word, tr("The target")))

    def last_number(self, target: int) -> int:
        if found := MODIFIER.fullmatch(self.peek()):
            moved = target + whole(found[1], tr("A modifier"))
            raise Refusal(
                tr(
                    "vs {target} {modifier} could change the roll or the target. "
                    "Type {modifier} vs {target} for the roll, or vs {moved} for the target.",
                    target=target,
                    modifier=found[1],
                    moved=moved,
                )
            )
        return target

    def unquote(self) -> None:
        """Dice are quoted to get them past a shell, often along with the words around them."""
        self.words = [
            part
            for word in self.words
            for part in (
                [word] if not word.quoted or match(word.text, self.names) is not None else map(Word, word.text.split())
            )
        ]

    def faces(self, clause_words: Collection[str] = _CLAUSE_WORDS) -> None:
        """Take everything from a lone `=` on, as the faces typed for this line. None is among `clause_words`."""
        for index, word in enumerate(self.words):
            if word.text[:1] == "=" and not word.quoted and not self.named_exactly(word.text):
                tail, self.words = self.words[index:], self.words[:index]
                for each in filter(is_option, tail):
                    self.misuse(tr("{verb} has no option {option}", verb=self.line.verb, option=short(each.text)))
                for at, each in enumerate(tail):
                    if not each.quoted and fold(each.text) in clause_words:
                        late = " ".join(word.text for word in tail[at:])
                        raise Refusal(tr("The faces come last. Put {words} before the =.", words=short(late)))
                text = plain_signs(" ".join(each.text for each in tail))[1:].replace(",", " ").lower()
                self.typed = tuple(tuple(group.split()) for group in text.split("/"))
                return
