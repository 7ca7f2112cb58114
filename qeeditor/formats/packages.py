"""Trados packages and memoQ's .mqxlz: ZIP archives around XLIFF files."""

from collections.abc import Mapping
from dataclasses import replace

from qeeditor.errors import UserError
from qeeditor.formats import xliff
from qeeditor.formats.archives import replace_members
from qeeditor.formats.document import Document, Edit, ReadOptions, Written
from qeeditor.formats.folders import Collection, visible_members
from qeeditor.formats.originals import Original
from qeeditor.formats.xml.parsing import parse
from qeeditor.formats.xml.patch import Patch


def read(name: str, data: bytes, options: ReadOptions) -> Package:
    members = visible_members(name, data)
    # Another XLIFF file in a package is the client's original, or for reference.
    documents = {
        member.name: xliff.read(f"{name}/{member.name}", member.data, options)
        for member in members
        if member.name.lower().endswith((".sdlxliff", ".mqxliff"))
    }
    if not documents:
        raise UserError(f"{name} holds no SDLXLIFF or MQXLIFF file.")
    # Trados adds a copy of each file under the source language, which has no target language.
    targets = {path: document for path, document in documents.items() if _has_target(document)}
    projects = [member for member in members if member.name.lower().endswith(".sdlproj")]
    return Package(name, data, targets or documents, options, projects)


class Package(Collection):
    def __init__(
        self,
        name: str,
        data: bytes,
        documents: Mapping[str, Document],
        options: ReadOptions,
        projects: list[Original],
    ) -> None:
        super().__init__(name, data, documents, options)
        self._projects = projects

    def write(self, edits: Mapping[str, Edit]) -> Written:
        """Mark a project package that was worked on as a return package, as Trados expects."""
        written = super().write(edits)
        if written.data == self._data:
            return written
        projects = {project.name: _as_returned(project) for project in self._projects}
        return replace(written, data=replace_members(self._name, written.data, projects))


def _has_target(document: Document) -> bool:
    stated = document.stated_languages
    return stated.target.lower() not in ("", stated.source.lower())


def _as_returned(project: Original) -> bytes:
    file = parse(project.name, project.data)
    patch = Patch(file)
    if file.root.get("PackageType") == "ProjectPackage":
        patch.set_attribute(file.root, "PackageType", "ReturnPackage")
    return patch.apply()
