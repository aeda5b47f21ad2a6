"""The time and memory of a running server and of this process, its client. It reads Linux's /proc."""

import re
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path


@dataclass
class Cost:
    cpu: float = 0
    wall: float = 0

    def add(self, work: Callable[[], object], cpu_seconds: Callable[[], float] = time.process_time) -> None:
        cpu, wall = cpu_seconds(), time.perf_counter()
        work()
        self.cpu += cpu_seconds() - cpu
        self.wall += time.perf_counter() - wall


class Meter:
    def __init__(self, session_folder: Path) -> None:
        self._pid = int((session_folder / "holder").read_text())

    def cpu_seconds(self) -> float:
        """Of the server and the client together."""
        server_clock = ~self._pid << 3 | 2  # What clock_getcpuclockid(3) returns.
        return time.clock_gettime(server_clock) + time.process_time()

    def megabytes(self, field: str = "VmRSS") -> float:
        """`VmHWM` is the peak."""
        status = Path(f"/proc/{self._pid}/status").read_text()
        return round(int(re.findall(rf"{field}:\s+(\d+)", status)[0]) / 1024, 1)
