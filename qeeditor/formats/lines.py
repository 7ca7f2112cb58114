"""Line-parallel files as a document. It is written as one file of targets, a line each."""

from collections.abc import Mapping

from qeeditor.formats.archives import unpack
from qeeditor.formats.decoding import decode
from qeeditor.formats.document import Edit, ReadOptions, Refusal, Written, sort_edits
from qeeditor.formats.linefiles import common_length, count_lines, split_lines
from qeeditor.formats.plain import plain_unit, refuse_tags
from qeeditor.text.languages import LanguagePair


class _Side:
    """One of the files."""

    def __init__(self, name: str, data: bytes, options: ReadOptions) -> None:
        self.name, self.data = name, data
        text, self.encoding = decode(data, name, options.encoding, options.languages)
        self.lines = split_lines(text)
        self.texts = [line.rstrip("\r\n") for line in self.lines]


class LinesDocument:
    """The written file is the one of post-edits if there is one, and else that of the MT."""

    def __init__(self, name: str, data: bytes, options: ReadOptions) -> None:
        self.options, self.languages = options, options.languages
        self.stated_languages = LanguagePair()
        members = {
            path.partition("/")[0]: _Side(path.partition("/")[2], content, options)
            for path, content in unpack(name, data).items()
        }
        sides = {role: members[role] for role in ("src", "mt", "pe") if role in members}
        length = common_length([(s.name, count_lines(s.texts)) for s in sides.values()])
        self._output = sides.get("pe", sides["mt"])
        post_edits = sides["pe"].texts if "pe" in sides else [""] * length
        rows = zip(sides["src"].texts, sides["mt"].texts, post_edits, strict=False)
        self.units = [
            plain_unit(str(number), source, mt, post_edit)
            for number, (source, mt, post_edit) in enumerate(rows, 1)
            if source.strip() or mt.strip() or post_edit.strip()
        ]

    def write(self, edits: Mapping[str, Edit]) -> Written:
        changes, refused = sort_edits(self.units, edits)
        lines = list(self._output.lines)
        for index, edit in changes.items():
            unit_id = self.units[index].id
            try:
                self._require(edit.target)
            except Refusal as refusal:
                refused[unit_id] = str(refusal)
                continue
            line = int(unit_id) - 1
            ending = lines[line][len(self._output.texts[line]) :]
            # An empty last line exists only by its end.
            lines[line] = edit.target + ending or "\n"
        if lines == self._output.lines:
            return Written(self._output.data, refused)
        return Written(self._output.encoding.encode("".join(lines)), refused)

    def _require(self, text: str) -> None:
        refuse_tags(text)
        if "\n" in text or "\r" in text:
            raise Refusal("It holds a line break, which would shift every later line of the file.")
        self._output.encoding.require(text)


def read(name: str, data: bytes, options: ReadOptions) -> LinesDocument:
    return LinesDocument(name, data, options)
