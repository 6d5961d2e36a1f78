"""A Slurm cluster of one node. Its daemons listen on every address, so they get a network of their own."""

import contextlib
import os
import shutil
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

from sharded import wait_until

PROGRAMS = ("ip", "munged", "sbatch", "slurmctld", "slurmd", "unshare")
SKIPPED = 77
LARGEST_ARRAY = 3


def ask(*command):
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout.strip()


def enter_private_network():
    """Starts this script anew inside one, or skips it unless $FRAMEMILL_REQUIRE_SLURM is set."""
    if os.environ.get("FRAMEMILL_PRIVATE_NETWORK"):
        return
    os.environ["PATH"] += ":/usr/sbin:/sbin"
    is_possible = os.geteuid() == 0 and all(map(shutil.which, PROGRAMS))
    if not is_possible or subprocess.run(["unshare", "--net", "true"], check=False).returncode != 0:
        print(f"These tests need root, a network namespace, and {', '.join(PROGRAMS)}.")
        sys.exit(1 if os.environ.get("FRAMEMILL_REQUIRE_SLURM") else SKIPPED)
    os.environ["FRAMEMILL_PRIVATE_NETWORK"] = "1"
    os.execvp("unshare", ["unshare", "--net", sys.executable, "-B", *sys.argv])


def configuration(folder):
    host = socket.gethostname().split(".")[0]
    settings = {
        "ClusterName": "test",
        "SlurmctldHost": f"{host}(127.0.0.1)",
        "SlurmUser": "root",
        # A requeued task waits for its old credential to expire.
        "AuthInfo": f"socket={folder}/munge.socket,cred_expire=10",
        "StateSaveLocation": folder,
        "SlurmdSpoolDir": folder / "spool",
        "SlurmctldPidFile": folder / "slurmctld.pid",
        "SlurmdPidFile": folder / "slurmd.pid",
        "ProctrackType": "proctrack/linuxproc",
        "MailProg": "/bin/true",
        "MaxArraySize": LARGEST_ARRAY + 1,
        "SelectType": "select/cons_tres",
        "SelectTypeParameters": "CR_CPU",
        "SchedulerParameters": f"batch_sched_delay=0,max_array_tasks={LARGEST_ARRAY},sched_interval=1",
        "SlurmdParameters": "config_overrides",
        "KillWait": 5,
        "NodeName": f"{host} NodeAddr=127.0.0.1 CPUs=8",
        "PartitionName": "main Nodes=ALL Default=YES",
    }
    return "".join(f"{name}={value}\n" for name, value in settings.items())


@contextlib.contextmanager
def cluster():
    ask("ip", "link", "set", "lo", "up")
    # With the loopback address alone, the daemons cannot look up their own.
    ask("ip", "address", "add", "127.0.0.2/8", "dev", "lo")
    with contextlib.ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        folder.chmod(0o755)
        (folder / "munge.key").write_bytes(os.urandom(128))
        (folder / "munge.key").chmod(0o600)
        (folder / "slurm.conf").write_text(configuration(folder))
        os.environ["SLURM_CONF"] = str(folder / "slurm.conf")
        log = stack.enter_context((folder / "log").open("w"))

        def start(*command):
            daemon = stack.enter_context(subprocess.Popen(command, stdout=log, stderr=log))
            stack.callback(daemon.terminate)

        files = [f"--{name}-file={folder}/munge.{name}" for name in ("key", "pid", "seed")]
        try:
            start("munged", "--foreground", f"--socket={folder}/munge.socket", *files)
            wait_until(lambda: (folder / "munge.socket").exists())
            start("slurmctld", "-D")
            start("slurmd", "-D")
            wait_until(lambda: ask("sinfo", "--noheader", "--format=%t") == "idle")
        except (TimeoutError, subprocess.CalledProcessError):
            print((folder / "log").read_text())
            raise
        yield
