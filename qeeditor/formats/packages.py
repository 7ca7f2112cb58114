"""Trados packages and memoQ's .mqxlz: ZIP archives around XLIFF files."""

from qeeditor.errors import UserError
from qeeditor.formats import xliff
from qeeditor.formats.document import Document, ReadOptions
from qeeditor.formats.folders import Collection, visible_members


def read(name: str, data: bytes, options: ReadOptions) -> Collection:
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
    return Collection(name, data, targets or documents, options)


def _has_target(document: Document) -> bool:
    stated = document.stated_languages
    return stated.target.lower() not in ("", stated.source.lower())
