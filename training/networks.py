"""The networks. They use only layers that cv2.dnn runs on OpenCV 4.6 and later."""

from collections.abc import Callable
from contextlib import ExitStack
from copy import deepcopy
from functools import partial
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import numpy_helper
from torch import Tensor, nn
from torch.nn import functional

from vision.network import _FOLDED, Network, _folded
from vision.pixels import CROP


def _conv(inputs: int, outputs: int, stride: int = 1, kernel: int = 3) -> nn.Sequential:
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, kernel, stride, (kernel - 1) // 2, bias=False),
        nn.BatchNorm2d(outputs),
        nn.ReLU(inplace=True),
    )


class Finder(nn.Module):
    """Per cell: a top face's logit, then its centre's offset and its log size, both in cells."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(
            _conv(3, 16, 2, 4), _conv(16, 24, 2), _conv(24, 24), _conv(24, 48, 2), _conv(48, 48)
        )
        self.wide = nn.Sequential(
            _conv(48, 64, 2), _conv(64, 64), _conv(64, 64), _conv(64, 48, kernel=1),
            nn.Upsample(scale_factor=2),
        )  # fmt: skip
        last = nn.Conv2d(48, 4, 1)
        assert last.bias is not None
        last.bias.data = torch.tensor([-4.0, 0, 0, 1])  # start from "almost nothing is a die"
        self.head = nn.Sequential(_conv(48, 48), last)

    def forward(self, pictures: Tensor) -> Tensor:
        fine = self.fine(pictures)
        return self.head(fine + self.wide(fine))  # type: ignore[no-any-return]


class FaceReader(nn.Module):
    """Per crop: logits for "not a die" and 1 to 6; a logit for partly covered; corrections to
    x, y and log size; the x and y of the face's lean; and a logit for "a face that I do not know",
    which competes with the first seven.
    """

    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            _conv(3, 16, 2, 4), _conv(16, 24),
            _conv(24, 48, 2), _conv(48, 48),
            _conv(48, 96, 2), _conv(96, 96),
            _conv(96, 128, 2),
            nn.Flatten(), nn.Linear(128 * (CROP // 16) ** 2, 128), nn.ReLU(),
            nn.Linear(128, 14),
        )  # fmt: skip

    def forward(self, crops: Tensor) -> Tensor:
        return self.layers(crops)  # type: ignore[no-any-return]


class Finished(nn.Module):
    """A model file that is used as it is, while others learn."""

    def __init__(self, path: Path) -> None:
        super().__init__()
        self._network = Network(path)

    def forward(self, pictures: Tensor) -> Tensor:
        outputs = [self._network.run(one[None].contiguous().numpy()) for one in pictures]
        return torch.cat([torch.from_numpy(output) for output in outputs])


class StackSpotter(nn.Module):
    """Per crop: a logit for "this die lies on another"."""

    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            _conv(3, 16, 2, 4), _conv(16, 24, 2), _conv(24, 32), _conv(32, 48, 2), _conv(48, 64, 2),
            nn.Flatten(), nn.Linear(64 * (CROP // 16) ** 2, 1),
        )  # fmt: skip

    def forward(self, crops: Tensor) -> Tensor:
        return self.layers(crops)  # type: ignore[no-any-return]


def export(network: nn.Module, path: Path) -> None:
    """The first layer is rewritten to give the same from folded pixels: see `vision.network`."""
    network = deepcopy(network).eval()
    first = next(each for each in network.modules() if isinstance(each, nn.Conv2d))
    first.weight = nn.Parameter(functional.pixel_unshuffle(first.weight, 2).contiguous())
    first.stride, first.padding = (1, 1), (0, 0)
    free = {0: "batch", 2: "height", 3: "width"} if isinstance(network, Finder) else {0: "batch"}
    torch.onnx.export(
        network,
        (torch.from_numpy(_folded(np.zeros((1, 3, CROP, CROP)))),),
        str(path),
        input_names=[_FOLDED],
        output_names=["output"],
        dynamic_axes={_FOLDED: free, "output": free},
        opset_version=13,
        dynamo=False,
    )


@torch.no_grad()
def take_weights(network: nn.Module, path: Path, run_once: Callable[[], object]) -> None:
    """Undoes `export`, which folds each batch norm into its convolution.

    The norms are set from one batch, which `run_once` must put through the network.
    """
    graph = onnx.load(path).graph
    arrays = {each.name: torch.tensor(numpy_helper.to_array(each)) for each in graph.initializer}
    saved = [node.input[1:] for node in graph.node if node.op_type in ("Conv", "Gemm")]
    if graph.input[0].name == _FOLDED:
        arrays[saved[0][0]] = functional.pixel_shuffle(arrays[saved[0][0]], 2)
    layers = [each for each in network.modules() if isinstance(each, nn.Conv2d | nn.Linear)]
    norms = (each for each in network.modules() if isinstance(each, nn.BatchNorm2d))
    shapes = [arrays[names[0]].shape[1:] for names in saved]
    if shapes != [layer.weight.shape[1:] for layer in layers]:
        raise SystemExit(f"{path} holds a network of another shape.")
    with ExitStack() as hooks:
        for layer, names in zip(layers, saved, strict=True):
            weights, bias = (arrays[name] for name in names)
            if layer.bias is not None:  # an older face reader lacks the last output
                layer.weight[: len(bias)], layer.bias[: len(bias)] = weights, bias
                continue
            lengths = weights.flatten(1).norm(dim=1).clamp(min=1e-4)  # the rate suits length 1
            layer.weight.copy_(weights / lengths.view(-1, 1, 1, 1))
            hook = partial(_unfold, lengths, bias)
            hooks.enter_context(next(norms).register_forward_pre_hook(hook))
        run_once()


def _unfold(lengths: Tensor, bias: Tensor, norm: nn.BatchNorm2d, inputs: tuple[Tensor]) -> None:
    variances, means = torch.var_mean(inputs[0].float(), (0, 2, 3), correction=0)
    norm.weight.copy_((variances + norm.eps).sqrt() * lengths)
    norm.bias.copy_(means * lengths + bias)
