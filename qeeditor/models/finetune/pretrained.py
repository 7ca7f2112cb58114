"""Start from XLM-R base as the model hub has it."""

from pathlib import Path

from huggingface_hub import hf_hub_download
from sentencepiece import sentencepiece_model_pb2

from qeeditor.models.encoder.embeddings import write_embeddings
from qeeditor.models.finetune.network import Network

REPOSITORY = "FacebookAI/xlm-roberta-base"


def load_pretrained(folder: Path) -> Network:
    """Return the network, and write the vocabulary into `folder` as it is shipped.

    Training reads the four-bit embeddings too, so the layers adapt to what they will be given.
    """
    network = Network()
    embeddings = network.load_xlmr(Path(hf_hub_download(REPOSITORY, "model.safetensors")))
    write_embeddings(embeddings.numpy(), folder)
    subwords = sentencepiece_model_pb2.ModelProto.FromString(
        Path(hf_hub_download(REPOSITORY, "sentencepiece.bpe.model")).read_bytes()
    )
    subwords.normalizer_spec.add_dummy_prefix = False
    subwords.normalizer_spec.remove_extra_whitespaces = False
    (folder / "subwords.model").write_bytes(subwords.SerializeToString())
    return network
