import shutil
import sys

import pytest

from benchmarks import markdown
from benchmarks.__main__ import main
from benchmarks.bench import COMPILER, Bench, BenchmarkError, in_turns, interleaved, run

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the benchmarks need os.wait4")


def test_measurements_take_turns_and_give_medians():
    readings = iter([1, 10, 9, 30, 2, 20])
    assert interleaved([readings.__next__, readings.__next__], rounds=3) == [2, 20]


def test_a_ratio_is_taken_within_each_round():
    readings = iter([20, 10, 40, 20, 40, 10])  # the machine is fast from the third reading to the fifth
    ours, baseline = in_turns([readings.__next__, readings.__next__], rounds=3)
    assert markdown.compared(ours, baseline) == ["40", "10", "2.00"]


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


@pytest.mark.skipif(not shutil.which(COMPILER[0]), reason="needs a C compiler")
def test_the_speed_table_holds_our_rate_over_the_baselines(capsys):
    main(["speed", "--quick"])
    printed = capsys.readouterr().out
    assert printed.startswith("- Hardware: ")
    rows = [line.strip("| ").split(" | ") for line in printed.splitlines() if line.startswith("| `heavy-first")]
    assert len(rows) == 2
    for row in rows:
        ours, baseline, ratio = (float(cell.replace(",", "")) for cell in row[2:5])
        assert ratio == pytest.approx(ours / baseline, abs=0.006)
