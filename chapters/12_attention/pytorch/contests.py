"""Each contest gives the same tensors to a step and to PyTorch's own operators."""

import math
import statistics
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

import torch
from torch import Tensor
from torch.nn import functional
from torch.nn.attention import SDPBackend, sdpa_kernel

Function = Callable[..., Tensor]


@dataclass
class Contest:
    label: str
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
        f"softmax, {rows} x {columns}",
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
        f"layer norm, {rows} x {columns}",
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
    if not causal:
        peers["three calls"] = three_calls
    return Contest(
        f"attention, {heads} x {length} x {head_size}" + (", causal" if causal else ""),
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
    for shape in ((2_097_152, 32), (65_537, 1001), (640, 100_000), (1, 100_000), (64, 1000)):
        yield softmax(*shape)
    yield layer_norm(16_384, 4096, target=1.35)
    for shape in ((65_536, 768), (65_537, 1001), (64, 1000)):
        yield layer_norm(*shape)
    yield attention(64, 4096, 64, target=0.9)
    yield attention(64, 4096, 64, causal=True)
    yield attention(32, 4096, 128)
    yield attention(64, 1001, 80)
    yield attention(12, 197, 64)
    yield attention(1, 4096, 64)


def check(contest: Contest) -> None:
    """Raises an AssertionError if the step's result differs from PyTorch's."""
    peer = next(iter(contest.peers.values()))
    expected = peer(*contest.inputs)
    torch.testing.assert_close(contest.ours(*contest.inputs), expected, **contest.tolerance)

    # A graph records only what goes into the current stream, so a replay shows any other launch.
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        replayed = contest.ours(*contest.inputs)
    torch.cuda.synchronize()
    replayed.fill_(math.nan)
    graph.replay()
    complaint = "the step does not launch into the stream that it is given"
    torch.testing.assert_close(replayed, expected, msg=complaint, **contest.tolerance)


def microseconds(function: Function, inputs: tuple[Tensor, ...], evictor: Tensor) -> float:
    """The median time between two device events, with a cold L2 cache."""
    function(*inputs)
    times = []
    for _ in range(21):
        start, stop = (torch.cuda.Event(enable_timing=True) for _ in range(2))
        evictor.sum()  # Python queues the call meanwhile, so its own time is not counted
        start.record()
        function(*inputs)
        stop.record()
        stop.synchronize()
        times.append(1000 * float(start.elapsed_time(stop)))
    return statistics.median(times)


def race(contest: Contest, evictor: Tensor) -> None:
    ours = microseconds(contest.ours, contest.inputs, evictor)
    print(f"  {'step ' + contest.step:16}{ours:9.1f} us")
    for place, (name, peer) in enumerate(contest.peers.items()):
        try:
            theirs = microseconds(peer, contest.inputs, evictor)
        except RuntimeError as error:  # no such kernel for this card, or too little memory
            print(f"  {name:16}skipped: {str(error).splitlines()[0]}")
            continue
        line = f"  {name:16}{theirs:9.1f} us {theirs / ours:6.2f}x"
        if place == 0 and contest.target is not None:
            verdict = "met" if theirs / ours >= contest.target else "missed"
            line += f"   target {contest.target}x: {verdict}"
        print(line)


def check_registration() -> None:
    """PyTorch's own test of an operator's schema, and of its use by torch.compile."""
    matrix = normal(5, 24)
    torch.library.opcheck(torch.ops.course.softmax, (matrix,))
    torch.library.opcheck(torch.ops.course.layer_norm, (matrix, normal(24), normal(24)))
    torch.library.opcheck(torch.ops.course.attention, (matrix.half(),) * 3)


def run_all() -> bool:
    """Prints the results, and says whether all were right. A wrong step is not timed."""
    torch.manual_seed(12)
    warnings.filterwarnings("ignore", message="The CUDA Graph is empty")  # check() says why
    card = torch.cuda.get_device_properties()
    evictor = normal(max(2 * card.L2_cache_size, 1 << 24))
    print(f"{card.name}, PyTorch {torch.__version__}. A ratio is the peer's time over the step's.")

    wrong_steps = set()
    for contest in all_contests():
        if contest.step in wrong_steps:
            continue
        print(f"\n{contest.label}", flush=True)
        try:
            check(contest)
        except AssertionError as difference:
            print(f"wrong: {difference}\nRun ./course check {contest.step}")
            wrong_steps.add(contest.step)
        else:
            race(contest, evictor)
    if wrong_steps:
        return False
    check_registration()
    print("\nAll results agree with PyTorch's, and torch.library.opcheck passes.")
    return True
