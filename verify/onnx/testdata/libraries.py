"""Writes the models in libraries/, as PyTorch and scikit-learn export them, each with what the library itself computes.

Run it here, with pytorch, onnx, onnxscript, scikit-learn and skl2onnx installed. Given a folder, it writes
there every module under every exporter, opset and kind of batch, which is too much to keep.
"""

import itertools
import json
import sys
from collections.abc import Callable
from pathlib import Path

import numpy as np
import onnx
import skl2onnx
import torch
from sklearn import compose, linear_model, neural_network, pipeline, preprocessing
from sklearn.base import BaseEstimator
from sklearn.decomposition import PCA
from torch import Tensor, nn
from torch.nn import functional

POINTS = [[-0.75, 0.5], [0.125, -1.0], [1.0, 0.875]]


class Using(nn.Module):
    """A function of the input and of some modules."""

    def __init__(self, function: Callable[..., Tensor | tuple[Tensor, ...]], *parts: nn.Module) -> None:
        super().__init__()
        self.function = function
        self.parts = nn.ModuleList(parts)

    def forward(self, x: Tensor) -> Tensor | tuple[Tensor, ...]:
        return self.function(x, *self.parts)


def around(*middle: nn.Module, width: int = 4, last: int = 4) -> nn.Module:
    return nn.Sequential(nn.Linear(2, width), *middle, nn.Flatten(), nn.Linear(last, 1))


def batch_norm() -> nn.Module:
    norm = nn.BatchNorm1d(4)
    norm(torch.randn(8, 4) * 3 + 1)  # so that it has statistics
    return norm


def assigned(x: Tensor) -> Tensor:
    y = torch.zeros_like(x)
    y[:, 0] = x[:, 1] ** 2
    y[:, 1] = torch.atan2(x[:, 0], x[:, 1] + 2)
    return y


def causal(h: Tensor) -> Tensor:
    tokens = h.unsqueeze(1)
    return functional.scaled_dot_product_attention(tokens, tokens, tokens, is_causal=True)


def features(x: Tensor) -> Tensor:
    angles = x.unsqueeze(-1) * 2.0 ** torch.arange(2) * torch.pi
    return torch.stack([angles.sin(), angles.cos()], -1).flatten(1).roll(1, 1).flip(1).cumsum(1)


TOKENS = nn.Unflatten(1, (2, 2))
MODULES: dict[str, Callable[[], nn.Module]] = {
    "activations": lambda: around(nn.LeakyReLU(), nn.ELU(0.7), nn.SELU(), nn.CELU(2), nn.Mish(), nn.Softsign(), nn.Hardswish(), nn.PReLU()),
    "shrinks": lambda: around(nn.Tanhshrink(), nn.Softshrink(0.01), nn.LogSigmoid(), nn.ReLU6(), nn.Hardsigmoid(), nn.Hardshrink(0.1)),
    "gated": lambda: around(nn.GLU(), nn.Softmin(1), nn.LogSoftmax(1), last=2),
    "batchnorm": lambda: around(batch_norm(), nn.ReLU(), nn.Dropout()),
    "norms": lambda: around(nn.LayerNorm(4), nn.RMSNorm(4), TOKENS, nn.GroupNorm(1, 2), nn.InstanceNorm1d(2, 0.1), Using(functional.normalize)),
    "weightnorm": lambda: around(nn.utils.parametrizations.weight_norm(nn.Linear(4, 4)), nn.Tanh()),
    "transformer": lambda: around(TOKENS, nn.TransformerEncoderLayer(2, 2, 3, batch_first=True, layer_norm_eps=0.1)),
    "causal": lambda: around(TOKENS, Using(causal)),
    "convolutions": lambda: around(TOKENS, nn.Conv1d(2, 2, 3, padding=1, padding_mode="circular"), nn.ConvTranspose1d(2, 2, 2, 2),
                                   nn.MaxPool1d(2, 1), nn.AvgPool1d(2, 1), nn.AdaptiveAvgPool1d(1), last=2),
    "features": lambda: Using(features),
    "assigned": lambda: Using(assigned),
    "outputs": lambda: Using(lambda x, a, b: (a(x).squeeze(-1), b(x).tanh()), nn.Linear(2, 1), nn.Linear(2, 2)),
    "statistics": lambda: Using(lambda x: x.std(1) + x.norm(dim=1) + x.amax(1) * x.prod(1) + x.logsumexp(1) + x.max(1).values),
    "radial": lambda: Using(lambda x, c: torch.exp(-((x[:, None] - c.weight) ** 2).sum(-1)).mean(1), nn.Linear(2, 3)),
    "chunks": lambda: Using(lambda x: torch.mul(*x.chunk(2, 1)).repeat(1, 2) + torch.stack(x.unbind(1)[::-1], 1).clamp(-0.5, 0.5)),
}


def scaled(*steps: BaseEstimator) -> Callable[[], BaseEstimator]:
    return lambda: pipeline.make_pipeline(*steps)


ESTIMATORS: dict[str, Callable[[], BaseEstimator]] = {
    "perceptron": scaled(preprocessing.StandardScaler(), neural_network.MLPRegressor(hidden_layer_sizes=[3], activation="logistic", solver="lbfgs", random_state=1)),
    "polynomial": scaled(preprocessing.MinMaxScaler(), preprocessing.PolynomialFeatures(2), linear_model.Ridge()),
    "columns": scaled(compose.make_column_transformer((preprocessing.RobustScaler(), [1]), remainder="passthrough"), PCA(), linear_model.Lasso(0.01)),
}

KEPT = [
    "activations-dynamo-18-free", "shrinks-script-11-1", "gated-script-17-free", "batchnorm-script-17-3", "norms-dynamo-23-3",
    "weightnorm-script-17-3", "transformer-script-17-3", "causal-script-17-free", "causal-dynamo-18-free", "convolutions-script-17-3",
    "features-dynamo-18-free", "assigned-script-17-free", "outputs-script-11-free", "statistics-dynamo-18-free", "chunks-script-17-3",
    "activations-functions-17-1", "causal-dynamo-23-3",
]


def save(model: onnx.ModelProto, values: list[list[float]], path: Path) -> None:
    nodes = [node for body in (model.graph, *model.functions) for node in body.node]
    for part in [model.graph, *nodes, *model.graph.input, *model.graph.output, *model.graph.initializer]:
        part.ClearField("metadata_props")  # stack traces, with their paths
        part.ClearField("doc_string")
    for node in nodes:
        node.ClearField("name")
    model.graph.ClearField("value_info")
    onnx.save(model, path.with_suffix(".onnx"))
    path.with_suffix(".json").write_text(json.dumps({"points": POINTS, "values": values}), encoding="utf-8")


def export_module(path: Path) -> None:
    module, exporter, opset, batch = path.name.split("-")
    torch.manual_seed(1)
    net, x, file = MODULES[module]().eval(), torch.tensor(POINTS), path.with_suffix(".onnx")
    free = {"dynamic_shapes": [{0: "batch"}]} if exporter == "dynamo" else {"dynamic_axes": {"x": {0: "batch"}}}
    torch.onnx.export(net, (x[:1] if batch == "1" else x,), file, input_names=["x"], dynamo=exporter == "dynamo", opset_version=int(opset),
                      export_modules_as_functions=exporter == "functions", external_data=False, verbose=False, **(free if batch == "free" else {}))
    results = net(x)
    outputs = results if isinstance(results, tuple) else (results,)
    save(onnx.load(file), torch.cat([y.reshape(len(POINTS), -1) for y in outputs], 1).tolist(), path)


def export_estimator(path: Path) -> None:
    x = np.random.default_rng(1).uniform(-1, 1, (8, 2)).astype(np.float32)
    estimator = ESTIMATORS[path.name]().fit(x, np.sin(x[:, 0]) + x[:, 1] ** 2)
    save(skl2onnx.to_onnx(estimator, x[:1]), estimator.predict(np.array(POINTS)).reshape(-1, 1).tolist(), path)


def main() -> None:
    folder = Path(sys.argv[1] if len(sys.argv) > 1 else "libraries")
    folder.mkdir(exist_ok=True)
    ways = ["script-11-free", "script-11-1", "script-17-3", "script-17-free", "functions-17-1", "dynamo-18-free", "dynamo-23-3"]
    every = ["-".join(parts) for parts in itertools.product(MODULES, ways)]
    for name in ESTIMATORS:
        export_estimator(folder / name)
    for name in every if len(sys.argv) > 1 else KEPT:
        try:
            export_module(folder / name)
        except (torch.onnx.OnnxExporterError, RuntimeError) as error:  # not every opset has every operator
            print("cannot export", name, str(error)[:80])


if __name__ == "__main__":
    main()
