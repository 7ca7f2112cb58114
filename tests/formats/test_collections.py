import io
import zipfile

import pytest

from qeeditor.errors import UserError
from qeeditor.formats import archives
from qeeditor.formats.document import Edit, ReadOptions
from qeeditor.formats.originals import Original
from qeeditor.formats.registry import open_document, open_path
from qeeditor.text.languages import LanguagePair
from tests.formats.bilingual import MQ, SDL, opened, tmx, unit, xliff1

PROJECT = '\ufeff<?xml version="1.0"?>\r\n<PackageProject PackageType="ProjectPackage" />'


def zipped(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def files_of(folder):
    paths = filter(lambda path: path.is_file(), folder.rglob("*"))
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


@pytest.fixture
def folder(tmp_path):
    members = {
        "a.xlf": xliff1(unit()),
        "a.post-edited.xlf": xliff1(unit()),
        "ü b/b.xml": xliff1(unit("Tap", "Hahn")),
        "ü b/._b.xlf": "\0",
        "memory.tmx": tmx(""),
        "read me.txt": "By Friday",
    }
    for name, content in members.items():
        path = tmp_path / "job" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode())
    return tmp_path / "job"


def test_a_folder_is_one_job_and_is_delivered_whole(folder):
    original = Original.load(folder)
    document = open_document(original)
    assert [(u.member, u.source) for u in document.units] == [
        ("a.xlf", "Valve"),
        ("ü b/b.xml", "Tap"),
    ]
    first, second = (u.id for u in document.units)
    written = document.write({first: Edit("\0"), second: Edit("Zapfen"), "x": Edit("")})
    assert written.refused.keys() == {first, "x"}

    out = folder.with_name(original.delivery_name)
    original.save(out, written.data)

    before, after = files_of(folder), files_of(out)
    assert [name for name in before if before[name] != after[name]] == ["ü b/b.xml"]
    assert Original.load(out).data == written.data


def test_delivering_into_a_folder_leaves_its_other_files(folder, tmp_path):
    (tmp_path / "out").mkdir()
    (tmp_path / "out" / "invoice.pdf").write_bytes(b"mine")
    original = Original.load(folder)
    original.save(tmp_path / "out", original.data)
    assert files_of(tmp_path / "out") == files_of(folder) | {"invoice.pdf": b"mine"}


def test_a_damaged_member_is_named(folder):
    (folder / "c.xlf").write_text("<xliff>")
    with pytest.raises(UserError, match=r"c\.xlf, line 1"):
        open_path(folder)


def test_a_folder_in_several_pairs_opens_the_one_that_the_user_names(folder):
    (folder / "fr.xlf").write_text(xliff1(unit(target="Vanne"), languages=("en", "fr")))
    assert open_path(folder).languages == LanguagePair("en", "")
    french = open_path(folder, ReadOptions(LanguagePair("en", "fr")))
    assert [u.target for u in french.units] == ["Vanne"]


def test_a_region_chooses_among_the_variants_of_a_language(tmp_path):
    for code in ("zh-CN", "zh-TW", "zh"):
        (tmp_path / f"{code}.xlf").write_text(xliff1(unit(target=code), languages=("en", code)))

    def opened_in(code):
        return {u.target for u in open_path(tmp_path, ReadOptions(LanguagePair("en", code))).units}

    assert opened_in("zh-TW") == {"zh-TW", "zh"}
    assert opened_in("zh") == opened_in("zh-SG") == {"zh-CN", "zh-TW", "zh"}


def test_an_empty_folder_is_refused(tmp_path):
    with pytest.raises(UserError, match="holds no XLIFF"):
        open_path(tmp_path)


def test_a_trados_package_goes_back_as_a_return_package():
    members = {
        "Job.sdlproj": PROJECT,
        "en-US/a.docx.sdlxliff": xliff1(unit(target=""), SDL, languages=["en-US"]),
        "de-DE/": "",
        "de-DE/a.docx.sdlxliff": xliff1(unit(), SDL, languages=["en-US", "de-DE"]),
        "Tm/main.sdltm": "memory",
    }
    original = Original("Job.sdlppx", zipped(members))
    document = open_document(original)
    (segment,) = document.units
    assert (original.delivery_name, str(document.languages)) == ("Job.sdlrpx", "en-US:de-DE")
    assert document.write({segment.id: Edit(segment.target, segment.state)}).data == original.data

    data = document.write({segment.id: Edit("Hahn")}).data

    returned = zipfile.ZipFile(io.BytesIO(data))
    assert returned.namelist() == list(members)
    changed = {name for name in members if returned.read(name).decode() != members[name]}
    assert changed == {segment.member}
    assert opened(data, "Job.sdlrpx").units[0].target == "Hahn"


def test_a_name_in_a_legacy_code_page_keeps_its_bytes():
    legacy = "仕様".encode("cp932")
    data = zipped({"NAME.pdf": "", "ü.txt": "", "a": ""}).replace(b"NAME", legacy)
    assert archives.replace_members("a", data, {"a": b""}) is data
    written = archives.replace_members("a", data, {"a": b"new"})
    assert written.count(legacy) == 2
    assert archives.unpack("a", written) == archives.unpack("a", data) | {"a": b"new"}


def test_a_memoq_archive_keeps_its_skeleton():
    data = zipped({"document.mqxliff": xliff1(unit(), MQ), "skeleton.xml": "<skeleton/>"})
    document = opened(data, "a.mqxlz")
    written = document.write({document.units[0].id: Edit("Hahn")}).data
    assert archives.unpack("a", written)["skeleton.xml"] == b"<skeleton/>"
    assert opened(written, "a.mqxlz").units[0].target == "Hahn"


@pytest.mark.parametrize(
    ("data", "message"),
    [(zipped({"a.txt": "a"})[:-9], "is damaged"), (zipped({"a.txt": "a"}), "holds no SDLXLIFF")],
    ids=["truncated", "nothing bilingual"],
)
def test_bad_packages_are_explained(data, message):
    with pytest.raises(UserError, match=rf"a\.sdlppx {message}"):
        opened(data, "a.sdlppx")


def test_a_package_that_unpacks_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(archives, "MAX_UNPACKED_BYTES", 1000)
    with pytest.raises(UserError, match="unpacked, holds more than the limit"):
        opened(zipped({"a.sdlxliff": " " * 1001}), "a.sdlppx")
