import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

from distributed import Client, LocalCluster

from cafedance import build_dataset
from dance_core.files import write_motion
from tests.motions import dance


def test_a_cluster_that_loses_a_worker_builds_the_same_dataset(tmp_path):
    for seed in range(8):
        write_motion(dance(seed, 600), tmp_path / "in" / ("khon", "sema")[seed % 2] / f"{seed}.npz")
    build_dataset(tmp_path / "in", here := tmp_path / "here")
    there = tmp_path / "there"
    with LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address=None) as cluster, Client(cluster) as client:
        address = cluster.scheduler_address
        options = ["--nthreads", "1", "--no-nanny", "--no-dashboard", "--host", "127.0.0.1"]
        command = [sys.executable, "-m", "distributed.cli.dask_worker", address, *options]
        workers = [subprocess.Popen(command, stderr=subprocess.DEVNULL)]
        try:
            with ThreadPoolExecutor(1) as thread:
                build = thread.submit(build_dataset, tmp_path / "in", there, cluster=address)
                while not (build.done() or any(there.glob("records/[!.]*"))):
                    time.sleep(0.002)
                os.kill(workers[0].pid, signal.SIGKILL)
                assert len(list(there.glob("records/[!.]*"))) < 8
                workers.append(subprocess.Popen(command, stderr=subprocess.DEVNULL))
                build.result()
            assert client.scheduler_info()["n_workers"] == 1
        finally:
            for worker in workers:
                worker.kill()
                worker.wait()
    ours, theirs = ({p.relative_to(f): p.read_bytes() for p in f.rglob("*") if p.is_file()} for f in (here, there))
    assert ours == theirs
