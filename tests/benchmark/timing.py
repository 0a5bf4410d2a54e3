"""Whole-process time and peak memory, for the benchmark. Needs Linux or macOS."""

import os
import statistics
import subprocess
import sys
import tempfile
from typing import NamedTuple

# A child inherits its parent's peak memory, so a small process launches the command.
LAUNCHER_SCRIPT = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""
# Settings such as PYTHONUNBUFFERED would measure something that users do not run.
DEFAULT_ENVIRONMENT = {
    name: value for name, value in os.environ.items() if not name.startswith("PYTHON")
}


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def measure_command(command, stdin=os.devnull):
    """Return the Cost of one run of command in a new empty directory."""
    with tempfile.TemporaryDirectory() as directory, open(stdin, "rb") as source:
        launch = [sys.executable, "-c", LAUNCHER_SCRIPT, *map(str, command)]
        seconds, peak = subprocess.check_output(
            launch, stdin=source, cwd=directory, env=DEFAULT_ENVIRONMENT
        ).split()
    return Cost(float(seconds), int(peak) * (1 if sys.platform == "darwin" else 1024) / 1e6)


def compare_jobs(jobs, repeat_count):
    """Run jobs round-robin, under equal load, and print their median time and peak memory.

    Each value of jobs holds the arguments of measure_command. Ratios are to the first job.
    """
    rounds = [[measure_command(*job) for job in jobs.values()] for _ in range(repeat_count)]
    print_costs(dict(zip(jobs, map(summarize_costs, zip(*rounds, strict=True)), strict=True)))


def summarize_costs(costs):
    """Return the median time and the peak memory of costs."""
    seconds, megabytes = zip(*costs, strict=True)
    return Cost(statistics.median(seconds), max(megabytes))


def print_costs(costs_by_name):
    """Print each job's cost, and the ratio of its time to the first job's."""
    first_seconds, _ = next(iter(costs_by_name.values()))
    for name, (seconds, megabytes) in costs_by_name.items():
        print(f"  {name:48}{seconds:8.2f} s{seconds / first_seconds:8.2f}x{megabytes:7.0f} MB")
