"""Damage that keeps the shape of a text, so that it gets past the first checks of a parser."""

import copy
import json
import re

_ODD_VALUES = [
    None,
    True,
    False,
    -1,
    0,
    1,
    2,
    3,
    4,
    7,
    10**12,
    10**90,
    0.5,
    "",
    "\x1b",
    [],
    {},
    [[]],
]
_ODD_WORDS = [
    *["Xx", "Xs", "9x", "R", "L", "B", "At", "7c", "JK", "JH", "JL", "Pass", "Order", "n", "NT"],
    *["alone", "end", "deal", "under", "bid", "partner", "-", "/", ".", ":", "♠", "²", "ß", "\0"],
]
_WORDS = re.compile(r"(\w+|[^\w\s])")


def mutated(text, rng):
    """The text with one part replaced, dropped, repeated or moved."""
    lines = text.split("\n")
    number = rng.randrange(len(lines))
    kind = rng.randrange(10)
    if kind == 0 and len(lines) > 1:
        _shuffle(lines, rng)
    elif kind == 1:
        lines[number] = _in_words(lines[number], text, rng)
    else:
        try:
            lines[number] = json.dumps(_in_json(json.loads(lines[number]), text, rng))
        except (ValueError, RecursionError):
            lines[number] = _in_words(lines[number], text, rng)
    return "\n".join(lines)


def _shuffle(items, rng):
    one, other = rng.randrange(len(items)), rng.randrange(len(items))
    kind = rng.randrange(4)
    if kind == 0:
        del items[one]
    elif kind == 1:
        del items[one:]
    elif kind == 2:
        items.insert(one, copy.deepcopy(items[other]))
    else:
        items[one], items[other] = items[other], items[one]


def _in_words(line, whole, rng):
    parts = _WORDS.split(line)
    position = rng.randrange(len(parts))
    if rng.random() < 0.3:
        _shuffle(parts, rng)
    else:
        alike = [word for word in _WORDS.findall(whole) if len(word) == len(parts[position])]
        parts[position] = rng.choice(alike if alike and rng.random() < 0.7 else _ODD_WORDS)
    return "".join(parts)


def _places(value):
    """Every container, with each of its keys."""
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from _places(value[key])


def _in_json(value, whole, rng):
    root = [value]
    places = list(_places(root))
    parent, key = rng.choice(places)
    old, kind = parent[key], rng.randrange(8)
    if kind == 0:
        parent[key] = copy.deepcopy(rng.choice(_ODD_VALUES))
    elif kind == 1 and isinstance(parent, dict):
        del parent[key]
    elif kind == 2 and isinstance(parent, dict):
        donor, name = rng.choice([(p, k) for p, k in places if isinstance(p, dict)])
        parent[name] = copy.deepcopy(donor[name])
    elif kind < 6 and isinstance(old, str):
        parent[key] = _in_words(old, whole, rng)
    elif kind < 6 and isinstance(old, list) and old:
        _shuffle(old, rng)
    else:
        parent[key] = copy.deepcopy(
            rng.choice([p[k] for p, k in places if type(p[k]) is type(old)])
        )
    return root[0]
