"""The network as an int8 ONNX graph, and back."""

import copy
import logging
import warnings
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import onnx
import torch
from onnx import numpy_helper
from torch import Tensor, nn


class Int8Linear(nn.Module):
    weight: Tensor
    scale: Tensor

    def __init__(self, linear: nn.Linear, bits: int) -> None:
        super().__init__()
        _store(self, linear.weight.T, 0, bits)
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

    def __init__(self, table: nn.Embedding, bits: int) -> None:
        super().__init__()
        _store(self, table.weight, 1, bits)

    def forward(self, ids: Tensor) -> Tensor:
        return nn.functional.embedding(ids, self.weight).float() * self.scale[ids][..., None]


def _store(module: nn.Module, weight: Tensor, axis: int, bits: int) -> None:
    scale = weight.detach().abs().amax(axis).clamp(min=1e-12) / (2 ** (bits - 1) - 1)
    rounded = (weight.detach() / scale.unsqueeze(axis)).round()
    module.register_buffer("weight", rounded.to(torch.int8).contiguous())
    module.register_buffer("scale", scale)


def load_weights(network: nn.Module, path: Path) -> None:
    """Only the int8 graph is kept, so its weights are dequantised."""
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


def save_graph(
    network: nn.Module,
    example: object,
    sizes: Mapping[str, Any],
    outputs: list[str],
    path: Path,
    bits: int,
) -> None:
    """`sizes` names the inputs, which `example` holds, with the length that varies in each."""
    network = copy.deepcopy(network).cpu().eval()
    if hasattr(network, "body"):
        _quantise(network.body, bits)
    graph = _trace(network, example, sizes, outputs)
    # Weights that the exporter folded into others are stored too, for `load_weights`.
    stored = {tensor.name for tensor in graph.graph.initializer}
    for name, value in network.state_dict().items():
        if name not in stored:
            small = value.half() if value.is_floating_point() and value.dim() == 2 else value
            graph.graph.initializer.append(numpy_helper.from_array(small.numpy(), name))
    onnx.save(graph, path)


def _quantise(body: Any, bits: int) -> None:
    body.set_attn_implementation("eager")
    body.set_input_embeddings(Int8Embedding(body.get_input_embeddings(), bits))
    for parent in list(body.modules()):
        for name, child in parent.named_children():
            if isinstance(child, nn.Linear):
                setattr(parent, name, Int8Linear(child, bits))


def _trace(
    network: nn.Module, example: object, sizes: Mapping[str, Any], outputs: list[str]
) -> Any:
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)
    with warnings.catch_warnings(action="ignore"):
        program = torch.onnx.export(
            network,
            tuple(torch.as_tensor(getattr(example, name)) for name in sizes),
            input_names=list(sizes),
            output_names=outputs,
            dynamic_shapes=[{0: size} for size in sizes.values()],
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
