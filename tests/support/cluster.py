"""A Ray cluster of one node that keeps to loopback. Run as a module, it is the head: it lasts as long as its stdin."""

import os
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

ENVIRONMENT = {
    "RAY_USAGE_STATS_ENABLED": "0",
    # Otherwise Ray swaps 127.0.0.1 for the address by which it would reach a public DNS server.
    "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
    "RAY_AUTH_MODE": "disabled",
}


@contextmanager
def local_cluster(scratch, cores=2):
    """Its address. Its workers' temporary files go to `scratch`. Whoever joins it needs `ENVIRONMENT` too."""
    command = [sys.executable, "-P", str(Path(__file__)), str(scratch), str(cores)]
    options = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "env": os.environ | ENVIRONMENT}
    with subprocess.Popen(command, **options) as head:
        address = head.stdout.readline().strip()
        assert address.startswith("127.0.0.1:"), address
        yield address


def _serve(scratch, cores):
    import ray
    from ray._private.node import Node

    # Even with usage reports off, that process asks the clouds' metadata addresses where it runs.
    assert Node.start_api_server
    Node.start_api_server = lambda *arguments, **options: None
    with tempfile.TemporaryDirectory(prefix="ray") as folder:
        os.environ["TMPDIR"] = scratch
        context = ray.init(
            "local",
            num_cpus=cores,
            num_gpus=0,
            include_dashboard=False,
            object_store_memory=200_000_000,
            log_to_driver=False,
            logging_level="error",
            _node_ip_address="127.0.0.1",
            _temp_dir=folder,
        )
        print(context.address_info["gcs_address"], flush=True)
        sys.stdin.read()
        ray.shutdown()


if __name__ == "__main__":
    _serve(sys.argv[1], int(sys.argv[2]))
