import pytest

from qeeditor.errors import UserError
from qeeditor.formats.document import Edit

LINES = (
    '{"id": 7, "source": "Size", "mt": "Gr\\u00f6sse", "meta": {"mt": [1.50, "}"]}}\r\n'
    "\r\n"
    '{ "mt":null,"source":"Two","id":"b" }'
)


def test_a_post_edit_is_a_new_key_in_the_style_of_its_line(table):
    document = table(LINES, "job.jsonl")
    assert [(unit.id, unit.target) for unit in document.units] == [("7", "Grösse"), ("b", "")]
    assert document.write({"7": Edit("Größe"), "b": Edit("Zwei")}).data.decode() == LINES.replace(
        '"}"]}}', '"}"]}, "post_edit": "Gr\\u00f6\\u00dfe"}'
    ).replace('"b" }', '"b","post_edit":"Zwei" }')


def test_replacing_changes_one_value(table):
    written = table(LINES, "job.jsonl", replace=True).write({"b": Edit("Zwei")})
    assert written.data.decode() == LINES.replace("null", '"Zwei"')


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"source": "a",', "not valid JSON"),
        ('["a", "b"]', "expected an object"),
        ('{"source": "\\ud83d"}', "half of a character"),
        ('{"source": "a", "mt": ["b"]}', "“mt” holds a list"),
        ('{"a":' + "[" * 1_000_000, "nested too deeply"),
    ],
    ids=range(5),
)
def test_a_bad_line_is_named(table, line, cause):
    with pytest.raises(UserError, match=f"job.jsonl, line 2: .*{cause}"):
        table(f'{{"source": "a", "mt": "b"}}\n{line}\n', "job.jsonl")
