import pytest

from qeeditor.formats import xliff
from qeeditor.formats.document import Edit, ReadOptions
from tests.formats.bilingual import unit, xliff1


def test_saving_an_excerpt_writes_what_saving_the_whole_file_does():
    ids = ["1", "2", "2", "2#2", "a:b", "a&amp;b", "3", "4"]
    body = "\n".join(unit(id=id, attributes=' datatype="x-a/b"') for id in ids)
    data = xliff1(f"{body}<!--{unit(id='3')}-->{unit(id='5')}").encode()
    document = xliff.read("a.xlf", data, ReadOptions())
    for segment in document.units:
        edits = {segment.id: Edit("Hahn"), "none": Edit("?")}
        assert xliff.write_edits("a.xlf", data, ReadOptions(), edits) == document.write(edits)


@pytest.mark.parametrize("folder", ["xliff12", "xliff2", "sdlxliff", "mqxliff", "mxliff"])
def test_so_it_does_in_real_files(shared, folder):
    for path in (shared / "formats" / folder).glob("*.*xl*f"):
        if path.name == "pyxliff-rok_const.sdlxliff":
            continue
        data = path.read_bytes()
        document = xliff.read(path.name, data, ReadOptions())
        edits = {segment.id: Edit(f"x{segment.source}") for segment in document.units[2::5]}
        assert xliff.write_edits(path.name, data, ReadOptions(), edits) == document.write(edits)
