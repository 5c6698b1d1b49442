import os
import shutil
import sys
from contextlib import closing

import pytest

from benchmarks import earlier, markdown, processors, workloads
from benchmarks.__main__ import main
from benchmarks.bench import COMPILER, Bench, in_turns, interleaved
from benchmarks.processes import BenchmarkError, WarmProcess, run
from benchmarks.sections import release, start
from benchmarks.workloads import Reading

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the benchmarks need os.wait4")


def test_measurements_take_turns_and_give_medians():
    readings = iter([1, 10, 9, 30, 2, 20])
    assert interleaved([readings.__next__, readings.__next__], rounds=3) == [2, 20]


def test_a_ratio_is_taken_within_each_round():
    readings = iter([20, 10, 40, 20, 40, 10])  # the machine is fast from the third reading to the fifth
    ours, baseline = in_turns([readings.__next__, readings.__next__], rounds=3)
    assert markdown.compared(ours, baseline) == ["40.0", "10.0", "2.00"]


@pytest.mark.parametrize(("rate", "hands"), [(3, 5), (1000, 1000), (2e6, 2e6)])
def test_a_run_is_sized_to_the_bots_speed_by_short_trials(rate, hands, tmp_path, monkeypatch):
    trials = []

    def summary(self, bots, hands):
        trials.append(hands)
        return {"hands_per_second": hands / (hands / rate + 0.001)}

    monkeypatch.setattr(Bench, "summary", summary)
    assert Bench(tmp_path, 1, quick=False).hands_for(1, ["any"]) == pytest.approx(hands, rel=0.05)
    assert sum(trials) <= 2 * rate


def test_a_failed_command_gives_no_figure():
    with pytest.raises(BenchmarkError, match="no luck"):
        run([sys.executable, "-c", "raise SystemExit('no ' + 'luck')"])


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which(COMPILER[0]), reason="needs a C compiler")
def test_the_speed_table_holds_our_rate_over_the_baselines(capsys):
    main(["speed", "--quick"])
    printed = capsys.readouterr().out
    assert printed.startswith("- Hardware: ")
    rows = [line.strip("| ").split(" | ") for line in printed.splitlines() if " | 6 | " in line]
    assert len(rows) == 4
    assert f"Processor: {processors.describe('host')}." in printed
    for row in rows:
        ours, baseline, ratio = (float(cell.replace(",", "")) for cell in row[2:5])
        assert ratio == pytest.approx(ours / baseline, abs=0.006)


needs_clone = pytest.mark.skipif(not (earlier.CLONE / ".git").exists(), reason="needs a git clone")


@pytest.mark.slow
@needs_clone
def test_the_release_table_holds_the_chosen_rows(capsys):
    main(["release", "--quick", "--against", "HEAD", "--rows", "heavy-first,team", "--players", "4"])
    printed = capsys.readouterr().out
    rows = [line.strip("| ").split(" | ") for line in printed.splitlines() if " | 4 | " in line]
    assert [row[0] for row in rows] == ["`heavy-first`"]  # teams are measured at 6 and 10 players
    now, then, ratio = (float(cell.replace(",", "")) for cell in rows[0][4:])
    assert ratio == pytest.approx(now / then, abs=0.006)


@needs_clone
def test_sides_that_disagree_give_no_table(tmp_path, monkeypatch):
    monkeypatch.setattr(earlier, "install", lambda *_: tmp_path)
    monkeypatch.setattr(Bench, "call", lambda *_, **__: Reading(1, 1.0, {"bots": [{"wins": 2}]}))
    monkeypatch.setattr(WarmProcess, "call", lambda *_, **__: Reading(1, 1.0, {"bots": [{"wins": 3}]}))
    with pytest.raises(BenchmarkError, match=r"figures.bots\[0\].wins: 2 today, 3 before"):
        release.measure(Bench(tmp_path, 1, quick=True, against="HEAD"))


def test_a_new_figure_is_no_difference_but_a_lost_one_is():
    assert not list(release.differences({"old": 1, "new": 2}, {"old": 1}))
    assert list(release.differences({}, {"old": 1})) == ['figures.old: "missing" today, 1 before']


def test_a_copy_that_is_not_the_installed_one_is_refused(tmp_path):
    with closing(WarmProcess(tmp_path)) as process, pytest.raises(BenchmarkError, match="was imported from"):
        process.call(workloads.summary, ["heavy-first"], hands=1)


def test_the_release_section_needs_a_clone(tmp_path):
    with pytest.raises(BenchmarkError, match="is not a git clone"):
        earlier.find_commit("HEAD", tmp_path)


@needs_clone
def test_an_unknown_commit_is_refused():
    with pytest.raises(BenchmarkError, match='no commit "no-such-commit"'):
        main(["release", "--against", "no-such-commit"])


@pytest.mark.skipif(not processors.get_host_cpu_features().get("avx2"), reason="needs AVX2")
def test_avx2_leaves_numba_none_of_the_hosts_features():
    asking = "import numba.core.registry as r; print(*r.cpu_target.target_context.codegen().magic_tuple())"
    before = dict(os.environ)
    with processors.compiling_for("avx2"):
        _, *processor_and_features = run([sys.executable, "-c", asking]).output.split()
    assert processor_and_features == ["x86-64-v3"]
    assert os.environ == before


@pytest.mark.parametrize(
    ("said", "compiles", "complaint"), [("Compiling", False, "cache was warm"), ("", True, "did not say")]
)
def test_a_command_must_compile_just_when_it_should(said, compiles, complaint, tmp_path, monkeypatch):
    monkeypatch.setattr(start, "CYPRUS", [sys.executable, "-c", f"import sys; sys.stderr.write({said!r})"])
    with pytest.raises(BenchmarkError, match=complaint):
        start.cyprus([], tmp_path, compiles)
