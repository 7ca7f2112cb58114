"""A segment's inline tags: which number each gets, and in which orders they can be written."""

import zlib
from collections import Counter, defaultdict, deque
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from xml.etree.ElementTree import Element

from qeeditor.formats.document import Refusal
from qeeditor.formats.xml.elements import local_name
from qeeditor.text.markup import TagKind, parse_placeholder, placeholder, readable

_FIRST_EXTRA, _EXTRAS = 100, 900

type Identity = tuple[object, ...]


@dataclass(slots=True)
class Tag:
    kind: TagKind
    identity: Identity
    """Equal for tags that are the same in every way, and for the two halves of a pair."""
    name: str
    id: str
    code: str
    """What it stands for, if the file says."""
    element: Element | None = None
    """None for a tag that the file spells as text, which is then its `id`."""
    wraps: bool = False

    def likenesses(self) -> tuple[object, ...]:
        """Return what a target's tag may share with its source's, the surest first."""
        name, id, code = self.name, self.id, self.code
        return (name, id, code), code and (name, code), id and (name, id)

    def description(self) -> str:
        if self.code or self.element is None:
            return self.code or self.id
        if self.wraps and self.kind is TagKind.CLOSE:
            return f"</{self.name}>"
        return _spelled(local_name(self.element), tuple(self.element.items()), self.wraps)


type Piece = str | Tag


@lru_cache(maxsize=1024)
def _spelled(name: str, attributes: tuple[tuple[str, str], ...], wraps: bool) -> str:
    shown = "".join(f' {key}="{value}"' for key, value in attributes if key[0] != "{")
    return f"<{name}{shown}{'' if wraps else '/'}>"


def number_tags(source: list[Piece], target: list[Piece]) -> tuple[str, str, dict[str, Tag]]:
    """Return both texts and their tags. Where both have a tag, the target's own data wins."""
    numbers: dict[Identity, int] = {}
    tags: dict[str, Tag] = {}
    source_text = _join(source, numbers, tags)
    for piece in target:
        if not isinstance(piece, str) and piece.identity not in numbers:
            _number_extras(numbers, _distinct(source), _distinct(target))
            break
    return source_text, _join(target, numbers, tags), tags


def _join(pieces: list[Piece], numbers: dict[Identity, int], tags: dict[str, Tag]) -> str:
    texts = []
    for piece in pieces:
        if isinstance(piece, str):
            texts.append(piece)
            continue
        number = numbers.setdefault(piece.identity, len(numbers) + 1)
        # An enum's own hash is written in Python, and would cost more than the cache saves.
        key = _placeholder(number, piece.kind._value_)
        tags[key] = piece
        texts.append(key)
    return "".join(texts)


@lru_cache(maxsize=1024)
def _placeholder(number: int, kind: str) -> str:
    return placeholder(number, TagKind(kind))


def check_order(used: list[str], tags: Mapping[str, Tag], known: list[list[str]]) -> None:
    """Refuse pairs that are broken, unless one of the `known` orders has them so already."""
    _check_nesting([key for key in used if tags[key].wraps])
    if used in known:
        return
    known_halves = [_halves(order) for order in known]
    for number, halves in _halves([key for key in used if not tags[key].wraps]).items():
        paired = halves == [TagKind.OPEN, TagKind.CLOSE] * (len(halves) // 2)
        if not paired and all(halves != other.get(number) for other in known_halves):
            raise Refusal(f"The tags <{number}> and </{number}> must both be there, in order.")


def check_unrepeated(used: list[str], known: list[list[str]]) -> None:
    """Refuse a second copy of a tag, for formats in which a tag's id is unique."""
    allowed = Counter(set(used))
    for order in known:
        allowed |= Counter(order)
    for key in Counter(used) - allowed:
        raise Refusal(f"This format allows the tag {readable(key)} only once. Delete the copy.")


def _distinct(pieces: list[Piece]) -> dict[Identity, Tag]:
    tags: dict[Identity, Tag] = {}
    for piece in pieces:
        if not isinstance(piece, str):
            tags.setdefault(piece.identity, piece)
    return tags


def _number_extras(
    numbers: dict[Identity, int], source: dict[Identity, Tag], target: dict[Identity, Tag]
) -> None:
    """Give the target's tags that differ from the source's the numbers of their counterparts.

    A tag without one is numbered by a hash, so that it is the same in the delivered file however
    the translator has moved or deleted the others.
    """
    extra = [tag for identity, tag in target.items() if identity not in source]
    extra.sort(key=lambda tag: (len(tag.id), tag.id))  # Not by position, which an edit changes.
    taken = {numbers[identity] for identity in target if identity in source}
    for rank in range(3):
        free: defaultdict[object, deque[int]] = defaultdict(deque)
        for identity, tag in source.items():
            if numbers[identity] not in taken and (likeness := tag.likenesses()[rank]):
                free[likeness].append(numbers[identity])
        for tag in extra:
            if tag.identity not in numbers and (alike := free.get(tag.likenesses()[rank])):
                numbers[tag.identity] = alike.popleft()
                taken.add(numbers[tag.identity])
    room = max(_EXTRAS, 10 * len(extra))
    for identity in [tag.identity for tag in extra if tag.identity not in numbers]:
        number = len(source) + _FIRST_EXTRA + zlib.crc32(str(identity).encode()) % room
        while number in taken:
            number += 1
        numbers[identity] = number
        taken.add(number)


def _halves(order: list[str]) -> dict[int, list[TagKind]]:
    halves: dict[int, list[TagKind]] = defaultdict(list)
    for number, kind in map(parse_placeholder, order):
        if kind is not TagKind.EMPTY:
            halves[number].append(kind)
    return halves


def _check_nesting(order: list[str]) -> None:
    unclosed: list[int] = []
    for number, kind in map(parse_placeholder, order):
        if kind is TagKind.OPEN:
            unclosed.append(number)
        elif number not in unclosed:
            raise Refusal(f"The tag </{number}> has no <{number}> before it.")
        elif (inner := unclosed.pop()) != number:
            raise Refusal(f"The tag <{inner}> must be closed before </{number}>.")
    if unclosed:
        raise Refusal(f"The tag <{unclosed[-1]}> has no </{unclosed[-1]}> after it.")
