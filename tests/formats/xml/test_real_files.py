"""Files that real tools wrote, checked against their schemas and with an independent reader."""

from functools import cache

import pytest
from lxml import etree
from translate.storage import tmx, xliff, xliff2

from qeeditor.errors import UserError
from qeeditor.formats.document import Edit, State
from qeeditor.formats.registry import open_path
from tests.formats.bilingual import opened

FOLDERS = ["xliff12", "xliff2", "sdlxliff", "mqxliff", "mxliff", "tmx"]
REFUSED = {"pyxliff-rok_const.sdlxliff": "line 413", "almostEmpty.xlf": "no segments"}
MARK = "Ж<&>é"


class LocalSchemas(etree.Resolver):
    def __init__(self, folder):
        self.xml_schema = next(folder.rglob("xml.xsd"))

    def resolve(self, url, _, context):
        if url.endswith("/xml.xsd"):
            return self.resolve_filename(str(self.xml_schema), context)
        return None


@cache
def validators(folder):
    parser = etree.XMLParser()
    parser.resolvers.add(LocalSchemas(folder))
    schemas = [etree.XMLSchema(etree.parse(path, parser)) for path in sorted(folder.glob("*.xsd"))]
    return [*schemas, etree.DTD(folder / "tmx14.dtd")]


def documents(shared, folder):
    paths = [path for path in (shared / "formats" / folder).rglob("*") if path.is_file()]
    assert paths
    return [(path, open_path(path)) for path in sorted(paths) if path.name not in REFUSED]


def edit_everything(document, comment=""):
    edits = {
        unit.id: Edit(f"{MARK}{index}|{unit.target or unit.source}", comment=comment)
        for index, unit in enumerate(document.units)
        if not unit.locked
    }
    written = document.write(edits)
    assert written.refused == {}
    return edits, written.data


@pytest.mark.parametrize(("name", "reason"), REFUSED.items())
def test_damaged_and_empty_files_are_refused(shared, name, reason):
    with pytest.raises(UserError, match=reason):
        open_path(next((shared / "formats").rglob(name)))


@pytest.mark.parametrize("folder", FOLDERS)
def test_without_a_change_the_bytes_are_identical(shared, folder):
    for path, document in documents(shared, folder):
        same = {unit.id: Edit(unit.target, unit.state) for unit in document.units}
        assert document.write(same).data == path.read_bytes(), path


@pytest.mark.parametrize("folder", FOLDERS)
def test_every_edit_is_there_on_reopening(shared, folder):
    for path, document in documents(shared, folder):
        edits, data = edit_everything(document)
        for old, new in zip(document.units, opened(data).units, strict=True):
            assert (new.id, new.source, new.locked) == (old.id, old.source, old.locked), path
            assert new.target == (old.target if old.locked else edits[old.id].target), path
            assert old.locked or folder == "tmx" or new.state is State.CONFIRMED, path


@pytest.mark.parametrize("folder", FOLDERS)
@pytest.mark.parametrize("comment", ["", "A query"])
def test_valid_files_stay_valid(shared, folder, comment):
    checked = 0
    for path, document in documents(shared, folder):
        before = etree.fromstring(path.read_bytes())
        after = etree.fromstring(edit_everything(document, comment)[1])
        for validator in validators(shared / "formats" / "schemas"):
            if validator.validate(before):
                assert validator.validate(after), (path, validator.error_log)
                checked += 1
    # The vendors' own schemas, which their files need to be valid, are not public.
    assert checked or folder in ("sdlxliff", "mqxliff", "mxliff")


@pytest.mark.parametrize("folder", FOLDERS)
def test_translate_toolkit_sees_the_new_targets(shared, folder):
    reader = {"tmx": tmx.tmxfile, "xliff2": xliff2.Xliff2File}.get(folder, xliff.xlifffile)
    for path, document in documents(shared, folder):
        edits, data = edit_everything(document)
        units = reader.parsestring(data).units
        if folder == "tmx":
            nodes = [(unit, node) for unit in units for node in unit.getlanguageNodes()]
            targets = [unit.getNodeText(node) for unit, node in nodes]
        else:
            targets = [unit.target for unit in units]
        seen = "".join(target or "" for target in targets)
        assert all(edit.target.partition("|")[0] + "|" in seen for edit in edits.values()), path
