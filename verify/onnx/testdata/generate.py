"""Writes the PyTorch exports in this folder, and values.json: what PyTorch itself computes.

Run it here, with pytorch, onnx and onnxscript installed. With --all it writes every
module under every exporter, opset and precision, which is too much to keep.
"""

import itertools
import json
import sys
from collections.abc import Callable

import onnx
import torch
from torch import Tensor, nn

POINTS = [[-0.75, 0.5], [0.125, -1.0], [1.0, 0.875]]


class Apply(nn.Module):
    def __init__(self, function: Callable[[Tensor], Tensor]) -> None:
        super().__init__()
        self.function = function

    def forward(self, x: Tensor) -> Tensor:
        return self.function(x)


def perceptron(*activations: nn.Module, width: int = 3) -> nn.Module:
    layers: list[nn.Module] = []
    for k, activation in enumerate(activations):
        layers += [nn.Linear(width if k else 2, width), activation]
    return nn.Sequential(*layers, nn.Linear(width, 1))


class Skips(nn.Module):
    """Scaled inputs, a residual block, a concatenation and reshapes."""

    def __init__(self) -> None:
        super().__init__()
        self.first, self.block, self.last = nn.Linear(2, 3), nn.Linear(3, 3, bias=False), nn.Linear(6, 1)

    def forward(self, x: Tensor) -> Tensor:
        x = (x.view(x.size(0), -1) - 0.25) / 3
        h = torch.relu(self.first(x.unsqueeze(1))).flatten(1)
        h = h - 2 * torch.tanh(self.block(h))
        return -self.last(torch.cat([h, x, x[:, 1:]], dim=1)).squeeze(-1) + x[:, 0]


MODULES: dict[str, Callable[[], nn.Module]] = {
    "relu": lambda: perceptron(nn.ReLU(), nn.Sequential(nn.ReLU(), nn.Dropout()), width=20),
    "named": lambda: perceptron(nn.Sigmoid(), nn.Tanh(), Apply(torch.sin), Apply(torch.cos), Apply(torch.exp), nn.GELU(), nn.Softplus()),
    "step": lambda: perceptron(Apply(lambda z: (z >= 0).to(z.dtype))),
    "composite": lambda: perceptron(nn.SiLU(), nn.GELU("tanh"), nn.Softplus(beta=3), Apply(lambda z: torch.sin(30 * z))),
    "skips": Skips,
}

KEPT = [
    "relu-dynamo-18-float32", "named-script-11-float32", "named-script-17-float64", "named-script-20-float32",
    "named-dynamo-18-float64", "named-dynamo-20-float32", "step-script-11-float32", "step-dynamo-18-float32",
    "composite-script-17-float32", "composite-dynamo-18-float32", "composite-dynamo-20-float64",
    "skips-script-11-float32", "skips-script-17-float64", "skips-dynamo-18-float32", "skips-dynamo-20-float64",
]


def export(name: str) -> list[float]:
    module, exporter, opset, precision = name.split("-")
    torch.manual_seed(1)
    dtype = getattr(torch, precision)
    net, x, file = MODULES[module]().to(dtype).eval(), torch.tensor(POINTS, dtype=dtype), name + ".onnx"
    batch = {}  # float64 keeps the batch fixed at three points
    if precision == "float32":
        batch = {"dynamic_shapes": [{0: "batch"}]} if exporter == "dynamo" else {"dynamic_axes": {"x": {0: "batch"}}}
    torch.onnx.export(net, (x,), file, input_names=["x"], dynamo=exporter == "dynamo", opset_version=int(opset),
                      external_data=module == "relu", verbose=False, **batch)

    model = onnx.load(file, load_external_data=False)
    for part in [model.graph, *model.graph.node, *model.graph.input, *model.graph.output, *model.graph.value_info]:
        part.ClearField("metadata_props")  # stack traces, with their paths
        part.ClearField("doc_string")
    onnx.save(model, file)
    return net(x).flatten().tolist()


def main() -> None:
    exporters = [f"script-{opset}" for opset in (9, 11, 13, 17, 20)] + [f"dynamo-{opset}" for opset in (18, 20, 23)]
    every = ["-".join(parts) for parts in itertools.product(MODULES, exporters, ["float32", "float64"])]
    values = {name: export(name) for name in (every if "--all" in sys.argv else KEPT)}
    with open("values.json", "w", encoding="utf-8") as file:
        json.dump({"points": POINTS, "values": values}, file, indent=1)


if __name__ == "__main__":
    main()
