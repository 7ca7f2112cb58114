"""gettext PO files: a segment for each plural form of each entry. A fuzzy one is a draft."""

import re
from collections.abc import Iterator, Mapping

from qeeditor.formats.decoding import decode
from qeeditor.formats.document import Edit, ReadOptions, Refusal, State, Unit, Written, sort_edits
from qeeditor.formats.plain import refuse_tags
from qeeditor.formats.po import rewriting
from qeeditor.formats.po.entries import Entry, Part, read_entries
from qeeditor.formats.po.header import Header, declared_encoding
from qeeditor.formats.po.strings import quote

_NOTE = re.compile(r"#(?:\.|(?![:,|]))\s*(\S.*)")


class Catalogue:
    def __init__(self, name: str, data: bytes, options: ReadOptions) -> None:
        self._data = data
        encoding = options.encoding or declared_encoding(data)
        self._text, self._encoding = decode(data, name, encoding, options.languages)
        line_end = re.search(r"\r?\n|\r(?!\r*\n)", self._text)
        self._newline = line_end[0] if line_end else "\n"
        entries = list(read_entries(name, self._text, self._encoding.codec))
        header = Header(next((e.translation(0) for e in entries if e.fields == {"msgid": ""}), ""))
        self.stated_languages = header.languages()
        self.languages = options.languages_or(self.stated_languages)
        self.options = ReadOptions(self.languages, options.encoding)
        self._plurals = header.plural_examples()
        self._entries = [entry for entry in entries if entry.fields["msgid"]]
        self._places = [
            (number, form)
            for number, entry in enumerate(self._entries)
            for form in self._forms(entry)
        ]
        self.units = [self._unit(number, form) for number, form in self._places]

    def write(self, edits: Mapping[str, Edit]) -> Written:
        changes, refused = sort_edits(self.units, edits)
        by_entry: dict[int, dict[int, Edit]] = {}
        for index, edit in changes.items():
            number, form = self._places[index]
            try:
                self._require(self._entries[number], edit)
            except Refusal as refusal:
                refused[self.units[index].id] = str(refusal)
            else:
                by_entry.setdefault(number, {})[form] = edit
        parts = [part for n in by_entry for part in self._rewrite(self._entries[n], by_entry[n])]
        text = rewriting.apply(self._text, parts)
        return Written(self._data if text == self._text else self._encoding.encode(text), refused)

    def _forms(self, entry: Entry) -> range:
        if "msgid_plural" not in entry.fields:
            return range(1)
        return range(max(len(self._plurals), max(entry.forms, default=-1) + 1) or 2)

    def _unit(self, number: int, form: int) -> Unit:
        entry = self._entries[number]
        unit_id, source = str(number + 1), entry.fields["msgid"]
        context = entry.fields.get("msgctxt", "")
        if plural := entry.fields.get("msgid_plural"):
            unit_id += f"[{form}]"
            source = plural if form or len(self._plurals) == 1 else source
            numbers = "".join(self._plurals[form : form + 1])
            context = f"{context} ({f'n = {numbers}' if numbers else f'plural {form}'})".lstrip()
        notes = tuple(note[1] for line in entry.comments if (note := _NOTE.match(line.text)))
        target = entry.translation(form)
        return Unit(unit_id, source, target, _state(entry, form), notes=notes, context=context)

    def _require(self, entry: Entry, edit: Edit) -> None:
        refuse_tags(edit.target)
        self._encoding.require(quote(edit.target, "") + edit.comment)
        if edit.target and edit.state is State.CONFIRMED and not _edges_agree(entry, edit.target):
            raise Refusal(
                "gettext requires that it begins and ends with a line break exactly where the "
                "source does."
            )

    def _rewrite(self, entry: Entry, edits: Mapping[int, Edit]) -> Iterator[Part]:
        forms = [
            edits.get(form) or Edit(entry.translation(form), _state(entry, form))
            for form in self._forms(entry)
        ]
        filled = [form for form in forms if form.target]
        # The forms share one flag, so one that is unfinished keeps the entry out of use.
        fuzzy = bool(filled) and (
            any(form.state is not State.CONFIRMED for form in filled)
            or not all(_edges_agree(entry, form.target) for form in forms)
        )
        comments = [line for edit in edits.values() for line in edit.comment.splitlines()]
        yield from rewriting.add_comments(entry, comments, self._newline)
        yield from rewriting.set_fuzzy(entry, fuzzy, self._newline, self._text)
        yield from rewriting.set_translations(entry, [f.target for f in forms], self._newline)


def _state(entry: Entry, form: int) -> State:
    if not entry.translation(form):
        return State.NEW
    return State.DRAFT if entry.fuzzy else State.CONFIRMED


def _edges_agree(entry: Entry, target: str) -> bool:
    source = entry.fields["msgid"]
    return all(edge(source, "\n") == edge(target, "\n") for edge in (str.startswith, str.endswith))


def read(name: str, data: bytes, options: ReadOptions) -> Catalogue:
    return Catalogue(name, data, options)
