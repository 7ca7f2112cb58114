"""Small bilingual files for tests, and shorthand for reading and editing them."""

import re

from qeeditor.formats.document import Edit, ReadOptions
from qeeditor.formats.originals import Original
from qeeditor.formats.registry import open_document
from qeeditor.text.languages import LanguagePair
from qeeditor.text.markup import readable

SDL = ' xmlns:sdl="http://sdl.com/FileTypes/SdlXliff/1.0"'
MQ = ' xmlns:mq="MQXliff"'
PHRASE = ' xmlns:m="http://www.memsource.com/mxlf/2.0" m:level="2"'


def xliff1(body, vendor="", *, header="", before="", languages=("en", "de")):
    pair = "".join(
        f' {side}-language="{code}"'
        for side, code in zip(("source", "target"), languages, strict=False)
    )
    return (
        f'<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2"{vendor}>{before}\n'
        f'<file original="a" datatype="plaintext"{pair}>{header}<body>\n{body}\n</body></file>'
        "</xliff>\n"
    )


def xliff2(body, languages='srcLang="en" trgLang="de"'):
    return (
        f'<xliff version="2.0" xmlns="urn:oasis:names:tc:xliff:document:2.0" {languages}>\n'
        f'<file id="f">\n{body}\n</file></xliff>\n'
    )


def tmx(body, source="en"):
    return f'<tmx version="1.4"><header srclang="{source}"/><body>\n{body}\n</body></tmx>\n'


def unit(source="Valve", target="Ventil", id="1", attributes="", more=""):
    return (
        f'<trans-unit id="{id}"{attributes}><source>{source}</source>'
        f"<target>{target}</target>{more}</trans-unit>"
    )


def opened(content, name="job.xml", languages=None):
    data = content.encode() if isinstance(content, str) else content
    pair = LanguagePair.parse(languages) if languages else LanguagePair()
    return open_document(Original(name, data), ReadOptions(pair))


def tagged(text):
    """Turn `<1>` into the placeholder that it stands for."""
    return re.sub(r"</?\d+/?>", lambda tag: f"\ufdd0{tag[0]}\ufdd1", text)


def texts(content):
    return [(readable(u.source), readable(u.target)) for u in opened(content).units]


def saved(content, target, index=0, **fields):
    """Return the file with one segment edited."""
    document = opened(content)
    written = document.write({document.units[index].id: Edit(tagged(target), **fields)})
    assert written.refused == {}
    return written.data.decode()


def refusal(content, target, index=0):
    """Return why an edit is refused, having checked that it left the file alone."""
    document = opened(content)
    id = document.units[index].id
    written = document.write({id: Edit(tagged(target))})
    assert written.data == content.encode()
    return written.refused[id]
