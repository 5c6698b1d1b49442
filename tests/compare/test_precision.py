"""Playing on until the interval is narrow enough."""

import json
import re
import shlex
import shutil
from pathlib import Path

import pytest

import cyprus_sim as cy
from cyprus_sim._chapters.bot_arguments import BotArguments
from cyprus_sim._cli.main import run
from cyprus_sim._tournament.stored_series import StoredSeries
from tests.tournament.helpers import figures
from tests.why.helpers import compare

SAMPLE = Path(__file__).parents[1] / "samples" / "comparison-v2"


def half_widths(duel):
    return list((duel.checkpoints.high - duel.checkpoints.low) / 2)


@pytest.mark.parametrize(("objective", "precision", "scale"), [("wins", 0.5, 100), ("points", 0.2, 1)])
def test_play_stops_at_the_first_checkpoint_that_is_narrow_enough(objective, precision, scale):
    duel = compare(objective=objective, precision=precision)
    *earlier, last = half_widths(duel)
    assert scale * last <= precision < scale * min(earlier)
    assert duel.result.deals > compare(objective=objective).result.deals
    assert (duel.verdict, duel.precision, duel.to_dict()["precision"]) == ("a", precision, precision)
    assert "--precision" not in str(duel)


def test_a_coarse_precision_may_leave_it_unsettled():
    duel = compare(precision="±10%")
    assert duel.verdict == "unsettled"
    assert "Ask for a finer precision" in " ".join(str(duel).split())


def test_the_cap_still_holds_and_the_shortfall_is_told():
    duel = compare(precision=0.5, hands=20_000)
    assert duel.result.hands == 20_000
    needed = re.search(r"ran out before the precision of ±0.5.*about ([\d,]+) hands", str(duel), re.DOTALL)
    assert int(needed[1].replace(",", "")) == pytest.approx(compare(precision=0.5).result.hands, rel=0.3)
    assert "over 1,000,000,000,000 hands" in str(compare(precision=1e-300, hands=500))


def test_a_wide_interval_suggests_a_precision_that_tells_the_size():
    duel = compare()
    assert (duel.precision, "precision" in duel.to_dict()) == (None, False)
    closer = compare(precision=re.search(r"--precision ([\d.]+)", str(duel))[1])
    assert closer.difference["high"] < 2 * closer.difference["low"]


def test_a_finished_folder_is_played_on_to_a_precision_and_back(tmp_path):
    for precision in (None, 1, 0.5, None):
        duel = compare(precision=precision, out=tmp_path)
        assert figures(duel) == figures(compare(precision=precision)) == figures(cy.load(tmp_path))
        assert cy.verify(tmp_path, workers=1).differences == []
        assert json.loads((tmp_path / "manifest.json").read_text())["format"] == (2 if precision else 1)


def test_a_run_cut_short_loads_as_far_as_it_came(tmp_path, monkeypatch):
    first = compare(out=tmp_path)
    with monkeypatch.context() as patch:
        patch.setattr(StoredSeries, "finish", lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            compare(precision=1, out=tmp_path)
    with pytest.warns(UserWarning, match="unfinished"):
        loaded = cy.load(tmp_path)
    assert figures(loaded) == figures(compare(precision=1)) != figures(first)
    assert cy.verify(tmp_path, workers=1).differences == []


def test_its_report_has_the_command_that_repeats_it(capsys):
    duel = compare(precision=1)
    chapter = duel._chapter(BotArguments())
    assert chapter.facts["Precision"] == "1 percentage points"
    assert run([*shlex.split(chapter.commands[0])[1:], "--json", "--workers", "1"]) == 0
    assert json.loads(capsys.readouterr().out)["checkpoints"] == duel.to_dict()["checkpoints"]


@pytest.mark.parametrize("precision", [0, -1, "fine", "nan", float("inf"), 100, True, [1], 10**400])
def test_a_precision_that_makes_no_sense_is_refused(precision):
    with pytest.raises(cy.InputError, match="precision must be a number of percentage points"):
        compare(precision=precision)


def test_the_sample_of_the_second_format_loads_replays_and_plays_on(tmp_path):
    stored = cy.load(SAMPLE)
    assert (stored.precision, stored.to_dict()["mixed_field"]) == (4, ["random", "random", "keep-arm"])
    assert cy.verify(SAMPLE, full=True, workers=1).differences == []
    settings = {"field": stored.to_dict()["mixed_field"], "precision": 2}
    assert figures(compare(out=shutil.copytree(SAMPLE, tmp_path / "duel"), **settings)) == figures(
        compare(**settings)
    )
