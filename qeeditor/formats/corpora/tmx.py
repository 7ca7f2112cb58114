"""A translation memory of the post-edits, in TMX 1.4. Each unit keeps its raw MT and its HTER."""

import re
from collections.abc import Sequence
from importlib.metadata import version

from lxml import etree

from qeeditor.errors import UserError
from qeeditor.labels.tags import Labels

_XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def write(segments: Sequence[Labels]) -> dict[str, str]:
    if any(labels.example.post_edit is None for labels in segments):
        raise UserError("TMX needs post-edits, and this corpus has only tags.")
    if not all(labels.example.pair.known for labels in segments):
        raise UserError("TMX needs to know the languages. Name them with --langs.")
    sources = {_code(labels.example.pair.source) for labels in segments}
    root = etree.Element("tmx", version="1.4")
    header = {
        "creationtool": "qeeditor",
        "creationtoolversion": version("qeeditor"),
        "segtype": "sentence",
        "o-tmf": "qeeditor",
        "adminlang": "en",
        "srclang": sources.pop() if len(sources) == 1 else "*all*",
        "datatype": "plaintext",
    }
    etree.SubElement(root, "header", header)
    body = etree.SubElement(root, "body")
    for labels in segments:
        example = labels.example
        source, target = _code(example.pair.source), _code(example.pair.target)
        unit = etree.SubElement(body, "tu", srclang=source)
        etree.SubElement(unit, "prop", type="x-mt").text = _legal(example.mt)
        etree.SubElement(unit, "prop", type="x-hter").text = f"{labels.hter:.6f}"
        for language, text in ((source, example.source), (target, example.post_edit or "")):
            variant = etree.SubElement(unit, "tuv", {_XML_LANG: language})
            etree.SubElement(variant, "seg").text = _legal(text)
    data = etree.tostring(root, encoding="UTF-8", xml_declaration=True, pretty_print=True)
    return {"": data.decode()}


def _code(language: str) -> str:
    return _legal(language).replace("_", "-")


def _legal(text: str) -> str:
    return _NOT_XML.sub(" ", text)
