"""The network as an int8 ONNX graph, and back."""

import copy
import logging
import warnings
from pathlib import Path
from typing import Any

import onnx
import torch
from onnx import numpy_helper
from torch import Tensor, nn

from glossator.models.encoding import MAX_TOKENS
from glossator.training.network import Network

_INPUTS = ["ids", "kinds", "edges", "positions"]


class Int8Linear(nn.Module):
    weight: Tensor
    scale: Tensor

    def __init__(self, linear: nn.Linear) -> None:
        super().__init__()
        # Seven bits: with eight, sums saturate on x86 without VNNI and answers differ by CPU.
        _store(self, linear.weight.T, axis=0, limit=63)
        self.bias = linear.bias

    def forward(self, rows: Tensor) -> Tensor:
        product = torch.onnx.ops.symbolic(
            "com.microsoft::DynamicQuantizeMatMul",
            (rows, self.weight, self.scale),
            dtype=rows.dtype,
            shape=(*rows.shape[:-1], self.weight.shape[1]),
            version=1,
        )
        return product if self.bias is None else product + self.bias


class Int8Embedding(nn.Module):
    weight: Tensor
    scale: Tensor

    def __init__(self, table: nn.Embedding) -> None:
        super().__init__()
        _store(self, table.weight, axis=1, limit=127)

    def forward(self, ids: Tensor) -> Tensor:
        return nn.functional.embedding(ids, self.weight).float() * self.scale[ids][..., None]


def _store(module: nn.Module, weight: Tensor, axis: int, limit: int) -> None:
    scale = weight.detach().abs().amax(axis).clamp(min=1e-12) / limit
    rounded = (weight.detach() / scale.unsqueeze(axis)).round()
    module.register_buffer("weight", rounded.to(torch.int8).contiguous())
    module.register_buffer("scale", scale)


def load_weights(network: Network, path: Path) -> None:
    stored = {
        tensor.name: torch.tensor(numpy_helper.to_array(tensor))
        for tensor in onnx.load(path).graph.initializer
    }
    for name, module in network.named_modules():
        if (scale := stored.get(f"{name}.scale")) is not None:
            weight = stored[f"{name}.weight"]
            rows = weight.T if isinstance(module, nn.Linear) else weight
            stored[f"{name}.weight"] = rows * scale[:, None]
    network.load_state_dict({name: stored[name] for name in network.state_dict()})


def save_graph(network: Network, path: Path) -> None:
    network = copy.deepcopy(network).cpu().eval()
    network.body.set_attn_implementation("eager")
    network.body.set_input_embeddings(Int8Embedding(network.body.get_input_embeddings()))
    for parent in list(network.body.modules()):
        for name, child in parent.named_children():
            if isinstance(child, nn.Linear):
                setattr(parent, name, Int8Linear(child))
    graph = _trace(network)
    # Weights that the exporter folded into others are stored too, for `load_weights`.
    stored = {tensor.name for tensor in graph.graph.initializer}
    for name, value in network.state_dict().items():
        if name not in stored:
            graph.graph.initializer.append(numpy_helper.from_array(value.numpy(), name))
    onnx.save(graph, path)


def _trace(network: Network) -> Any:
    window = network.encoder.windows("Here $a$ and $b$ are two lengths.", [(5, 8), (13, 16)])[0]
    window = window._replace(positions=window.positions.repeat(2))  # A size of 1 would be fixed.
    tokens, spans = torch.export.Dim("tokens", max=MAX_TOKENS), torch.export.Dim("spans")
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)
    with warnings.catch_warnings(action="ignore"):
        program = torch.onnx.export(
            network,
            tuple(torch.as_tensor(getattr(window, name)) for name in _INPUTS),
            input_names=_INPUTS,
            output_names=["spans", "chances"],
            dynamic_shapes=[{0: tokens}, {0: tokens}, {0: tokens}, {0: spans}],
            opset_version=20,
            verbose=False,
        )
    assert program is not None
    graph: Any = program.model_proto
    # The exporter's notes hold stack traces, with the paths of the machine that trained.
    for part in (graph, graph.graph, *graph.graph.node, *graph.graph.input, *graph.graph.output):
        del part.metadata_props[:]
    del graph.graph.value_info[:]
    return graph
