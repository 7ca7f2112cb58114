import json
from dataclasses import replace

import pytest

from qeeditor.errors import UserError
from qeeditor.formats.corpora import handoff
from qeeditor.formats.corpora.saving import save
from qeeditor.formats.inputs import Input, LineFiles
from qeeditor.jobs.training_data import every_segment, read_examples
from qeeditor.labels.example import Example
from qeeditor.labels.tags import Labels
from qeeditor.text.languages import LanguagePair

SOURCES = ["Open the lid", "Fill the tank", "Close it"]
MT = ["Deckel offen", "Tank füllen", "Schließen es"]
POST_EDITS = ["Deckel öffnen", "Tank füllen", "Schließen"]


def written(path, *lines):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(f"{line}\n" for line in lines), "utf-8")
    return path


def xliff(path, targets, states=("needs-review-translation",) * 3, extra=("",) * 3):
    units = (
        f'<trans-unit id="{number}" {more}><source>{source}</source>'
        f'<target state="{state}">{target}</target></trans-unit>'
        for number, (source, target, state, more) in enumerate(
            zip(SOURCES, targets, states, extra, strict=True)
        )
    )
    return written(
        path,
        '<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2">',
        '<file original="a" datatype="plaintext" source-language="en" target-language="de"><body>',
        *units,
        "</body></file></xliff>",
    )


def tagged(folder, mt, tags):
    sources = written(folder / "s", *SOURCES[: len(mt)])
    files = LineFiles(sources, written(folder / "m", *mt), None, written(folder / "t", *tags))
    return read_examples([Input(files)]).examples


def edits(pool):
    return [(example.mt, example.post_edit) for example in pool.examples]


def handed_off(path, post_edits):
    rows = enumerate(zip(SOURCES, MT, post_edits, strict=False))
    pair = LanguagePair("en", "de")
    save(handoff.write([Example(*row, pair, id=str(number)) for number, row in rows]), path)
    return path


@pytest.mark.parametrize(
    ("mt", "tags", "gaps"),
    [
        ("Deckel offen", "OK BAD", None),
        ("Deckel offen", "0 1", None),
        ("Deckel offen", "BAD OK OK bad OK", (True, False, False)),
        ("Deckel offen <EOS>", "OK BAD OK", None),
        ("Deckel offen", "OK BAD OK", None),
    ],
)
def test_every_layout_of_tags(tmp_path, mt, tags, gaps):
    (example,) = tagged(tmp_path, [mt], [tags])
    assert (example.mt, example.word_tags, example.gap_tags) == ("Deckel offen", (0, 1), gaps)


def test_tags_may_belong_to_raw_text(tmp_path):
    examples = tagged(tmp_path, ["Ja, gut.", "Nein"], ["OK OK BAD OK", "OK"])
    assert Labels(examples[0]).mt_words == ["Ja", ",", "gut", "."]
    assert tagged(tmp_path, ["Sehr gut."], ["OK OK BAD"])[0].word_tags == (False, False, True)


@pytest.mark.parametrize(
    ("tags", "cause"),
    [(["OK OK", "OK OK OK"], "t, line 2: it has 3 tags"), (["OK OK", "OK NO"], "line 2: “NO”")],
)
def test_tags_that_do_not_fit_are_refused_by_line(tmp_path, tags, cause):
    with pytest.raises(UserError, match=cause):
        tagged(tmp_path, MT[:2], tags)


def test_segments_without_mt_or_post_edit_are_counted(tmp_path):
    columns = SOURCES, ["", *MT[1:]], [*POST_EDITS[:1], "", POST_EDITS[2]]
    paths = (written(tmp_path / name, *lines) for name, lines in zip("smp", columns, strict=True))
    pool = read_examples([Input(LineFiles(*paths))])
    assert edits(pool) == [(MT[2], POST_EDITS[2])]
    assert pool.notes() == ["Left out: 1 without MT, 1 not finished."]


def test_a_table_with_post_edits(tmp_path):
    rows = zip(SOURCES, MT, [*POST_EDITS[:2], ""], strict=True)
    pool = read_examples([written(tmp_path / "a.tsv", "source\tmt\tpe", *map("\t".join, rows))])
    assert edits(pool) == list(zip(MT[:2], POST_EDITS, strict=False))


def test_a_twin_gives_its_confirmed_unlocked_segments_in_either_order(tmp_path):
    extra = ("", "", 'translate="no"')
    sent = xliff(tmp_path / "b.xlf", MT, extra=extra)
    back = xliff(tmp_path / "a.xlf", POST_EDITS, ("final", "new", "final"), extra)
    for inputs in ([sent, back], [back, sent], [tmp_path]):
        pool = read_examples(inputs)
        assert edits(pool) == [(MT[0], POST_EDITS[0])]
        assert pool.left_out == {"not finished": 1, "locked": 1}


def test_without_states_the_names_tell_which_file_was_sent(tmp_path):
    xliff(tmp_path / "sent" / "a.xlf", MT)
    xliff(tmp_path / "returned" / "a.xlf", POST_EDITS)
    written(tmp_path / "readme.txt", "Thanks!")
    assert edits(read_examples([tmp_path])) == list(zip(MT, POST_EDITS, strict=True))


def test_twins_that_cannot_be_told_apart_are_not_guessed_at(tmp_path):
    first, second = xliff(tmp_path / "b.xlf", MT), xliff(tmp_path / "a.xlf", POST_EDITS)
    with pytest.raises(UserError, match="Cannot tell which"):
        read_examples([tmp_path])
    assert edits(read_examples([first, second]))[0] == (MT[0], POST_EDITS[0])


def test_a_file_without_its_mt_is_no_evidence(tmp_path):
    finished = xliff(tmp_path / "a.xlf", POST_EDITS, ("final",) * 3)
    for inputs in ([finished], [finished, finished]):
        with pytest.raises(UserError, match="does not hold both"):
            read_examples(inputs)


def test_pooling_twice_changes_nothing_and_reports_conflicts(tmp_path):
    first = handed_off(tmp_path / "first.qehandoff", POST_EDITS)
    assert read_examples([first, first]).examples == read_examples([first]).examples
    pool = read_examples([first, handed_off(tmp_path / "second", ["Deckel auf", POST_EDITS[1]])])
    assert [each.post_edit for each in pool.examples] == ["Deckel auf", *POST_EDITS[1:]]
    assert (pool.repeats, len(pool.conflicts)) == (1, 1)
    assert "kept “Deckel auf”" in pool.notes()[-1]


def test_a_hand_off_and_the_returned_file_hold_the_same_examples(tmp_path):
    twins = xliff(tmp_path / "a.xlf", MT), xliff(tmp_path / "b.xlf", POST_EDITS, ("final",) * 3)
    save(handoff.write(read_examples(twins).examples), tmp_path / "c.qehandoff")
    assert read_examples([tmp_path]).repeats == 3


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: text.replace('"version": 1', '"version": 2'), "newer qeeditor"),
        (lambda text: "\n".join(text.split("\n")[:-2]), "should hold 3 examples"),
        (lambda text: text[:-9], "line 4: not valid JSON"),
        (lambda text: text.replace('"annotations": []', '"annotations": [1]'), "line 2: an annot"),
        (lambda text: text.replace('"Tank füllen"', "7"), "line 3: it needs a text"),
    ],
)
def test_a_damaged_or_newer_hand_off_is_refused(tmp_path, damage, cause):
    path = handed_off(tmp_path / "a.qehandoff", POST_EDITS)
    path.write_text(damage(path.read_text("utf-8")), "utf-8")
    with pytest.raises(UserError, match=cause):
        read_examples([path])


def test_version_1_of_the_hand_off_file_still_opens(tmp_path):
    record = {"id": "1", "source": "s", "mt": "a b", "post_edit": "a c"}
    record["annotations"] = [{"kind": "bad", "spans": [[0, 1]], "missing": ""}]
    header = {"format": "qeeditor-handoff", "version": 1, "examples": 1}
    path = written(tmp_path / "a.qehandoff", json.dumps(header), json.dumps(record))
    assert Labels(read_examples([path]).examples[0]).word_tags == (True, True)


def test_the_layout_of_wmt14(tmp_path):
    written(tmp_path / "EN_ES.source.test", "0.1\tUnused", "0.2\tHello, you")
    rows = "0.2\t0\tHola\tOK\tOK\tOK", "0.2\t1\tella\tMistranslation\tAccuracy\tBAD"
    (example,) = read_examples([written(tmp_path / "EN_ES.tgt_ann.test", *rows)]).examples
    assert replace(example, id="", job="") == Example(
        "Hello , you", "Hola ella", None, LanguagePair("en", "es"), True, word_tags=(False, True)
    )


def test_the_parts_of_a_corpus_are_not_mixed(tmp_path):
    for part in ("train", "test"):
        for suffix, lines in {"src": SOURCES, "mt": MT, "pe": POST_EDITS}.items():
            written(tmp_path / f"{part}.{suffix}", *lines)
    with pytest.raises(UserError, match="several parts"):
        read_examples([tmp_path])
    assert len(read_examples([tmp_path / "train"]).examples) == 3


def test_a_finished_mxliff_job_is_a_training_set(tmp_path):
    def unit(number, confirmed, origin, mt):
        return (
            f'<trans-unit id="{number}" m:confirmed="{confirmed}" m:trans-origin="{origin}">'
            f"<source>{{1}}{SOURCES[number]}</source><target>{{1}}{POST_EDITS[number]}</target>"
            f'<alt-trans origin="machine-trans"><target>{mt}</target></alt-trans></trans-unit>'
        )

    path = written(
        tmp_path / "a.mxliff",
        '<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2"',
        ' xmlns:m="http://www.memsource.com/mxlf/2.0" m:level="1">',
        '<file original="a" datatype="x" source-language="en" target-language="de"><body>',
        *(unit(0, 1, "mt", "{1}" + MT[0]), unit(1, 0, "mt", MT[1]), unit(2, 1, "tm", "")),
        "</body></file></xliff>",
    )
    assert edits(read_examples([path])) == [(MT[0], POST_EDITS[0])]


def test_a_corpus_named_by_several_of_its_files_is_streamed_once(tmp_path):
    sides = {"src": SOURCES, "mt": MT, "pe": POST_EDITS}
    files = [written(tmp_path / f"dev.{suffix}", *lines) for suffix, lines in sides.items()]
    assert [example.mt for example in every_segment(files)] == MT
