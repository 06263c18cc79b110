"""Writes random ONNX graphs, each with what onnxruntime computes at a few points.

    python random_graphs.py FOLDER COUNT SEED

TestOtherRuntimesAgree reads the folder that its flag -graphs names, and by default the few graphs in random/.
Those are named after their seeds, and were picked to use every operator here.
A graph grows by trial: a node stays if onnxruntime runs it and its values are moderate.
"""

import json
import random
import sys
from collections.abc import Callable
from pathlib import Path

import numpy as np
import onnx
import onnxruntime
from numpy.typing import NDArray
from onnx import helper, numpy_helper

Attribute = int | float | str | list[int] | onnx.TensorProto
VARIABLES = 6
POINTS = 3


class Graph:
    def __init__(self, seed: int) -> None:
        self.dice = random.Random(seed)
        self.numbers = np.random.default_rng(seed)
        self.opset = self.dice.choice([7, 9, 11, 13, 17, 18, 19, 21, 23])
        self.batch = self.dice.choice([1, 1, 1, 3])
        self.shape = [self.batch, *self.dice.choice([[6], [2, 3], [1, 6], [3, 1, 2], [1, 2, 3]])]
        self.points = self.numbers.uniform(-1, 1, (POINTS, VARIABLES)).astype(np.float32)
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[onnx.TensorProto] = []
        self.shapes: dict[str, list[int]] = {"x": self.shape}
        self.names = 0

    def fresh(self) -> str:
        self.names += 1
        return f"t{self.names}"

    def constant(self, array: NDArray[np.generic]) -> str:
        self.constants.append(numpy_helper.from_array(array, self.fresh()))
        return self.constants[-1].name

    def floats(self, shape: list[int], low: float = -1, high: float = 1) -> str:
        return self.constant(np.asarray(self.numbers.uniform(low, high, shape), np.float32))

    def integers(self, values: int | list[int] | NDArray[np.int64]) -> str:
        return self.constant(np.asarray(values, np.int64))

    def node(self, operator: str, *inputs: str, outputs: int = 1, **attributes: Attribute) -> str:
        names = [self.fresh() for _ in range(outputs)]
        self.nodes.append(helper.make_node(operator, inputs, names, **attributes))
        return self.dice.choice(names)

    def listing(self, operator: str, x: str, since: int, name: str, values: list[int], **attributes: Attribute) -> str:
        """Adds a node whose list is an input from some opset on, and an attribute before."""
        if self.opset >= since:
            return self.node(operator, x, self.integers(values), **attributes)
        return self.node(operator, x, **{name: values}, **attributes)

    def some(self, **attributes: Attribute) -> dict[str, Attribute]:
        return {name: value for name, value in attributes.items() if self.dice.random() < 0.6}

    def axis(self, x: str) -> int:
        rank = max(len(self.shapes[x]), 1)
        return self.dice.randrange(-rank if self.opset >= 11 else 0, rank)

    def operand(self, x: str) -> str:
        """Returns an earlier tensor, or a constant that broadcasts with x."""
        if self.dice.random() < 0.5:
            return self.dice.choice(list(self.shapes))
        tail = self.shapes[x][self.dice.randint(0, len(self.shapes[x])):]
        constant = self.floats([self.dice.choice([length, length, 1]) for length in tail])
        return self.node(self.dice.choice(["Tanh", "Neg", "Exp"]), constant) if self.dice.random() < 0.2 else constant

    def model(self, outputs: list[str]) -> onnx.ModelProto:
        x = helper.make_tensor_value_info("x", onnx.TensorProto.FLOAT, self.shape)
        results = [helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, None) for name in outputs]
        graph = helper.make_graph(self.nodes, "random", [x], results, self.constants)
        return helper.make_model(graph, opset_imports=[helper.make_opsetid("", self.opset)], ir_version=10)

    def run(self, outputs: list[str], nudge: float = 0) -> list[list[NDArray[np.float32]]]:
        """Returns the outputs for each point. In a batch, that point comes first."""
        options = onnxruntime.SessionOptions()
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        options.log_severity_level = 4
        options.intra_op_num_threads = 1
        session = onnxruntime.InferenceSession(self.model(outputs).SerializeToString(), options)
        batches = [np.roll(self.points, -k, axis=0)[:self.batch] + np.float32(nudge) for k in range(POINTS)]
        return [session.run(None, {"x": batch.reshape(self.shape)}) for batch in batches]


def function(g: Graph, x: str) -> str:
    operator = g.dice.choice("Neg Abs Exp Erf Sin Cos Atan Sinh Cosh Tanh Asinh Relu Sigmoid Softplus Softsign HardSwish Mish "
                             "Identity Dropout Floor Ceil Round Sign".split())
    return g.node(operator, x)


def partial_function(g: Graph, x: str) -> str:
    operator = g.dice.choice("Sqrt Log Reciprocal Tan Asin Acos Atanh Acosh".split())
    return g.node(operator, g.node("Exp", g.node("Abs", x)) if operator == "Acosh" else g.node("Sigmoid", x))


def activation(g: Graph, x: str) -> str:
    operator, *names = g.dice.choice(["LeakyRelu alpha", "Elu alpha", "Celu alpha", "Selu alpha gamma", "HardSigmoid alpha beta",
                                      "ThresholdedRelu alpha", "Shrink bias lambd", "Clip min max", "Gelu"]).split()
    attributes = g.some(approximate="tanh") if operator == "Gelu" else g.some(**{name: g.dice.uniform(0.1, 2) for name in names})
    if operator == "Clip" and g.opset >= 11:
        return g.node(operator, x, *[g.dice.choice(["", g.floats([])]) for _ in names])
    return g.node(operator, x, **attributes)


def arithmetic(g: Graph, x: str) -> str:
    operator = g.dice.choice("Add Sub Mul Div Max Min Sum Mean PRelu Pow Mod".split())
    if operator == "Pow":
        return g.node(operator, x, g.constant(np.asarray(g.dice.choice([2, 3, -1, 0.5, 1.7]), np.float32)))
    return g.node(operator, *g.dice.sample([x, g.operand(x)], 2), **({"fmod": 1} if operator == "Mod" else {}))


def choice(g: Graph, x: str) -> str:
    tests = [g.node(g.dice.choice("Less Greater LessOrEqual GreaterOrEqual".split()), x, g.operand(x)) for _ in range(2)]
    truth = g.dice.choice([tests[0], g.node("Not", tests[0]), g.node(g.dice.choice(["And", "Or", "Xor"]), *tests)])
    return g.node("Where", truth, x, g.operand(x)) if g.dice.random() < 0.6 else g.node("Cast", truth, to=1)


def product(g: Graph, x: str) -> str:
    s, n = g.shapes[x], g.dice.randint(1, 4)
    return g.dice.choice([
        lambda: g.node("MatMul", x, g.floats(g.dice.choice([[s[-1]], [s[-1], n], [2, s[-1], n]]))),
        lambda: g.node("MatMul", g.floats([n, s[-2]]), x),
        lambda: g.node("MatMul", x, g.operand(x)),
        lambda: g.node("Gemm", x, g.floats([n, s[1]]), g.floats([n]), transB=1, **g.some(alpha=0.3, beta=-1.7)),
        lambda: g.node("Gemm", x, x, g.floats([]), **{g.dice.choice(["transA", "transB"]): 1}),
    ])()


def einsum(g: Graph, x: str) -> str:
    factors = [x] + [g.operand(x) for _ in range(g.dice.randint(0, 2))]
    stored = {t.name: list(t.dims) for t in g.constants} | g.shapes
    terms = ["".join(g.dice.choice(["abcdef"[length % 6], "ghijkl"[length % 6]]) for length in stored[f]) for f in factors]
    dots = g.dice.choice(["", "..."])
    terms = [dots + term[1:] if dots else term for term in terms]
    letters = sorted(set("".join(terms)) - {"."})
    result = "->" + dots + "".join(g.dice.sample(letters, g.dice.randint(0, len(letters))))
    return g.node("Einsum", *factors, equation=",".join(terms) + g.dice.choice([result, result, ""]))


def reduction(g: Graph, x: str) -> str:
    operator = "Reduce" + g.dice.choice("Sum Mean Max Min Prod L1 L2 SumSquare LogSum LogSumExp".split())
    axes = [g.axis(x) for _ in range(g.dice.randint(1, 2))]
    return g.dice.choice([
        lambda: g.listing(operator, x, 13 if operator == "ReduceSum" else 18, "axes", axes, **g.some(keepdims=0)),
        lambda: g.node(operator, x, **g.some(keepdims=0, noop_with_empty_axes=1)),
        lambda: g.node("CumSum", x, g.integers(axes[0]), **g.some(exclusive=1, reverse=1)),
        lambda: g.node(g.dice.choice(["Softmax", "LogSoftmax"]), x, **g.some(axis=axes[0])),
    ])()


def normalisation(g: Graph, x: str) -> str:
    s, axis, epsilon = g.shapes[x], g.axis(x), g.some(epsilon=0.1)
    channels = [g.floats([s[1]], 0.2) for _ in range(4)]
    return g.dice.choice([
        lambda: g.node("BatchNormalization", x, *channels, **epsilon),
        lambda: g.node("InstanceNormalization", x, *channels[:2], **epsilon),
        lambda: g.node("GroupNormalization", x, *channels[:2], num_groups=g.dice.randint(1, 3), **epsilon),
        lambda: g.node("LayerNormalization", x, g.floats(s[axis:]), g.floats(s[axis:]), axis=axis, outputs=g.dice.choice([1, 3]), **epsilon),
        lambda: g.node("RMSNormalization", x, g.floats(s[axis:]), axis=axis, **epsilon),
    ])()


def window(g: Graph, x: str) -> str:
    s = g.shapes[x]

    def each(low: int, high: int) -> list[int]:
        return [g.dice.randint(low, high) for _ in s[2:]]

    kernel, groups, n = each(1, 3), g.dice.choice([1, s[1]]), g.dice.randint(1, 2)
    padding = g.dice.choice([{"pads": each(0, 1) + each(0, 2)}, {"auto_pad": g.dice.choice(["SAME_UPPER", "SAME_LOWER", "VALID"])}, {}])
    common = g.some(strides=each(1, 2), dilations=each(1, 2)) | padding
    return g.dice.choice([
        lambda: g.node("Conv", x, g.floats([groups * n, s[1] // groups, *kernel]), g.floats([groups * n]), group=groups, **common),
        lambda: g.node("ConvTranspose", x, g.floats([s[1], n, *kernel]), group=groups, **common, **g.some(output_padding=each(0, 1))),
        lambda: g.node("MaxPool", x, kernel_shape=kernel, **common, **g.some(ceil_mode=1)),
        lambda: g.node("AveragePool", x, kernel_shape=kernel, **common, **g.some(ceil_mode=1, count_include_pad=1)),
        lambda: g.node(g.dice.choice(["GlobalMaxPool", "GlobalAveragePool"]), x),
    ])()


def reshaping(g: Graph, x: str) -> str:
    s, axis, few = g.shapes[x], g.axis(x), g.dice.randint
    ends = [g.dice.choice([few(-4, 4), 2**63 - 1, -2**63]) for _ in range(2)]
    pads = [few(-1, 2) if k % len(s) else 0 for k in range(2 * len(s))]
    return g.dice.choice([
        lambda: g.node("Reshape", x, g.integers([0, *g.dice.sample([-1, 1, 2, 3], few(1, 3))])),
        lambda: g.node("Reshape", x, g.node("Concat", g.node("Gather", g.node("Shape", x), g.integers([0])), g.integers([-1]), axis=0)),
        lambda: g.node("Flatten", x, **g.some(axis=axis)),
        lambda: g.listing(g.dice.choice(["Squeeze", "Unsqueeze"]), x, 13, "axes", [axis]),
        lambda: g.node("Transpose", x, **g.some(perm=g.dice.sample(range(len(s)), len(s)))),
        lambda: g.node("Concat", x, g.operand(x), x, axis=axis),
        lambda: g.listing("Split", x, 13, "split", [1, s[axis] - 1], axis=axis, outputs=2),
        lambda: g.node("Split", x, axis=axis, outputs=2, **({"num_outputs": 2} if g.opset >= 18 else {})),
        lambda: g.node("Slice", x, *[g.integers([k]) for k in (*ends, axis, g.dice.choice([1, 2, -1, -2]))]),
        lambda: g.node("Slice", x, starts=ends[:1], ends=ends[1:], axes=[axis]),
        lambda: g.node("Expand", x, g.integers([few(1, 2) for _ in range(few(1, 3))])),
        lambda: g.node("Tile", x, g.integers([few(1, 2) for _ in s])),
        lambda: g.listing("Pad", x, 11, "pads", pads, mode=g.dice.choice(["constant", "edge", "reflect", "wrap"])),
        lambda: g.node("Pad", x, g.integers([1, 2]), g.floats([]), g.integers([axis])),
        lambda: g.node("Trilu", x, g.integers(few(-1, 1)), upper=few(0, 1)),
        lambda: g.node("DepthToSpace", g.node("Tile", x, g.integers([1, 4, 1, 1])), blocksize=2, **g.some(mode="CRD")),
        lambda: g.node("SpaceToDepth", g.node("Tile", x, g.integers([1, 1, 2, 2])), blocksize=2),
    ])()


def indexing(g: Graph, x: str) -> str:
    s, axis = g.shapes[x], g.axis(x)
    block = [1 if k == axis % len(s) else g.dice.randint(1, length) for k, length in enumerate(s)]
    along = g.integers(g.numbers.integers(-s[axis], s[axis], block))
    depth = g.dice.randint(1, len(s))
    rows = g.integers(g.numbers.integers(0, s[:depth], (2, depth)))
    count = g.node("Gather", g.node("Shape", x), g.integers(-1))
    return g.dice.choice([
        lambda: g.node("Gather", x, g.integers(g.numbers.integers(-s[axis], s[axis], g.dice.choice([(), (3,), (2, 2)]))), axis=axis),
        lambda: g.node("GatherElements", x, along, axis=axis),
        lambda: g.node("ScatterElements", x, along, g.floats(block), axis=axis),
        lambda: g.node("GatherND", x, rows),
        lambda: g.node("GatherND", x, g.integers(g.numbers.integers(0, s[1], (s[0], 2, 1))), batch_dims=1),
        lambda: g.node("ScatterND", x, rows, g.floats([2, *s[depth:]])),
        lambda: g.node("Add", x, g.node("Cast", g.node(g.dice.choice(["Div", "Mod", "Mul"]), g.node("Range", count, g.integers(0), g.integers(-1)),
                                                       g.integers(-2)), to=1)),
        lambda: g.node("Add", x, g.node("ConstantOfShape", g.node("Shape", x), value=numpy_helper.from_array(np.float32([0.3])))),
        lambda: g.node("Mul", x, g.node("EyeLike", x, k=g.dice.randint(-1, 1))),
    ])()


STEPS: list[Callable[[Graph, str], str]] = [
    function, partial_function, activation, arithmetic, arithmetic, choice, product, product, einsum, reduction, reduction,
    normalisation, window, window, reshaping, reshaping, reshaping, indexing,
]


def is_steady(g: Graph, name: str) -> list[int] | None:
    """Returns the tensor's shape, if it is small and rounding in float32 cannot change it much."""
    values, below, above = (np.array([outputs[0] for outputs in g.run([name], nudge)]) for nudge in (0, -1e-5, 1e-5))
    is_small = 0 < values[0].size <= 100 and values.ndim <= 6 and np.abs(values).max() < 30
    return list(values[0].shape) if is_small and np.abs([below - values, above - values]).max() < 1e-3 else None


def grow(g: Graph) -> None:
    wanted = g.dice.randint(2, 7)
    while len(g.shapes) <= wanted:
        nodes, constants = len(g.nodes), len(g.constants)
        try:
            name = g.dice.choice(STEPS)(g, list(g.shapes)[-1])
            shape = is_steady(g, name)
        except Exception:  # the node does not suit the shapes or the opset
            shape = None
        if shape is None:
            del g.nodes[nodes:], g.constants[constants:]
        else:
            g.shapes[name] = shape


def main() -> None:
    folder, count, first = Path(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3])
    folder.mkdir(exist_ok=True)
    for seed in range(first, first + count):
        g = Graph(seed)
        grow(g)
        outputs = list(g.shapes)[-g.dice.randint(1, 2):]
        onnx.save(g.model(outputs), folder / f"{seed}.onnx")
        values = [[float(y) for output in run for y in output.flatten()[:max(output.size // g.batch, 1)]] for run in g.run(outputs)]
        (folder / f"{seed}.json").write_text(json.dumps({"points": g.points.tolist(), "values": values}), encoding="utf-8")


if __name__ == "__main__":
    main()
