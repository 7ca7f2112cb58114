"""What a personal model says of itself: its date, its data and its scores."""

import json
from dataclasses import asdict, dataclass
from datetime import datetime
from pathlib import Path
from typing import Self

from qeeditor.errors import UserError

CARD_FILE = "card.json"
WORDLESS = "wordless"
"""A personal model that holds text has, in this subfolder, a whole model that holds none."""

_VERSION = 1


@dataclass(frozen=True, slots=True)
class Quality:
    """How highlights compared with the words that were edited."""

    mcc: float
    precision: float
    recall: float


@dataclass(frozen=True, slots=True)
class Card:
    created: datetime
    pair: str
    """A `LanguagePair.key`."""
    segments: int
    words: int
    before: Quality
    """The model that it replaced, on the held-out edits."""
    after: Quality
    holds_text: bool = True
    clients: tuple[str, ...] = ()
    """The names of the clients whose text it holds."""
    jobs: tuple[str, ...] = ()
    """The `Example.job` of everything that it, or a model under it, was trained on."""

    @property
    def disclosure(self) -> str:
        if not self.holds_text:
            return "This model holds no client's words or phrases."
        return f"This model holds words and phrases of: {', '.join(self.clients) or 'its makers'}."

    def save(self, folder: Path) -> None:
        fields = asdict(self) | {"version": _VERSION, "created": self.created.isoformat()}
        (folder / CARD_FILE).write_text(json.dumps(fields, indent=1), encoding="utf-8")

    @classmethod
    def load(cls, folder: Path) -> Self:
        try:
            return cls.parse((folder / CARD_FILE).read_bytes(), folder)
        except OSError as error:
            raise _damaged(folder) from error

    @classmethod
    def parse(cls, data: bytes, folder: Path) -> Self:
        try:
            fields = json.loads(data)
            if fields["version"] > _VERSION:
                raise UserError(f"The model in {folder} needs a newer version of qeeditor.")
            return cls(
                created=datetime.fromisoformat(fields["created"]).astimezone(),
                pair=str(fields["pair"]),
                segments=int(fields["segments"]),
                words=int(fields["words"]),
                before=_quality(fields["before"]),
                after=_quality(fields["after"]),
                holds_text=bool(fields["holds_text"]),
                clients=tuple(map(str, fields["clients"])),
                jobs=tuple(map(str, fields["jobs"])),
            )
        except (ValueError, LookupError, TypeError, OverflowError) as error:
            raise _damaged(folder) from error


def _damaged(folder: Path) -> UserError:
    return UserError(f"The model in {folder} is damaged: cannot read {CARD_FILE}.")


def _quality(fields: dict[str, float]) -> Quality:
    return Quality(float(fields["mcc"]), float(fields["precision"]), float(fields["recall"]))
