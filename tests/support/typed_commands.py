"""Any value that a command's types allow, however little sense it makes."""

from hypothesis import strategies as st
from msgspec import NODEFAULT, inspect

NUMBERS = st.integers(-1, 4) | st.sampled_from([5, 6, 31, 100, 10**9, 10**9 + 1, -(10**9) - 1, 2**63])
TEXTS = ("", " ", "gm", "vs", "7", "+2", "Ana", "ana", "Zoe", " Zoe", "a\x1bb", "x" * 81, "2d6", "d", "@luck")


def typed(kind, texts=()):
    """A strategy for one stored type. `texts` adds the words that mean something in the game at hand."""
    words = st.sampled_from([*TEXTS, *texts])

    def field_of(field):
        return of(field.type) if field.default is NODEFAULT else st.just(field.default) | of(field.type)

    def of(info):
        match info:
            case inspect.StructType():
                return st.builds(info.cls, **{field.name: field_of(field) for field in info.fields})
            case inspect.UnionType():
                return st.one_of(*map(of, info.types))
            case inspect.VarTupleType():
                return st.lists(of(info.item_type), max_size=3).map(tuple)
            case inspect.TupleType():
                return st.tuples(*map(of, info.item_types))
            case inspect.DictType():
                return st.dictionaries(of(info.key_type), of(info.value_type), max_size=2)
            case inspect.LiteralType():
                return st.sampled_from(info.values)
        plain = {inspect.IntType: NUMBERS, inspect.StrType: words, inspect.BoolType: st.booleans()}
        return st.none() if isinstance(info, inspect.NoneType) else plain[type(info)]

    return of(inspect.type_info(kind))
