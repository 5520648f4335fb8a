"""Every stored type's fields and defaults, as plain data."""

from msgspec import NODEFAULT, inspect, json

from rollbook.infrastructure.codec import REGISTRY


def stored_schema():
    found = {}

    def spelt(kind):
        match kind:
            case inspect.StructType():
                package = kind.cls.__module__.split(".")[2]
                name = getattr(kind.cls, "topic", None) or (
                    f"do:{kind.tag}" if kind.tag else f"{package}.{kind.cls.__name__}"
                )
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
        return spelt(field.type) + ("" if field.default is NODEFAULT else f" = {json.encode(field.default).decode()}")

    for kind in inspect.multi_type_info(list(REGISTRY.values())):
        spelt(kind)
    return dict(sorted(found.items()))
