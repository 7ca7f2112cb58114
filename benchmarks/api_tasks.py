"""Each feature through the Python API, for everything.py, on the files that it writes to a folder.

What comes before a task's `yield` is not timed: imports, and the work that the feature starts from.
"""

from qeeditor.formats.document import ReadOptions
from qeeditor.formats.exchange import read_edits
from qeeditor.formats.originals import Original
from qeeditor.formats.registry import open_path, write_edits
from qeeditor.jobs import delivery
from qeeditor.jobs.opening import open_job
from qeeditor.jobs.store import Store
from qeeditor.jobs.training_data import read_examples
from qeeditor.labels.tags import Labels

CONFIRMATIONS = 100


def predict(folder):
    from qeeditor.models.model import load_model

    examples = _examples(folder)
    yield
    _predict(load_model(), examples, _cache(folder))


def evaluate(folder):
    from qeeditor.models import evaluation
    from qeeditor.models.model import load_model

    examples = _examples(folder)
    yield
    evaluation.evaluate(load_model(), examples)


def retrain(folder):
    from qeeditor.models.personal import retraining

    examples, cache = _encoded(folder)
    yield
    retraining.retrain(retraining.Work(examples, examples[0].pair), folder / "own", cache=cache)


def train(folder):
    from qeeditor.models import training

    examples, cache = _encoded(folder)
    yield
    training.train(examples, folder / "trained", cache=cache)


def label(folder):
    examples = _examples(folder)
    yield
    assert [(each.word_tags, each.gap_tags, each.hter) for each in map(Labels, examples)]


def export(folder):
    from qeeditor.jobs import exporting

    examples = _examples(folder)
    yield
    exporting.export(examples, folder / "corpus.jsonl", exporting.ExportOptions())


def extract(folder):
    yield
    assert open_path(folder / "job.xlf").units


def merge(folder):
    edits = read_edits(folder / "edits.jsonl")
    yield
    original = Original.load(folder / "job.xlf")
    original.save(folder / "merged.xlf", write_edits(original, ReadOptions(), edits).data)


def open_new_job(folder):
    with Store(folder / "opening") as store:
        yield
        open_job(store, folder / "job.xlf").close()


def confirm(folder):
    with Store(folder / "confirming") as store, open_job(store, folder / "job.xlf") as job:
        yield
        for index in range(0, len(job.segments), len(job.segments) // CONFIRMATIONS):
            job.type(index, f"{job.segments[index].target} neu")
            job.confirm(index)


def deliver(folder):
    with Store(folder / "delivering") as store, open_job(store, folder / "job.xlf") as job:
        job.set_targets({each.index: f"{each.target} neu" for each in job.segments})
        job.save()
        yield
        delivery.deliver(job, delivery.prepare(job), folder / "delivered.xlf")


def _examples(folder):
    return read_examples([folder / "done.csv"]).examples


def _cache(folder):
    from qeeditor.models.encoder.cache import EncodingCache

    return EncodingCache(folder / "encodings.sqlite")


def _encoded(folder):
    """Return the examples and their encodings, as the editor has them once it has shown a job."""
    from qeeditor.models.model import load_model

    examples, cache = _examples(folder), _cache(folder)
    if not cache.path.exists():
        _predict(load_model(), examples, cache)
    return examples, cache


def _predict(model, examples, cache):
    texts = ((example.source, example.mt) for example in examples)
    assert list(model.predict(texts, examples[0].pair, cache=cache))
