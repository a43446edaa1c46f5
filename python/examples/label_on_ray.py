"""Labels positions on Ray, a shard for each task. Run it again, and it resumes.

python python/examples/label_on_ray.py labels --game four --count 100000

It starts a cluster on this machine. To join one, give --address, and a folder that all its nodes share.
"""

from __future__ import annotations

import argparse
import contextlib
import os
import site
import tempfile
from collections.abc import Iterator
from pathlib import Path
from unittest import mock

import parlour
from parlour import data


@contextlib.contextmanager
def cluster(address: str | None, workers: int) -> Iterator[None]:
    """Joins a cluster, or starts one that listens on loopback and contacts nobody."""
    with tempfile.TemporaryDirectory() as home:
        # Without this file in its home, Ray asks the clouds' metadata services where it runs, even with
        # usage statistics off.
        Path(home, "ray_bootstrap_config.yaml").write_text("provider: {type: local}\n")
        private = {
            "HOME": home,
            "USERPROFILE": home,
            "PYTHONUSERBASE": site.getuserbase(),
            "RAY_USAGE_STATS_ENABLED": "0",
            # Despite its name, this chooses loopback on every system. Ray reads it when it is imported.
            "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
        }
        with mock.patch.dict(os.environ, {} if address else private):
            import ray

            if address:
                ray.init(address)
            else:
                # Finding a TPU would also ask a metadata service.
                ray.init("local", num_cpus=workers, num_gpus=0, resources={"TPU": 0}, include_dashboard=False)
            try:
                yield
            finally:
                ray.shutdown()


def label_shard(positions: data.Sample, nodes: int, folder: Path, shard: tuple[int, int]) -> int:
    return len(data.label(positions, nodes, out=folder, shard=shard, progress=False))


def main() -> None:
    parser = argparse.ArgumentParser(description="Labels positions on Ray.")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--game", default="four", choices=parlour.games())
    parser.add_argument("--count", type=int, default=10_000, help="positions")
    parser.add_argument("--nodes", type=int, default=1_000_000, help="the budget for each position")
    parser.add_argument("--shards", type=int, default=os.cpu_count())
    parser.add_argument("--address", help="of a running cluster")
    args = parser.parse_args()

    positions = data.Sample(parlour.Game(args.game), args.count, seed=1)
    with cluster(args.address, workers=args.shards):
        import ray

        task, folder, done = ray.remote(label_shard), args.folder.resolve(), 0
        running = [task.remote(positions, args.nodes, folder, (n, args.shards)) for n in range(args.shards)]
        while running:
            finished, running = ray.wait(running)
            done += sum(ray.get(finished))
            print(f"Labelled {done:,} of {args.count:,}")


if __name__ == "__main__":
    main()
