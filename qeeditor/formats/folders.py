"""A folder of files as one job. What is not bilingual in it is handed back as it came."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from pathlib import PurePosixPath

from qeeditor.errors import UserError
from qeeditor.formats.archives import replace_members, unpack
from qeeditor.formats.document import UNKNOWN_ID, Document, Edit, ReadOptions, Unit, Written
from qeeditor.formats.originals import DELIVERY_MARK, Original
from qeeditor.formats.pairs import choose_parts
from qeeditor.formats.registry import PACKAGE, PO, TABLE, TMX, XLIFF, format_of, read_as

# A table or a memory that lies beside bilingual files is there for reference.
_PRECEDENCE = ((XLIFF, PACKAGE, PO), (TABLE,), (TMX,))


def read(name: str, data: bytes, options: ReadOptions) -> Collection:
    members = [
        (member, found)
        for member in visible_members(name, data)
        if (found := format_of(member)) and not _is_aside(member.name)
    ]
    names = {member.name for member, _ in members}
    for formats in _PRECEDENCE:
        documents = {
            member.name: read_as(found, member, options)
            for member, found in members
            if found in formats and not _is_delivery(member.name, names)
        }
        if documents:
            return Collection(name, data, documents, options)
    raise UserError(f"{name} holds no XLIFF, PO or TMX file, package or table.")


def visible_members(name: str, data: bytes) -> list[Original]:
    """Return an archive's files by path, without those that systems and Office leave behind."""
    return [
        Original(path, content)
        for path, content in sorted(unpack(name, data).items())
        if not any(part.startswith((".", "~$", "__MACOSX")) for part in path.split("/"))
    ]


class Collection:
    """A `Document` made of an archive's members. A segment's id starts with its member's path."""

    def __init__(
        self, name: str, data: bytes, documents: Mapping[str, Document], options: ReadOptions
    ) -> None:
        self._name, self._data, self._documents = name, data, documents
        self.options = options
        stated = [document.stated_languages for document in documents.values()]
        self.stated_languages, chosen = choose_parts(stated, options.languages)
        self.languages = options.languages_or(self.stated_languages)
        self.units: list[Unit] = []
        self._places: dict[str, tuple[str, str]] = {}
        for (path, document), is_chosen in zip(documents.items(), chosen, strict=True):
            for unit in document.units if is_chosen else ():
                id = f"{path}|{unit.id}"
                self._places[id] = path, unit.id
                member = f"{path}/{unit.member}" if unit.member else path
                self.units.append(replace(unit, id=id, member=member))

    def write(self, edits: Mapping[str, Edit]) -> Written:
        refused = {id: UNKNOWN_ID for id in edits if id not in self._places}
        by_member: defaultdict[str, dict[str, Edit]] = defaultdict(dict)
        for id in edits.keys() & self._places.keys():
            path, own_id = self._places[id]
            by_member[path][own_id] = edits[id]
        members = {}
        for path in sorted(by_member):
            written = self._documents[path].write(by_member[path])
            members[path] = written.data
            refused |= {f"{path}|{id}": reason for id, reason in written.refused.items()}
        return Written(replace_members(self._name, self._data, members), refused)


def _is_aside(path: str) -> bool:
    """Tell a template, a backup or a read-me from work."""
    suffix = PurePosixPath(path).suffix.lower()
    return suffix in (".pot", ".bak", ".txt") or path.endswith("~")


def _is_delivery(path: str, names: set[str]) -> bool:
    """Tell whether this is what was delivered for another member."""
    original = path.replace(DELIVERY_MARK, "").replace(".sdlrpx", ".sdlppx")
    return original != path and original in names
