"""Write the network as an int8 ONNX graph for one segment, and read it back to train it further."""

from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

from qeeditor.models.finetune.calibration import Calibration
from qeeditor.models.finetune.network import (
    ALIGNMENT_LAYER,
    ATTENTION_HEADS,
    FROZEN_LAYERS,
    LAYERS,
    WIDTH,
    Network,
)

# A few activation channels are huge, so part of their range moves into the weights
# (SmoothQuant, Xiao et al. 2023).
SMOOTHING = 0.6
# CPUs without VNNI add two byte products in 16 bits. With weights of seven bits that sum cannot
# overflow (2 * 255 * 63 < 32768), so every CPU computes the same integers, at its full speed.
LARGEST_WEIGHT = 63
_FUSED = "com.microsoft"


class _Builder:
    def __init__(self, network: Network, calibration: Calibration) -> None:
        self.state = {name: value.numpy() for name, value in network.state_dict().items()}
        self.calibration = calibration
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[onnx.TensorProto] = []

    def constant(self, name: str, value: NDArray[Any] | None = None) -> str:
        value = self.state[name] if value is None else value
        self.constants.append(numpy_helper.from_array(np.ascontiguousarray(value), name))
        return name

    def apply(self, operator: str, *inputs: str, name: str = "", **attributes: Any) -> str:
        name = name or f"{operator}{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, inputs, [name], **attributes))
        return name

    def parameters(self, name: str) -> tuple[str, str]:
        return self.constant(f"{name}.weight"), self.constant(f"{name}.bias")

    def norm(self, states: str, added: str, name: str) -> str:
        total = self.apply("Add", states, added)
        return self.apply("LayerNormalization", total, *self.parameters(name), epsilon=1e-5)

    def linear(self, states: str, name: str) -> str:
        rows = self.apply("Flatten", states, axis=2)
        return self.apply("Gemm", rows, *self.parameters(name), transB=1, name=name)

    def quantised(self, states: str, name: str) -> str:
        weight, bias = self.state[f"{name}.weight"].T, self.state[f"{name}.bias"]
        mean = self.calibration.mean[name]
        centre = np.zeros_like(mean)
        if name.endswith(("qkv", "up")):  # After a norm, the huge channels are mostly an offset.
            centre = mean
            states = self.apply("Sub", states, self.constant(f"{name}.centre", centre))
        reach = np.maximum(
            self.calibration.high[name] - centre, centre - self.calibration.low[name]
        )
        reach = reach.clip(min=np.median(reach) / 2)  # Other text may wake a quiet channel.
        shrink = np.abs(weight).max(axis=1) ** (1 - SMOOTHING) / reach**SMOOTHING
        smooth = weight / shrink[:, None]
        scale = np.abs(smooth).max(axis=0) / LARGEST_WEIGHT
        codes = (smooth / scale).round().astype(np.int8)
        # The bias also takes up the mean of the rounding error.
        bias = bias + mean @ weight - ((mean - centre) * shrink) @ (codes * scale)
        return self.apply(
            "DynamicQuantizeMatMul",
            self.apply("Mul", states, self.constant(f"{name}.shrink", shrink)),
            self.constant(f"{name}.codes", codes),
            self.constant(f"{name}.scale", scale),
            "",
            self.constant(f"{name}.bias", bias),
            domain=_FUSED,
        )

    def layer(self, states: str, name: str) -> str:
        qkv = [f"{name}.{part}" for part in ("query", "key", "value")]
        joined = self.quantised(states, f"{name}.qkv")
        self.nodes.append(helper.make_node("Split", [joined], qkv, axis=2, num_outputs=3))
        context = self.apply("MultiHeadAttention", *qkv, num_heads=ATTENTION_HEADS, domain=_FUSED)
        attended = self.quantised(context, f"{name}.attended")
        states = self.norm(states, attended, f"{name}.attended_norm")
        hidden = self.apply("Gelu", self.quantised(states, f"{name}.up"))
        return self.norm(states, self.quantised(hidden, f"{name}.down"), f"{name}.down_norm")


def write_graph(network: Network, calibration: Calibration, path: Path) -> None:
    graph = _Builder(network, calibration)
    first = graph.constant("first", np.array([0]))
    positions = graph.apply(
        "Slice", graph.constant("positions"), first, graph.apply("Shape", "sides")
    )
    states = graph.norm(graph.apply("Unsqueeze", "embedded", first), positions, "input_norm")
    for depth in range(LAYERS):
        if depth == FROZEN_LAYERS:
            side_vectors = graph.constant("side_vectors", graph.state["sides"])
            states = graph.apply("Add", states, graph.apply("Gather", side_vectors, "sides"))
        if depth == ALIGNMENT_LAYER:
            graph.linear(states, "alignment")
        states = graph.layer(states, f"layers.{depth}")
    graph.state["vectors.weight"] = calibration.vector_weight.T
    graph.state["vectors.bias"] = calibration.vector_bias
    graph.linear(states, "scores")
    graph.linear(states, "vectors")
    inputs = [
        helper.make_tensor_value_info("embedded", TensorProto.FLOAT, ["pieces", WIDTH]),
        helper.make_tensor_value_info("sides", TensorProto.INT64, ["pieces"]),
    ]
    outputs = [
        helper.make_tensor_value_info(name, TensorProto.FLOAT, ["pieces", None])
        for name in ("scores", "vectors", "alignment")
    ]
    model = helper.make_model(
        helper.make_graph(graph.nodes, "encoder", inputs, outputs, graph.constants),
        opset_imports=[helper.make_opsetid("", 21), helper.make_opsetid(_FUSED, 1)],
        ir_version=10,
    )
    onnx.save(model, path)


def read_graph(path: Path) -> Network:
    """Return the network that the graph computes, in full precision."""
    state = {each.name: numpy_helper.to_array(each) for each in onnx.load(path).graph.initializer}
    for name in [name.removesuffix(".codes") for name in state if name.endswith(".codes")]:
        weight = state[f"{name}.codes"] * state[f"{name}.scale"] * state[f"{name}.shrink"][:, None]
        state[f"{name}.weight"] = weight.T
        if f"{name}.centre" in state:
            state[f"{name}.bias"] = state[f"{name}.bias"] - state[f"{name}.centre"] @ weight
    state["sides"] = state["side_vectors"]
    network = Network()
    network.load_state_dict({name: torch.tensor(state[name]) for name in network.state_dict()})
    return network
