"""The process that runs the model for the window. It imports no Qt."""

import os
import pickle
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, Self

from qeeditor.errors import UserError
from qeeditor.models.prediction import Prediction
from qeeditor.text.languages import LanguagePair
from qeeditor.ui.child import SPAWN, Child, spawn


@dataclass(frozen=True, slots=True)
class Packed:
    """A prediction in a tenth of the memory, since a job may have 100,000. Never stored."""

    hter: float
    data: bytes

    @classmethod
    def of(cls, prediction: Prediction) -> Self:
        return cls(prediction.hter, zlib.compress(pickle.dumps(prediction), 1))

    def unpack(self) -> Prediction:
        prediction: Prediction = pickle.loads(zlib.decompress(self.data))
        return prediction


@dataclass(frozen=True, slots=True)
class Request:
    folder: Path | None
    pair: LanguagePair
    texts: list[tuple[str, str]]


@dataclass(frozen=True, slots=True)
class Answer:
    model: str
    predictions: list[Packed]


@dataclass(frozen=True, slots=True)
class Server:
    child: Child
    requests: Connection[Any, Any]

    @classmethod
    def start(cls) -> Self:
        theirs, ours = SPAWN.Pipe(duplex=False)
        with theirs:
            return cls(spawn(_serve, theirs), ours)


def _serve(report: Callable[[Answer | UserError], None], requests: Connection[Any, Any]) -> None:
    """Answer each request, or say why its personal model cannot be used."""
    from qeeditor.models.encoder.cache import EncodingCache
    from qeeditor.models.model import load_model

    # Even at a low priority, a model on every core delays some key presses.
    os.environ.setdefault("QEEDITOR_THREADS", str(max(1, (os.process_cpu_count() or 1) - 1)))
    folder, model = None, load_model()
    cache = EncodingCache()
    list(model.predict([("Ready", "Bereit")], LanguagePair()))  # The weights load on first use.
    while True:
        try:
            request: Request = requests.recv()
        except EOFError:
            return
        if request.folder != folder:
            try:
                folder, model = request.folder, load_model(request.folder)
            except UserError as error:
                report(error)
                continue
        predictions = model.predict(request.texts, request.pair, cache=cache)
        report(Answer(model.id, [Packed.of(prediction) for prediction in predictions]))
