"""Random values of any type that crosses the wire, near the sizes at which msgpack changes its encoding."""

from msgspec import inspect

NUMBERS = [0, 1, 127, 128, 255, 256, 600, 65535, 65536, 2**32 - 1, 2**32, 2**63 - 1, 2**64 - 1]
NUMBERS += [-1, -32, -33, -128, -129, -32768, -32769, -(2**31), -(2**31) - 1, -(2**63)]
TEXTS = ["", "a", "Zoé", "x" * 31, "x" * 32, "é" * 127, "🦉" * 64]


def sample(wanted, chance):
    return _sample(inspect.type_info(wanted), chance, 0)


def _sample(kind, chance, depth):
    def inner(kind):
        return _sample(kind, chance, depth + 1)

    size = chance.choice([0, 1, 2, 15, 16] if depth < 2 else [0, 1, 2])
    match kind:
        case inspect.Metadata():
            return _sample(kind.type, chance, depth)
        case inspect.UnionType():
            return _sample(chance.choice(kind.types), chance, depth)
        case inspect.StructType():
            return kind.cls(**{field.name: inner(field.type) for field in kind.fields})
        case inspect.VarTupleType():
            return tuple(inner(kind.item_type) for _ in range(size))
        case inspect.DictType():
            return {inner(kind.key_type): inner(kind.value_type) for _ in range(size)}
        case inspect.LiteralType():
            return chance.choice(kind.values)
        case inspect.EnumType():
            return chance.choice(list(kind.cls))
        case inspect.IntType():
            least, most = -(2**63) if kind.ge is None else kind.ge, kind.le or 2**64
            return chance.choice([number for number in NUMBERS if least <= number <= most])
        case inspect.StrType():
            return chance.choice([text for text in TEXTS if len(text) <= (kind.max_length or len(text))])
        case inspect.FloatType():
            return chance.choice([0.0, 312.5, 0.1, -1e300, float("inf")])
        case inspect.BoolType():
            return chance.random() < 0.5
        case inspect.NoneType():
            return None
        case inspect.AnyType() | inspect.CustomType():
            return chance.choice([None, True, chance.choice(NUMBERS), chance.choice(TEXTS)])
    raise NotImplementedError(kind)
