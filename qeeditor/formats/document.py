"""What every file format reads into, and writes from."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from enum import StrEnum
from types import MappingProxyType
from typing import Any, Protocol, Self

from qeeditor.errors import UserError
from qeeditor.text.languages import LanguagePair

NO_TAGS: Mapping[str, str] = MappingProxyType({})
UNKNOWN_ID = "The file has no segment with this id."


class State(StrEnum):
    NEW = "new"  # No target yet.
    DRAFT = "draft"
    CONFIRMED = "confirmed"


class Origin(StrEnum):
    """Where the file says that a target came from."""

    UNKNOWN = "unknown"
    MT = "mt"
    MEMORY = "memory"
    PROPAGATED = "propagated"
    SOURCE = "source"  # Copied from the source.
    HUMAN = "human"


@dataclass(frozen=True, slots=True)
class Unit:
    """One segment as the file has it. Texts hold inline tags as `text.markup` placeholders."""

    id: str
    """Unique in the document, and the same in the delivered file."""
    source: str
    target: str = ""
    state: State = State.NEW
    mt: str | None = None
    """The raw MT, where the file keeps it apart from the target."""
    locked: bool = False
    origin: Origin = Origin.UNKNOWN
    match_rate: int | None = None
    """The memory match, in percent."""
    notes: tuple[str, ...] = ()
    context: str = ""
    max_length: int | None = None
    """The most characters that the target may have, without its tags."""
    tags: Mapping[str, str] = field(default_factory=lambda: NO_TAGS, hash=False)
    """What each placeholder stands for, such as `<b>`: plain text for chips and tooltips."""
    member: str = ""
    """The file's path inside a folder or package."""


@dataclass(frozen=True, slots=True)
class Edit:
    """What a segment is to become. What already equals the file is left as it is."""

    target: str
    state: State = State.CONFIRMED
    comment: str = ""
    """A note to add to the file, in formats that have a place for one."""


@dataclass(frozen=True, slots=True)
class Written:
    """The new bytes, and by segment id why each refused edit is not in them."""

    data: bytes
    refused: Mapping[str, str] = field(default_factory=dict)


class Refusal(UserError):
    """One segment's edit cannot go into the file. The message says why."""


@dataclass(frozen=True, slots=True)
class ReadOptions:
    """The user's choices. What is left empty comes from the file, or is guessed."""

    languages: LanguagePair = field(default_factory=LanguagePair)
    encoding: str | None = None
    """For tables and line files. XML and PO files state their own."""
    table: Mapping[str, Any] = field(default_factory=dict, hash=False)
    """Sheets, columns and the like, as the JSON values that `formats.tables` defines."""

    def to_json(self) -> str:
        fields = {"encoding": self.encoding, "table": dict(self.table)}
        return json.dumps({"languages": asdict(self.languages), **fields})

    @classmethod
    def from_json(cls, text: str) -> Self:
        fields = json.loads(text)
        return cls(LanguagePair(**fields["languages"]), fields["encoding"], fields["table"])

    def languages_or(self, stated: LanguagePair) -> LanguagePair:
        """Return the user's languages, completed with those that the file states."""
        return LanguagePair(
            self.languages.source or stated.source, self.languages.target or stated.target
        )


class Document(Protocol):
    """An opened file. A format is a module with `read(name, data, options) -> Document`."""

    @property
    def options(self) -> ReadOptions:
        """The choices it was read with, guesses included: they read these bytes the same again."""

    @property
    def languages(self) -> LanguagePair: ...

    @property
    def stated_languages(self) -> LanguagePair:
        """What the file itself says, whatever the user chose."""

    @property
    def units(self) -> Sequence[Unit]:
        """The segments, in document order."""

    def write(self, edits: Mapping[str, Edit]) -> Written:
        """Return the original bytes with these edits, by segment id. The document is unchanged."""


def sort_edits(
    units: Sequence[Unit], edits: Mapping[str, Edit]
) -> tuple[dict[int, Edit], dict[str, str]]:
    """Return the edits that change something, by unit index, and the reasons against others."""
    changes: dict[int, Edit] = {}
    refused = dict.fromkeys(edits, UNKNOWN_ID)
    for index, unit in enumerate(units):
        if (edit := edits.get(unit.id)) is None:
            continue
        del refused[unit.id]
        if edit.target == unit.target and edit.state == unit.state and not edit.comment:
            continue
        if unit.locked and (edit.target != unit.target or edit.state != unit.state):
            refused[unit.id] = "The segment is locked."
        else:
            changes[index] = edit
    return changes, refused
