"""The word-level layout of WMT14: a row for each word, and the sources in a file of their own."""

from collections.abc import Iterator
from pathlib import Path

from qeeditor.errors import UserError
from qeeditor.formats.corpora.lines import at_line, pair_for, parse_tags, word_line
from qeeditor.formats.document import ReadOptions
from qeeditor.formats.linefiles import LineFile
from qeeditor.labels.example import Example
from qeeditor.text.tokens import words

MARK = "tgt_ann"


def read(path: Path, options: ReadOptions, tokenized: bool) -> Iterator[Example]:
    """Read `….tgt_ann.…` and `….source.…`. The sources are raw there, so they are tokenised."""
    source_path = path.with_name(path.name.replace(MARK, "source"))
    sources = dict(line.partition("\t")[::2] for line in LineFile(source_path, options))
    segments: dict[str, list[tuple[str, bool]]] = {}
    for number, line in enumerate(LineFile(path, options), 1):
        if not line.strip():
            continue
        with at_line(path, number):
            fields = line.rstrip().split("\t")
            if len(fields) < 4 or not fields[2]:
                raise UserError("a row needs a segment id, a position, a word and a tag.")
            if fields[0] not in sources:
                raise UserError(f"{source_path.name} has no segment {fields[0]}.")
            segments.setdefault(fields[0], []).append((fields[2], parse_tags(fields[-1:])[0]))
    pair = pair_for(path, options)
    for name, rows in segments.items():
        source = word_line(words(sources[name], pair.source))
        mt, tags = word_line(word for word, _ in rows), tuple(tag for _, tag in rows)
        yield Example(source, mt, None, pair, True, name, word_tags=tags)
