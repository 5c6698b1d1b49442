"""What only a real process shows: its streams, its imports and its signals."""

import contextlib
import json
import os
import signal
import subprocess
import sys
import time

import psutil
import pytest

CYPRUS = [sys.executable, "-P", "-m", "cyprus_sim"]  # -P: the folder is not on the path, as under `cyprus`
PATIENCE = 180  # seconds after which a process counts as hung

NOISY = """\
import atexit, os
print("on import")
atexit.register(print, "on exit")

def noisy(view):
    print("from Python")
    os.write(1, b"from below Python\\n")
    return view.heaviest_move

def compiled(view):
    print("from compiled code")
    return view.heaviest_move
"""
LOGGING = """\
import atexit
LOG = open("log.txt", "w")
atexit.register(LOG.write, "last")

def logs(view):
    LOG.write("move ")
    return view.heaviest_move
"""
ENDLESS = """\
import os, pathlib, time
PARENT = os.getpid()

def endless(view):
    if os.getpid() != PARENT:
        pathlib.Path(f"{os.getpid()}.playing").touch()
        time.sleep(600)
    return view.heaviest_move
"""


def cyprus(line, **keywords):
    keywords = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **keywords}
    return subprocess.run([*CYPRUS, *line.split()], text=True, timeout=PATIENCE, **keywords)


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def is_over(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_help_imports_no_heavy_library():
    done = cyprus("tournament --help", env={**os.environ, "PYTHONPROFILEIMPORTTIME": "1"})
    imported = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert "typer" in imported
    assert not imported & {"numpy", "numba", "pandas", "scipy", "joblib", "rich"}


def test_a_small_tournament_imports_nothing_for_tables_files_or_workers():
    done = cyprus("tournament --hands 100", env={**os.environ, "PYTHONPROFILEIMPORTTIME": "1"})
    imported = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert "numba" in imported
    assert not imported & {"pandas", "pyarrow", "joblib", "matplotlib", "scipy.stats"}


@pytest.mark.slow
@pytest.mark.parametrize("bot", ["diary:logs", "diary.py:logs"])
def test_a_file_that_a_bot_leaves_open_is_written_in_full(tmp_path, bot):
    (tmp_path / "diary.py").write_text(LOGGING)
    assert cyprus(f"tournament {bot} --hands 4 --workers 1", cwd=tmp_path).returncode == 0
    assert (tmp_path / "log.txt").read_text().endswith("move last")


@pytest.mark.slow
def test_json_is_alone_on_standard_output_whatever_bots_in_workers_print(tmp_path):
    (tmp_path / "loud.py").write_text(NOISY)
    done = cyprus("tournament loud:noisy loud:compiled --hands 400 --workers 2 --json", cwd=tmp_path)
    assert [bot["name"] for bot in json.loads(done.stdout)["bots"]] == ["noisy", "compiled"]
    for words in ("on import", "on exit", "from Python", "from below Python", "from compiled code"):
        assert words in done.stderr


@pytest.mark.slow
def test_tables_survive_an_ascii_terminal(tmp_path):
    (tmp_path / "mine.py").write_text("def café(view):\n    return view.heaviest_move\n", encoding="utf-8")
    plain = {**os.environ, "PYTHONIOENCODING": "ascii"}
    done = cyprus("tournament mine.py:café --hands 500 --workers 1", cwd=tmp_path, env=plain)
    assert done.returncode == 0, done.stderr
    assert "+/-" in done.stdout
    assert "caf\\xe9" in done.stdout


@pytest.mark.parametrize("line", ["rules", "--help"])
def test_a_closed_pipe_is_quiet(line):
    reading, writing = os.pipe()
    os.close(reading)
    done = cyprus(line, stdout=writing)
    os.close(writing)
    assert (done.returncode, done.stderr) == (141, "")


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="sends POSIX signals")
@pytest.mark.parametrize(("send", "stop"), [("killpg", signal.SIGINT), ("kill", signal.SIGTERM)])
def test_ctrl_c_or_kill_stops_every_worker(tmp_path, send, stop):
    (tmp_path / "mine.py").write_text(ENDLESS)
    with (tmp_path / "said").open("w") as said:
        process = psutil.Popen(
            [*CYPRUS, "tournament", "mine.py:endless", "--hands", "1B", "--workers", "2"],
            cwd=tmp_path,
            stdout=said,
            stderr=said,
            start_new_session=True,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job ignores it
        )
    try:
        wait_until(lambda: any(tmp_path.glob("*.playing")) or process.poll() is not None)
        children = process.children(recursive=True)
        assert children
        getattr(os, send)(process.pid, stop)
        assert process.wait(PATIENCE) == 128 + stop
        wait_until(lambda: all(map(is_over, children)))
    finally:
        with contextlib.suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
    printed = (tmp_path / "said").read_text()
    assert "Traceback" not in printed
    assert printed.splitlines()[-1].strip() == "interrupted"
