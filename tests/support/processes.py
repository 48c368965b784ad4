"""Running Python, and the command, in a process of its own."""

import importlib
import os
import select
import shlex
import signal
import subprocess
import sys
import time
from contextlib import contextmanager

import psutil


def run_python(*arguments, **options):
    return subprocess.run(
        [sys.executable, *map(str, arguments)], capture_output=True, text=True, **options
    )


def command(line, typed="", folder=None, code=0, **options):
    options = {"encoding": "utf-8", "env": os.environ | {"PYTHONUTF8": "1"}} | options
    result = run_python("-m", "cardrites", *line.split(), input=typed, cwd=folder, **options)
    assert result.returncode == code, result.stderr
    assert "Traceback" not in result.stderr
    return result


class Terminal:
    """The command, running on a real terminal device."""

    def __init__(self, line, folder, **env):
        self.device, theirs = os.openpty()
        importlib.import_module("termios").tcsetwinsize(theirs, (24, 80))
        self.process = subprocess.Popen(
            [sys.executable, "-m", "cardrites", *line.split()],
            stdin=theirs,
            stdout=theirs,
            stderr=theirs,
            cwd=folder,
            env=os.environ | {"TERM": "xterm", "NO_COLOR": ""} | env,
            preexec_fn=hear_signals,
        )
        os.close(theirs)

    def until(self, prompt):
        seen = b""
        while not seen.endswith(prompt.encode()):
            assert select.select([self.device], [], [], 60)[0], seen
            seen += os.read(self.device, 4096)
        return seen.decode()

    def type(self, line):
        os.write(self.device, f"{line}\n".encode())

    def signal_at_the_prompt(self, number):
        """Python misses a signal that comes after it prints a prompt, but before it waits."""
        while psutil.Process(self.process.pid).status() == psutil.STATUS_RUNNING:
            time.sleep(0.01)
        self.process.send_signal(number)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self.device)


def hear_signals():
    """A test run in the background passes on that it ignores these."""
    for number in (signal.SIGINT, signal.SIGHUP):
        signal.signal(number, signal.SIG_DFL)


@contextmanager
def in_a_browser(line, folder, opener=None, **options):
    """Run the command with --browser, and yield its process and its link. No browser is opened."""
    opener = opener or shlex.join([sys.executable, "-c", "pass", "%s"])
    with subprocess.Popen(
        [sys.executable, "-m", "cardrites", *line.split(), "--browser"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        cwd=folder,
        env=os.environ | {"BROWSER": opener},
        **options,
    ) as process:
        try:
            yield process, next(line.strip() for line in process.stdout if "http://" in line)
        finally:
            process.kill()
