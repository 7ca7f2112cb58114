"""Turn a trained network into an encoder folder."""

import hashlib
import json
from collections.abc import Iterable
from pathlib import Path

from qeeditor.models.encoder.embeddings import Embeddings
from qeeditor.models.encoder.layout import Layout
from qeeditor.models.encoder.runtime import DESCRIPTION, FORMAT_VERSION, GRAPH
from qeeditor.models.finetune.calibration import calibrate
from qeeditor.models.finetune.graph import write_graph
from qeeditor.models.finetune.network import Network


def export(network: Network, layouts: Iterable[Layout], folder: Path) -> None:
    """Complete `folder`, which holds the vocabulary. `layouts` are typical inputs."""
    write_graph(network, calibrate(network, Embeddings(folder), layouts), folder / GRAPH)
    digest = hashlib.sha256((folder / GRAPH).read_bytes()).hexdigest()
    description = {"format": FORMAT_VERSION, "id": digest[:16]}
    (folder / DESCRIPTION).write_text(json.dumps(description) + "\n", encoding="utf-8")
