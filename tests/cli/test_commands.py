import json
import re
from pathlib import Path

import pytest

import cyprus_sim as cy
from cyprus_sim._base.version import VERSION
from cyprus_sim._game import presets

SMALL = "--hands 2k --seed 3 --workers 1"


@pytest.mark.parametrize("line", ["", "--help", "-h"])
def test_help_lists_the_commands(cyprus, line):
    outcome = cyprus(line)
    assert outcome.status == 0
    assert all(word in outcome.out for word in ("tournament", "rules", "--debug"))


def test_version(cyprus):
    assert cyprus("--version").out == f"cyprus-sim {VERSION}\n"


def test_the_tables_are_those_of_the_python_call(cyprus):
    outcome = cyprus(f"tournament heavy-first random --players 6 {SMALL}")
    result = cy.tournament(["heavy-first", "random"], players=6, hands=2000, seed=3, workers=1)
    assert (outcome.status, outcome.out) == (0, f"{result}\n")
    assert "hands a second" in outcome.err


def test_with_no_bots_the_four_built_in_ones_play(cyprus):
    names = [bot["name"] for bot in json.loads(cyprus(f"tournament {SMALL} --json").out)["bots"]]
    assert names == ["random", "heavy-first", "end-tracking", "draw-counting"]


def test_the_printed_seed_repeats_the_run(cyprus):
    first = cyprus("tournament random --hands 500 --workers 1").out
    (seed,) = (line.split()[1] for line in first.splitlines() if line.startswith("Seed"))
    assert cyprus(f"tournament random --hands 500 --workers 1 --seed {seed}").out == first


def test_every_flag_reaches_the_tournament(cyprus):
    line = "Heavy_First --field random --rules team --players 8 --set target=150 --matches 40 --seed 5"
    summary = json.loads(cyprus(f"tournament {line} --workers 1 --json").out)
    assert summary["rules"] == cy.Rules("team", players=8, target=150).to_dict()
    assert [summary[key] for key in ("field", "matches", "seed", "workers")] == ["random", 40, 5, 1]


def test_a_lineup_is_named_in_the_heading(cyprus):
    outcome = cyprus(f"tournament --lineup random,heavy-first,random,random {SMALL}")
    assert "the line-up random, heavy-first, random, random, rotated" in outcome.out


def test_a_single_deal_has_no_intervals_and_says_so(cyprus):
    assert "too few deals" in cyprus("tournament random --hands 1 --workers 1").out


def test_rules_are_told_in_plain_words(cyprus):
    text = " ".join(cyprus("rules team+scoring --players 8 --set draw=one").out.split())
    assert "8 players take 5 tiles each" in text
    assert "Partners sit opposite" in text
    assert "draws one tile" in text


def test_flags_override_a_rules_file_before_it_is_checked(cyprus):
    Path("club.toml").write_text("players = 5\ntop_pip = 6\n")
    shown = json.loads(cyprus("RULES club.toml --Set Hand-Size=5 --json").out)
    assert shown == cy.Rules(players=5, top_pip=6, hand_size=5).to_dict()


def test_the_list_has_every_preset_and_option(cyprus):
    first_words = {line.split(" ")[0] for line in cyprus("rules --list").out.splitlines()}
    assert first_words >= {*presets.PRESETS, *presets.OPTIONS}
    listed = json.loads(cyprus("rules --list --json").out)
    assert listed["options"]["draw"] == {
        "standard": "until-playable",
        "values": ["until-playable", "one", "never", *range(2, 10)],
    }


def test_the_sample_in_the_manual_is_what_its_command_prints(cyprus):
    manual = (Path(__file__).parents[2] / "docs/guides/tournaments.md").read_text(encoding="utf-8")
    line, sample = re.search(r"`cyprus ([^`]+)` begins:\s+```text\n(.+?)```", manual, re.DOTALL).groups()
    assert cyprus(line).out.startswith(sample)
