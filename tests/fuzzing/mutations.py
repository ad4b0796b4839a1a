"""Seeded damage to valid files: what careless hands, editors and transfers do, and more."""

import json
import re
import zipfile
from io import BytesIO

TOKENS = [
    *b"NA NaN inf -inf 1e999 -1 0 0.0 1,5 TRUE id Total x . ..".split(),
    *b"/ * ** ! ~ # @ % & - + = : , ; &a *a !!x".split(),
    *b"\" ' ` ``` --- ... { } [ ] {} [] ( ) < > | \\ $ {{ }} null \\u0000 \\ud800".split(),
    *(text.encode() for text in ["é", "²", "٣", "−", "\ufeff", "\u2028", "\x85", "\xa0", "İ"]),
    *[b"", b" ", b"\t", b"\n", b"\r", b"\n\n", b"\0", b"\xff", b"\x0c", b"9" * 30, b"9" * 5000],
]
JSON_VALUES = [None, True, -1, 1e99, "", "x", "\ud800", "\0", [], [1], [[]], ["a"], {}, {"a": None}]
_WORD = re.compile(rb"[\w.]+")


def mutated(name, content, random):
    """Text is often changed by its lines and words, JSON by its values, an archive in a member."""
    if content.startswith(b"PK") and random.random() < 0.9:
        return _in_a_member(content, random)
    if name.endswith(".ipynb") and random.random() < 0.9:
        return json.dumps(_in_json(json.loads(content), random)).encode()
    for _ in range(random.choice([1, 1, 2, 4])):
        is_binary = b"\0" in content[:600]
        changes = [_byte] * 5 + [_cut] if is_binary else _CHANGES
        content = random.choice(changes)(content or b" ", random)
    return content


def _byte(content, random):
    at = random.randrange(len(content))
    return (
        content[:at] + bytes([random.choice([0, 255, random.randrange(256)])]) + content[at + 1 :]
    )


def _cut(content, random):
    at = random.randrange(len(content))
    return random.choice([content[:at], content[at:], content[:at] + content[at + 9 :]])


def _insert(content, random):
    at = random.randrange(len(content))
    return content[:at] + random.choice(TOKENS) + content[at:]


def _stretch(content, random):
    """A long run finds patterns that backtrack."""
    at = random.randrange(len(content))
    run = random.choice([content[at : at + 1], content[at : at + 2], random.choice(TOKENS)[:3]])
    return content[:at] + run * 30_000 + content[at:]


def _word(content, random):
    words = list(_WORD.finditer(content)) or [re.match(b"", content)]
    old, new = random.choice(words), random.choice([random.choice(words)[0], random.choice(TOKENS)])
    if old[0] and len(new) < 100 and random.random() < 0.3:
        return content.replace(old[0], new)
    return content[: old.start()] + new + content[old.end() :]


def _lines(content, random):
    lines = content.split(b"\n")
    at = random.randrange(min(len(lines), random.choice([3, 1000])))
    new = [[], lines[at : at + 1] * 2, [random.choice(lines)], [random.choice(TOKENS)]]
    return b"\n".join(lines[:at] + random.choice(new) + lines[at + random.choice([1, 1, 1000]) :])


def _column(content, random):
    """One field of every line, or one key's value."""
    mark = max([b"\t", b",", b":", b"="], key=content.count)
    rows = [line.split(mark) for line in content.split(b"\n")]
    at, new = random.randrange(max(map(len, rows))), random.choice([[], [random.choice(TOKENS)]])
    first = random.randrange(len(rows))
    for row in random.choice([rows, rows[1:], rows[first : first + 1]])[:500]:
        row[at : at + 1] = new if at < len(row) else []
    return b"\n".join(map(mark.join, rows))


_CHANGES = [_byte, _cut, _insert, _insert, _stretch, _word, _word, _word, _lines, _lines, _column]


def _in_a_member(content, random):
    old = zipfile.ZipFile(BytesIO(content))
    names = old.namelist()
    chosen = random.choice(
        [name for name in names if re.search("sheet|content.x", name)] * 4 + names
    )
    with zipfile.ZipFile(changed := BytesIO(), "w") as new:
        for name in names:
            member = old.read(name)
            new.writestr(name, mutated(name, member, random) if name == chosen else member)
    return changed.getvalue()


def _in_json(value, random):
    if not (isinstance(value, dict | list) and value) or random.random() < 0.1:
        if isinstance(value, str) and random.random() < 0.6:
            return mutated("", value.encode(), random).decode(errors="replace")
        return random.choice(JSON_VALUES)
    key = random.choice(list(value) if isinstance(value, dict) else range(len(value)))
    key = "cells" if isinstance(value, dict) and "cells" in value and random.random() < 0.8 else key
    if random.random() < 0.1:
        del value[key]
    else:
        value[key] = _in_json(value[key], random)
    return value
