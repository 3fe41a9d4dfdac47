"""Each contest gives the same tensors to a step and to PyTorch's own operators."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

import torch
from torch import Tensor
from torch.nn import functional
from torch.nn.attention import SDPBackend, sdpa_kernel

Function = Callable[..., Tensor]

UNFUSED = "three calls"  # it is shown, but it is no fair peer

# Rows and columns: large matrices with short, odd and long rows, then middling and small ones.
MATRICES = (
    *((2_097_152, 32), (65_536, 768), (65_537, 1001), (32_768, 2048), (640, 100_000)),
    *((8192, 300), (4096, 1024), (512, 4096), (64, 1000), (8, 4096), (1, 100_000)),
)


@dataclass
class Contest:
    job: str
    shape: str
    step: str
    inputs: tuple[Tensor, ...]
    ours: Function
    peers: dict[str, Function]  # the first also gives the right answer
    tolerance: dict[str, float]
    target: float | None  # for the first peer's time over ours, on an H100 or H200


def normal(*shape: int) -> Tensor:
    return torch.randn(shape, device="cuda")


def softmax(rows: int, columns: int, target: float | None = None) -> Contest:
    return Contest(
        "softmax",
        f"{rows} x {columns}",
        "12.2",
        (normal(rows, columns),),
        torch.ops.course.softmax,
        {"PyTorch": partial(torch.softmax, dim=-1)},
        {"rtol": 1e-4, "atol": 0},
        target,
    )


def layer_norm(rows: int, columns: int, target: float | None = None) -> Contest:
    def peer(matrix: Tensor, gains: Tensor, biases: Tensor) -> Tensor:
        return functional.layer_norm(matrix, (columns,), gains, biases)

    return Contest(
        "layer norm",
        f"{rows} x {columns}",
        "12.3",
        (normal(rows, columns), normal(columns), normal(columns)),
        torch.ops.course.layer_norm,
        {"PyTorch": peer},
        {"rtol": 1e-4, "atol": 1e-4},
        target,
    )


def attention(
    heads: int, length: int, head_size: int, causal: bool = False, target: float | None = None
) -> Contest:
    def fused(backend: SDPBackend, *inputs: Tensor) -> Tensor:
        with sdpa_kernel(backend):
            return functional.scaled_dot_product_attention(*inputs, is_causal=causal)

    def three_calls(queries: Tensor, keys: Tensor, values: Tensor) -> Tensor:
        return torch.softmax(queries / math.sqrt(head_size) @ keys.mT, dim=-1) @ values

    peers: dict[str, Function] = {
        "FlashAttention": partial(fused, SDPBackend.FLASH_ATTENTION),
        "cuDNN": partial(fused, SDPBackend.CUDNN_ATTENTION),
    }
    if target is not None:  # once is enough to show what fusing saves
        peers[UNFUSED] = three_calls
    return Contest(
        "attention",
        f"{heads} x {length} x {head_size}" + (", causal" if causal else ""),
        "12.6",
        tuple(normal(1, heads, length, head_size).half() for _ in range(3)),
        partial(torch.ops.course.attention, causal=causal),
        peers,
        {"rtol": 2**-9, "atol": 2**-9},  # both sides round the weights and the outputs to half
        target,
    )


def all_contests() -> Iterator[Contest]:
    """One at a time, so that each one's tensors are freed before long."""
    yield softmax(524_288, 128, target=1.0)
    yield softmax(16_384, 4096, target=1.2)
    yield softmax(1024, 50_257, target=1.3)
    yield from (softmax(*shape) for shape in MATRICES)
    yield layer_norm(16_384, 4096, target=1.35)
    yield layer_norm(524_288, 128)
    yield from (layer_norm(*shape) for shape in MATRICES)
    yield attention(64, 4096, 64, target=0.9)
    yield attention(64, 4096, 64, causal=True)
    yield attention(32, 4096, 128)
    yield attention(32, 4096, 128, causal=True)
    yield attention(64, 2048, 32)
    yield attention(64, 1001, 80)
    yield attention(96, 1024, 64, causal=True)
    yield attention(8, 1024, 128, causal=True)
    yield attention(12, 197, 64)
    yield attention(1, 4096, 64)
