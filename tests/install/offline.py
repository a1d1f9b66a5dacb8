"""Running a module with no network but loopback, where Linux allows that."""

import runpy
import shutil
import socket
import struct
import subprocess
import sys

from tests.docs.pages import ROOT

_UNSHARE = ("unshare", "--net", "--map-root-user")
_SET_INTERFACE_FLAGS, _UP = 0x8914, 1


def run_module(module, *arguments):
    command = [sys.executable, "-m", module]
    if shutil.which("unshare") and subprocess.run([*_UNSHARE, "true"]).returncode == 0:
        command = [*_UNSHARE, sys.executable, "-m", "tests.install.offline", module]
    else:
        print("This computer cannot cut a process off from the network, so it stays connected.")
    sys.stdout.flush()
    if status := subprocess.run([*command, *arguments], cwd=ROOT).returncode:
        sys.exit(status)


def _bring_loopback_up():
    """What `ip link set lo up` does; a bare machine has no `ip`."""
    import fcntl

    with socket.socket() as handle:
        fcntl.ioctl(handle, _SET_INTERFACE_FLAGS, struct.pack("16sH22x", b"lo", _UP))


if __name__ == "__main__":
    _bring_loopback_up()
    print("Network interfaces:", *(name for _, name in socket.if_nameindex()))
    del sys.argv[0]
    runpy.run_module(sys.argv[0], run_name="__main__")
