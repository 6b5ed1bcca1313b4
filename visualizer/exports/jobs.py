"""Long work is a generator that yields the share that is done, so that it can show progress and be cancelled."""

from collections.abc import Callable, Generator
from typing import TypeVar

T = TypeVar("T")
Job = Generator[float, None, T]


def finish(job: Job[T], report: Callable[[float], object] = lambda share: None) -> T:
    """Run a job to its end. If that is interrupted, the job cleans up at once."""
    try:
        while True:
            report(next(job))
    except StopIteration as end:
        return end.value
    finally:
        job.close()
