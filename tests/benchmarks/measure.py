"""Time contenders side by side, check their results, and print one row of a Markdown table."""

import statistics
import time
import tracemalloc


def seconds(call, budget=1.0):
    """Return the median time of `call` over about `budget` seconds, and its result."""
    start = time.perf_counter()
    result = call()
    first = time.perf_counter() - start
    times = []
    while (sum(times) < budget and first < 3 * budget and len(times) < 2000) or 0 < len(times) < 3:
        start = time.perf_counter()
        call()
        times.append(time.perf_counter() - start)
    return statistics.median(times or [first]), result


def peak(call):
    """Return the most memory that Python and NumPy held during `call`, beyond what they held before."""
    tracemalloc.start()
    call()
    most = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return f"{most / 1e6:.1f} MB" if most > 5e4 else "< 0.1 MB"


def show(time_taken):
    for unit, size in ("s", 1), ("ms", 1e-3), ("µs", 1e-6):
        if time_taken >= size or unit == "µs":
            return f"{time_taken / size:.3g} {unit}"


def heading(title):
    print(f"\n### {title}\n\n| input | pyport | peak memory | speed against |\n|---|---|---|---|", flush=True)


def row(label, ours, peers, agree, memory=True):
    """Each peer is a function to time, or (seconds, result) if it timed itself. A loss is in bold."""
    our_time, our_result = seconds(ours)
    cells = []
    for name, peer in peers.items():
        their_time, their_result = seconds(peer) if callable(peer) else peer
        assert agree(our_result, their_result), f"{label}: {name} has another result"
        ratio = their_time / our_time
        cell = f"{name} {ratio:.2g}×" if ratio < 10 else f"{name} {ratio:,.0f}×"
        cells.append(f"**{cell}**" if ratio < 0.98 else cell)
    print(f"| {label} | {show(our_time)} | {peak(ours) if memory else ''} | {', '.join(cells)} |", flush=True)
