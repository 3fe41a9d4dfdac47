"""Checks and times the contests, and reports the results as text or as JSON."""

import json
import math
import statistics
import sys
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import torch
from contests import UNFUSED, Contest, Function, all_contests, normal
from torch import Tensor


@dataclass
class Times:
    """In microseconds. A peer that could not run is missing."""

    ours: float
    peers: dict[str, float]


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


def check_registration() -> None:
    """PyTorch's own test of an operator's schema, and of its use by torch.compile."""
    matrix = normal(5, 24)
    torch.library.opcheck(torch.ops.course.softmax, (matrix,))
    torch.library.opcheck(torch.ops.course.layer_norm, (matrix, normal(24), normal(24)))
    torch.library.opcheck(torch.ops.course.attention, (matrix.half(),) * 3)


def microseconds(function: Function, inputs: tuple[Tensor, ...], evictor: Tensor) -> float:
    """The median time between two device events, with a cold L2 cache."""
    function(*inputs)
    times = []
    for _ in range(21):
        start, stop = (torch.cuda.Event(enable_timing=True) for _ in range(2))
        for _ in range(4):  # long enough for Python to queue the call, whose time must not count
            evictor.sum()
        start.record()
        function(*inputs)
        stop.record()
        stop.synchronize()
        times.append(1000 * float(start.elapsed_time(stop)))
    return statistics.median(times)


def race(contest: Contest, evictor: Tensor) -> Times:
    times = Times(microseconds(contest.ours, contest.inputs, evictor), {})
    for name, peer in contest.peers.items():
        try:
            times.peers[name] = microseconds(peer, contest.inputs, evictor)
        except RuntimeError as error:  # no such kernel for this card, or too little memory
            reason = str(error).splitlines()[0]
            print(f"{name} is skipped on {contest.shape}: {reason}", file=sys.stderr)
    return times


def race_all(report: Callable[[Contest, Times], None]) -> bool:
    """Says whether all results were right. A wrong step is not timed."""
    torch.manual_seed(12)
    warnings.filterwarnings("ignore", message="The CUDA Graph is empty")  # check() says why
    evictor = normal(max(2 * torch.cuda.get_device_properties().L2_cache_size, 1 << 24))
    wrong_steps = set()
    for contest in all_contests():
        if contest.step in wrong_steps:
            continue
        try:
            check(contest)
        except AssertionError as difference:
            print(f"\n{contest.job}, {contest.shape}\nwrong: {difference}", file=sys.stderr)
            print(f"Run ./course check {contest.step}", file=sys.stderr)
            wrong_steps.add(contest.step)
        else:
            report(contest, race(contest, evictor))
    return not wrong_steps


def print_times(contest: Contest, times: Times) -> None:
    print(f"\n{contest.job}, {contest.shape}\n  {'step ' + contest.step:16}{times.ours:9.1f} us")
    for name, theirs in times.peers.items():
        ratio = theirs / times.ours
        line = f"  {name:16}{theirs:9.1f} us {ratio:6.2f}x"
        if contest.target is not None and name == next(iter(contest.peers)):
            line += f"   target {contest.target}x: {'met' if ratio >= contest.target else 'missed'}"
        print(line, flush=True)


def run_for_text() -> bool:
    card = torch.cuda.get_device_name()
    print(f"{card}, PyTorch {torch.__version__}. A ratio is the peer's time over the step's.")
    if not race_all(print_times):
        return False
    check_registration()
    print("\nAll results agree with PyTorch's, and torch.library.opcheck passes.")
    return True


def run_for_json() -> bool:
    """Prints a sweep for each job and peer, unless a result was wrong."""
    sweeps: dict[str, dict[str, Any]] = {}

    def add_points(contest: Contest, times: Times) -> None:
        for peer, theirs in times.peers.items():
            if peer == UNFUSED:
                continue
            headline = f"{contest.job} against {peer}"
            empty = {"label": contest.job, "headline": headline, "step": contest.step, "peer": peer}
            sweeps.setdefault(headline, {**empty, "points": []})["points"].append(
                {
                    "label": contest.shape,
                    "microseconds": round(times.ours, 2),
                    "peer_microseconds": round(theirs, 2),
                }
            )

    if not race_all(add_points):
        return False
    machine = {
        "chapter": "12_attention",
        "device": torch.cuda.get_device_name(),
        "torch": str(torch.__version__),
    }
    print(json.dumps({**machine, "sweeps": list(sweeps.values())}, indent=1))
    return True
