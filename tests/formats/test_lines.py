import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st

from qeeditor.errors import UserError
from qeeditor.formats import linefiles
from qeeditor.formats.document import Edit, State
from qeeditor.formats.inputs import Input, LineFiles


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lines")

    def files(*contents):
        paths = [folder / name for name in ("a.src", "a.mt", "a.pe")[: len(contents)]]
        for path, content in zip(paths, contents, strict=True):
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        return Input(LineFiles(*paths))

    return files


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_only_line_ends_end_lines(files, encoding, end):
    sources, mts = ["One\x85two\u2028three\x0b", "Four", "Five "], ["Größe", "", "Fünf"]
    given = files((end.join(sources) + end * 2).encode(encoding), end.join(mts).encode(encoding))
    expected = list(zip("123", sources, mts, strict=True))
    assert list(given.mt_segments().stream) == expected
    document = given.open()
    assert [(unit.id, unit.source, unit.target) for unit in document.units] == expected
    assert document.units[1].state is State.NEW
    assert document.write({}).data == end.join(mts).encode(encoding)
    delivered = document.write({"2": Edit("Vier")}).data
    assert delivered == end.join(["Größe", "Vier", "Fünf"]).encode(encoding)


def test_post_edits_are_finished_work_and_are_what_is_delivered(files):
    document = files("One\n\nTwo\n", "Ein\n\nZwo\n", "Eins\n\n\n").open()
    assert [(unit.id, unit.mt, unit.target, unit.state) for unit in document.units] == [
        ("1", "Ein", "Eins", State.CONFIRMED),
        ("3", None, "Zwo", State.DRAFT),
    ]
    assert document.write({"3": Edit("Zwei")}).data == b"Eins\n\nZwei\n"


@pytest.mark.parametrize("read", [Input.open, Input.mt_segments])
@pytest.mark.parametrize(
    ("source", "mt", "message"),
    [
        ("a\nb\n", "x\n", r"a\.src has 2, .*a\.mt has 1"),
        ("a\n", "", r"a\.mt is empty"),
        ("\n", " \n", "only blank lines"),
        ("a\n", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", r"a\.mt is a binary file"),
    ],
)
def test_bad_input_gets_its_cause(files, read, source, mt, message):
    with pytest.raises(UserError, match=message):
        read(files(source, mt))


@given(st.lists(st.sampled_from("\n\r\x85\ufeff ") | st.characters(), max_size=5).map("".join))
def test_any_edit_keeps_the_lines_parallel_or_is_refused(files, text):
    written = files("One\nTwo", "Ein\nZwo").open().write({"2": Edit(text)})
    reopened = files("One\nTwo", written.data).open()
    assert [unit.target for unit in reopened.units] == ["Ein", "Zwo" if written.refused else text]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_large_files_stream_in_constant_memory(files, monkeypatch, encoding):
    monkeypatch.setattr(linefiles, "HEAD_BYTES", 1000)
    files("ä", "ä").mt_segments()
    content = ("Größe " * 100 + "\n") * 3000
    given = files(content.encode(encoding), content)
    tracemalloc.start()
    count = sum(1 for _ in given.mt_segments().stream)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 3000
    assert peak < len(content) / 3


def test_a_late_byte_in_another_encoding_names_its_line(files, monkeypatch):
    monkeypatch.setattr(linefiles, "HEAD_BYTES", 100)
    with pytest.raises(UserError, match=r"a\.mt, line 5001: .*--encoding"):
        files("a\n" * 5001, b"abc\n" * 5000 + b"\xe4\n").mt_segments()


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32-le"])
@pytest.mark.parametrize("line", ["Valve", "上海", "😊 a"])
def test_a_large_file_with_wide_characters_is_read(files, monkeypatch, encoding, line):
    monkeypatch.setattr(linefiles, "HEAD_BYTES", 100)
    content = ("\ufeff" + f"{line}\n" * 99).encode(encoding)
    assert [each.mt for each in files(content, content).mt_segments().stream] == [line] * 99
