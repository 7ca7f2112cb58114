"""The formats that a corpus can be exported in. Importing this loads none of them."""

from enum import StrEnum


class CorpusFormat(StrEnum):
    JSONL = "jsonl"
    MLQE_PE = "mlqe-pe"
    PHRASES = "wmt-phrases"
    SPANS = "wmt23-spans"
    BRAT = "brat"
    TMX = "tmx"
    HANDOFF = "handoff"

    @property
    def suffix(self) -> str | None:
        """That of the file, or None if the format is a folder of files."""
        return _SUFFIXES.get(self)


_SUFFIXES = {
    CorpusFormat.JSONL: ".jsonl",
    CorpusFormat.SPANS: ".tsv",
    CorpusFormat.TMX: ".tmx",
    CorpusFormat.HANDOFF: ".qehandoff",
}
