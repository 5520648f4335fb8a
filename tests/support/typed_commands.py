"""Any value that a command's types allow, however little sense it makes."""

from functools import cache

from msgspec import NODEFAULT, Struct, inspect
from msgspec.structs import replace

SMALL = range(-1, 5)
LARGE = (5, 6, 31, 100, 10**9, 10**9 + 1, -(10**9) - 1, 2**63)
TEXTS = ("", " ", "gm", "vs", "7", "+2", "Ana", "ana", "Zoe", " Zoe", "a\x1bb", "x" * 81, "2d6", "d", "@luck")

type_info = cache(inspect.type_info)


def wild(kind, random, texts=()):
    """One value of a stored type. `texts` adds the words that mean something in the game at hand."""
    return _wild(type_info(kind), random, (*TEXTS, *texts))


def near(good, random, texts=()):
    """`good` with one field, at any depth, changed to anything that its type allows."""
    if not (fields := type_info(type(good)).fields):
        return good
    field = random.choice(fields)
    now, deeper = getattr(good, field.name), random.choice([False, True])
    if deeper and isinstance(now, Struct):
        value = near(now, random, texts)
    elif deeper and isinstance(now, tuple) and now and isinstance(now[0], Struct):
        value = (near(now[0], random, texts), *now[1:])
    else:
        value = _wild(field.type, random, (*TEXTS, *texts))
    return replace(good, **{field.name: value})


def _wild(info, random, words):
    def of(info):
        return _wild(info, random, words)

    match info:
        case inspect.StructType():
            given = [field for field in info.fields if field.default is NODEFAULT or random.choice([False, True])]
            return info.cls(**{field.name: of(field.type) for field in given})
        case inspect.UnionType():
            return of(random.choice(info.types))
        case inspect.VarTupleType():
            return tuple(of(info.item_type) for _ in range(random.choice([0, 1, 1, 1, 2, 3])))
        case inspect.TupleType():
            return tuple(map(of, info.item_types))
        case inspect.DictType():
            return {of(info.key_type): of(info.value_type) for _ in range(random.choice([0, 1, 1, 2]))}
        case inspect.LiteralType():
            return random.choice(info.values)
        case inspect.IntType():
            return random.choice(random.choice([SMALL, SMALL, LARGE]))
    return random.choice(
        {inspect.StrType: words, inspect.BoolType: (False, True), inspect.NoneType: (None,)}[type(info)]
    )
