"""What a benchmark row is, and how it is measured."""

import argparse
import time
import tracemalloc
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np

Call = Callable[..., Any]
Clock = Callable[[], float]


def close(ours: Any, theirs: Any) -> bool:
    return np.shape(ours) == np.shape(theirs) and bool(np.allclose(ours, theirs, rtol=0, atol=1e-9))


@dataclass(frozen=True)
class Row:
    """One piece of work. `ours`, each peer and the floor are called with the arguments that `input` makes."""

    work: str
    input: Callable[[], tuple[Any, ...]]
    ours: Call
    peers: Mapping[str, Call] = field(default_factory=dict)
    agree: Callable[[Any, Any], bool] = close
    """Whether our result and a peer's are the same. Nothing is timed until they are."""
    target: float | None = None
    """How many times faster than the fastest peer we mean to be."""
    against: str | None = None
    """The peer that the target is about, if not the fastest."""
    floor: tuple[str, Call] | None = None
    """The name and call of bare work that nobody can skip, such as the sort."""
    within: float | None = None
    """How many times the floor's time we may take."""
    memory: float | None = None
    """How many times the size of the input's arrays we may allocate."""


@dataclass(frozen=True)
class Measurement:
    row: Row
    ours: float
    peers: dict[str, float]
    floor: float | None
    peak: int
    input_size: int

    @property
    def rival(self) -> str | None:
        return self.row.against or min(self.peers, key=self.peers.__getitem__, default=None)

    @property
    def met(self) -> bool:
        row = self.row
        return (
            (row.target is None or self.peers[self.rival] >= row.target * self.ours)
            and (row.within is None or self.ours <= row.within * self.floor)
            and (row.memory is None or self.peak <= row.memory * self.input_size)
        )


def measure(row: Row, clock: Clock = time.perf_counter, budget: float = 1.0) -> Measurement:
    """Check that the results agree, which also warms every call up, and then time them."""
    arguments = row.input()
    ours = partial(row.ours, *arguments)
    calls = {name: partial(peer, *arguments) for name, peer in row.peers.items()}
    result = ours()
    for name, call in calls.items():
        if not row.agree(result, theirs := call()):
            raise AssertionError(f"{row.work}: nbeval gives {result!r}, but {name} gives {theirs!r}")
    floor = [] if row.floor is None else [partial(row.floor[1], *arguments)]
    own, *others = best_times([ours, *calls.values(), *floor], clock, budget)
    return Measurement(
        row,
        own,
        dict(zip(calls, others, strict=False)),
        others[-1] if floor else None,
        peak_memory(ours),
        sum(getattr(argument, "nbytes", 0) for argument in arguments),
    )


def best_times(calls: list[Call], clock: Clock, budget: float) -> list[float]:
    """Each call's shortest time. They take turns, so that a busy spell of the machine hits all alike."""
    times: list[list[float]] = [[] for _ in calls]
    for _ in range(3):
        for call, own in zip(calls, times, strict=True):
            deadline = time.perf_counter() + budget / 3
            while True:
                start = clock()
                call()
                own.append(clock() - start)
                if time.perf_counter() > deadline:
                    break
    return [min(own) for own in times]


def peak_memory(call: Call) -> int:
    """The most bytes that Python and numpy hold at once during a call, beyond what they held before."""
    tracemalloc.start()
    try:
        call()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def milliseconds(seconds: float) -> str:
    return f"{figure(seconds * 1000)} ms"


def print_line(*cells: str, header: bool = False) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)
    if header:
        print("|---" * len(cells) + "|")


def command_line(module: str) -> argparse.ArgumentParser:
    """The arguments that every benchmark takes: `words` and `clock`."""
    parser = argparse.ArgumentParser(f"python -m {module}")
    parser.add_argument("words", nargs="*", help="run only what has all of these in its name")
    parser.add_argument(
        "--cpu",
        dest="clock",
        action="store_const",
        const=time.process_time,
        default=time.perf_counter,
        help="count this process's CPU time, on a busy machine",
    )
    return parser
