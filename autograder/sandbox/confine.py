"""What a child gives up before it runs a line of a student's code. None of it needs privileges."""

import contextlib
import ctypes
import errno
import os
import resource
import site
import socket
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from autograder.sandbox.protocol import MB

SYSTEM = (
    *("/bin", "/sbin", "/lib", "/lib64", "/usr/bin", "/usr/sbin", "/usr/lib", "/usr/lib64", "/usr/libexec"),
    *("/usr/share", "/usr/local/bin", "/usr/local/lib", "/usr/local/share", "/etc/alternatives"),
    *("/etc/ld.so.cache", "/etc/localtime", "/etc/fonts", "/etc/mime.types", "/etc/os-release"),
    *("/proc/cpuinfo", "/proc/meminfo", "/proc/stat", "/sys/devices/system/cpu", "/sys/fs/cgroup"),
    *("/dev/urandom", "/dev/random", "/dev/zero"),
)
REFUSED = (
    # The network, and sockets of other programs on this machine.
    *("socket", "connect", "bind", "io_uring_setup"),
    # Other processes.
    *("ptrace", "process_vm_readv", "process_vm_writev", "process_madvise", "kcmp", "tkill", "pidfd_open"),
    *("pidfd_send_signal", "pidfd_getfd", "setpriority", "ioprio_set", "migrate_pages", "move_pages"),
    # State that would outlive the notebook or reach another one.
    *("shmget", "shmat", "shmctl", "semget", "semop", "semtimedop", "semctl", "msgget", "msgsnd", "msgrcv"),
    *("msgctl", "mq_open", "mq_unlink", "add_key", "request_key", "keyctl", "inotify_add_watch"),
    *("fanotify_init", "unshare", "setns", "bpf", "perf_event_open", "userfaultfd", "syslog", "truncate"),
)
# Landlock does not cover these. They report success and do nothing, so `shutil.copy` and `nohup` work.
IGNORED = (
    *("chmod", "fchmod", "fchmodat", "chown", "fchown", "lchown", "fchownat", "utime", "utimes", "futimesat"),
    *("utimensat", "setxattr", "lsetxattr", "fsetxattr", "removexattr", "lremovexattr", "fremovexattr"),
    *("setsid", "setpgid"),
)
# A filter cannot read these calls' arguments, or does not know them. The C library falls back on older ones.
ABSENT = ("clone3", "openat2", *range(451, 512))
OWN_PROCESS_ONLY = (
    *("tgkill", "rt_sigqueueinfo", "rt_tgsigqueueinfo", "kill", "prlimit64", "sched_setaffinity"),
    *("sched_setscheduler", "sched_setparam", "sched_setattr"),
)
F_SETOWN, F_SETOWN_EX, FIOSETOWN, SIOCSPGRP, CLONE_NEWUSER = 8, 15, 0x8901, 0x8902, 0x10000000
PR_SET_PDEATHSIG, PR_SET_CHILD_SUBREAPER = 1, 36


def prctl(option: int, value: int) -> None:
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(option, ctypes.c_ulong(value), 0, 0, 0)


def start_own_session() -> None:
    """Linux may share the cores out by session, and gives a new one a full share whatever its niceness."""
    os.setsid()
    if niceness := max(os.nice(0), 0):
        with contextlib.suppress(OSError):
            Path("/proc/self/autogroup").write_text(str(niceness))


def limit_resources(memory_mb: int, disk_mb: int) -> None:
    """Per process and per file. The supervisor samples the totals."""
    limits = {resource.RLIMIT_CORE: 0, resource.RLIMIT_FSIZE: disk_mb * MB // 2, resource.RLIMIT_NOFILE: 256}
    if sys.platform == "linux":
        data_pages = int(Path("/proc/self/statm").read_text().split()[5])
        limits[resource.RLIMIT_DATA] = data_pages * resource.getpagesize() + memory_mb * MB
    for which, value in limits.items():
        ceiling = resource.getrlimit(which)[1]
        value = value if ceiling == resource.RLIM_INFINITY else min(value, ceiling)
        resource.setrlimit(which, (value, value))


@cache
def readable_paths(secrets: tuple[str, ...]) -> tuple[list[Path], list[Path]]:
    """What a child may read, and the folders that it may only list because a secret lies inside."""
    engine = Path(__file__).resolve().parents[1]
    sites = {Path(folder).resolve() for folder in (*site.getsitepackages(), site.getusersitepackages())}
    # In a checkout, the engine's parent is on the import path and holds the course.
    hidden = {Path(secret) for secret in secrets} | {engine} | ({engine.parent} - sites)
    prefixes = (Path(prefix, part) for prefix in (sys.prefix, sys.base_prefix) for part in ("bin", "lib"))
    named = map(Path, (*SYSTEM, *filter(None, sys.path)))
    roots = (*named, *prefixes, Path(sys.prefix, "pyvenv.cfg"), Path.home())
    existing = {root.resolve() for root in roots if os.access(root, os.R_OK)}
    readable = {path for root in existing for path in _around(root, hidden)}
    importable = {Path(folder).resolve() for folder in sys.path} & existing
    return sorted(readable), sorted(importable - readable - hidden)


def _around(path: Path, hidden: set[Path]) -> Iterator[Path]:
    """Landlock only grants, so a folder with a secret inside is granted entry by entry."""
    if path in hidden or path.is_symlink():
        return
    inside = {secret for secret in hidden if secret.is_relative_to(path)}
    if not inside:
        yield path
        return
    for entry in path.iterdir():
        yield from _around(entry, inside)


def prepare(secrets: tuple[str, ...]) -> None:
    """In the template, so that no child has to load or work out any of this."""
    import landlock  # noqa: F401
    import pyseccomp  # noqa: F401

    readable_paths(secrets)


def confine(scratch: str, secrets: tuple[str, ...], abi: int | None) -> None:
    """`abi` makes Landlock govern only what it would on an older kernel."""
    _restrict_files(scratch, secrets, abi)
    _drop_capabilities()
    restrict_system_calls()


def become(user: int, scratch: str) -> None:
    """Where there is no Landlock, root can still leave file modes to hide things from another user."""
    try:
        import pyseccomp  # noqa: F401

        filtered = True
    except (RuntimeError, ImportError):
        filtered = False
    os.chown(scratch, user, user)
    os.setgroups([])
    os.setgid(user)
    os.setuid(user)
    if filtered:
        restrict_system_calls()


def _restrict_files(scratch: str, secrets: tuple[str, ...], abi: int | None) -> None:
    from landlock import FSAccess, Ruleset

    # The library takes any errno, even one left by an earlier call, for a failure.
    ctypes.set_errno(0)
    governed = FSAccess.all()
    for since, right in {2: FSAccess.REFER, 3: FSAccess.TRUNCATE, 5: FSAccess.IOCTL_DEV}.items():
        if abi and abi < since:
            governed &= ~right
    rules = Ruleset(governed)
    readable, listable = readable_paths(secrets)
    read = FSAccess.READ_FILE | FSAccess.EXECUTE
    for path in (*readable, Path("/proc/self")):
        if path.exists():
            rules.allow(path, rules=read | FSAccess.READ_DIR if path.is_dir() else read)
    rules.allow(*listable, rules=FSAccess.READ_DIR)
    rules.allow(os.devnull, rules=FSAccess.all_file() & governed)
    rules.allow(scratch)
    rules.apply()


def _drop_capabilities() -> None:
    """Leaves root an ordinary owner of root's files. With no new privileges, they cannot come back."""
    version_3 = (ctypes.c_uint32 * 2)(0x20080522, 0)
    if ctypes.CDLL(None).capset(version_3, (ctypes.c_uint32 * 6)()):
        raise OSError("could not drop capabilities")


def restrict_system_calls() -> None:
    import pyseccomp as seccomp
    from pyseccomp import ERRNO, MASKED_EQ, Arg

    rules = seccomp.SyscallFilter(seccomp.ALLOW)
    refuse = ERRNO(errno.EPERM)
    for action, calls in ((refuse, REFUSED), (ERRNO(0), IGNORED), (ERRNO(errno.ENOSYS), ABSENT)):
        for call in calls:
            rules.add_rule(action, call)
    for call in OWN_PROCESS_ONLY:
        # `kill` names its target; the others say 0 for "myself", which also suits a subprocess.
        own = os.getpid() if "kill" in call or "sigqueue" in call else 0
        rules.add_rule(refuse, call, Arg(0, seccomp.NE, own))
    # These would have the kernel send another process a signal on our behalf.
    for call, commands in (("fcntl", (F_SETOWN, F_SETOWN_EX)), ("ioctl", (FIOSETOWN, SIOCSPGRP))):
        for command in commands:
            rules.add_rule(refuse, call, Arg(1, MASKED_EQ, 0xFFFFFFFF, command))
    # A datagram socket can write to any address, even when it was made as half of a pair.
    for kind in (socket.SOCK_DGRAM, socket.SOCK_RAW):
        rules.add_rule(refuse, "socketpair", Arg(1, MASKED_EQ, 0xF, kind))
    rules.add_rule(refuse, "socketpair", Arg(0, seccomp.NE, socket.AF_UNIX))
    rules.add_rule(refuse, "clone", Arg(0, MASKED_EQ, CLONE_NEWUSER, CLONE_NEWUSER))
    # Before Linux 6.2, Landlock guards against emptying a file only as part of the right to write it.
    # Access mode 3 asks for neither reading nor writing, and so needs no right at all.
    for call, flags in (("open", 1), ("openat", 2)):
        rules.add_rule(refuse, call, Arg(flags, MASKED_EQ, os.O_TRUNC | os.O_ACCMODE, os.O_TRUNC))
        rules.add_rule(refuse, call, Arg(flags, MASKED_EQ, os.O_ACCMODE, os.O_ACCMODE))
    rules.add_rule(ERRNO(errno.EOPNOTSUPP), "fallocate")
    rules.load()
