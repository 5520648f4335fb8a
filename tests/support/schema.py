"""Every stored type's fields and defaults, as plain data."""

from typing import get_origin

from msgspec import NODEFAULT, inspect, json

from rollbook.domain.games.shipped import shipped_games
from rollbook.infrastructure.logformat.codec import Codec

# A type with neither a topic nor a tag has no stored name. These are the names that the fixture knows them by,
# whatever module holds them.
RELEASED_NAMES = {
    "Ability": "simbran.Ability",
    "Address": "chance.Address",
    "Answers": "zuria.Answers",
    "Change": "commands.Change",
    "Deck": "chance.Deck",
    "Defence": "zuria.Defence",
    "Effort": "zuria.Effort",
    "Face": "results.Face",
    "Hand": "athkri.Hand",
    "Modifier": "commands.Modifier",
    "Newcomer": "commands.Newcomer",
    "Parent": "record.Parent",
    "Place": "zuria.Place",
    "Setting": "commands.Setting",
    "Side": "commands.Side",
    "Statement": "record.Statement",
    "TableRow": "simbran.TableRow",
    "Tally": "results.Tally",
    "Term": "events.Term",
    "Weapon": "zuria.Weapon",
}


UNMARKED = {"rules", "stats"}
"""The released schemas do not give these fields' empty defaults."""


def name_of(struct, tag):
    if topic := getattr(struct, "topic", None):
        return topic
    return f"do:{tag}" if tag else RELEASED_NAMES.get(struct.__name__, struct.__name__)


def stored_schema():
    codec, found, owners = Codec(shipped_games()), {}, {}

    def spelt(kind):
        match kind:
            case inspect.StructType():
                struct = get_origin(kind.cls) or kind.cls
                name = name_of(struct, kind.tag)
                assert owners.setdefault(name, struct) is struct, f"two stored types are called {name}"
                if name not in found:
                    found[name] = {}
                    found[name] = {field.encode_name: described(field) for field in kind.fields}
                return name
            case inspect.UnionType():
                names = sorted(map(spelt, kind.types))
                return "a command" if "do:note" in names else " | ".join(names)
            case inspect.VarTupleType():
                return f"[{spelt(kind.item_type)}]"
            case inspect.TupleType():
                return f"[{', '.join(map(spelt, kind.item_types))}]"
            case inspect.DictType():
                return f"{{{spelt(kind.key_type)}: {spelt(kind.value_type)}}}"
            case inspect.LiteralType():
                return " | ".join(map(repr, kind.values))
        return type(kind).__name__.removesuffix("Type").lower()

    def described(field):
        if field.default_factory is not NODEFAULT:
            return spelt(field.type) + (
                "" if field.name in UNMARKED else f" = {json.encode(field.default_factory()).decode()}"
            )
        return spelt(field.type) + ("" if field.default is NODEFAULT else f" = {json.encode(field.default).decode()}")

    for kind in inspect.multi_type_info(list(codec.stored_types().values())):
        spelt(kind)
    return dict(sorted(found.items()))
