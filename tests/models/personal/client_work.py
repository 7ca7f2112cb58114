"""Work for a client who wants other terms than the MT's, which no general model could know."""

import csv
import itertools
import random

from qeeditor.labels.example import Example
from qeeditor.text.languages import LanguagePair

PAIR = LanguagePair("en", "de")
SECRET = "Zwiebelprojekt"

_ACTIONS = {"Open": "Öffnen", "Close": "Schließen", "Move": "Verschieben", "Delete": "Löschen"}
_THINGS = {
    "folder": "den Ordner",
    "file": "die Datei",
    "window": "das Fenster",
    "table": "die Tabelle",
    "image": "das Bild",
    "list": "die Liste",
}
_ENDS = {
    "now": "jetzt",
    "later": "später",
    "again": "erneut",
    "first": "zuerst",
    "today": "heute",
    "tomorrow": "morgen",
    "carefully": "vorsichtig",
}


def triples():
    rows = []
    for parts in itertools.product(_ACTIONS.items(), _THINGS.items(), _ENDS.items()):
        english, german = zip(*parts, strict=True)
        mt = "{} Sie {} {}.".format(*german)
        post_edit = mt.replace("Fenster", SECRET).replace("Tabelle", "Übersicht")
        rows.append(("{} the {} {}.".format(*english), mt, post_edit))
    random.Random(0).shuffle(rows)
    return rows


ROWS = triples()
WORK, LATER_WORK = ROWS[:60], ROWS[60:120]


def examples(rows=WORK, job="first"):
    return [Example(*row, PAIR, job=job) for row in rows]


def table(path, rows=WORK):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("source", "mt", "post_edit")[: len(rows[0])], *rows])
    return path


def finish(job, rows=WORK):
    for index, (_, _, post_edit) in enumerate(rows):
        job.type(index, post_edit)
        job.confirm(index)
    job.save()


def marked(model, source="Save the window now.", mt="Speichern Sie das Fenster jetzt."):
    [prediction] = model.predict([(source, mt)], PAIR)
    return [t.text for t, bad in zip(prediction.tokens, prediction.word_tags, strict=True) if bad]
