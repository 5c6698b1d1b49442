"""The network file: every command takes it, and whatever is wrong with one is told in a line."""

import io
import json
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import pytest

import cyprus_sim as cy
from cyprus_sim._bots.export import export
from cyprus_sim._cli.main import run

SAMPLE = Path(__file__).parents[1] / "samples" / "training-v1" / "bot.npz"
QUIET = {"seed": 1, "workers": 1, "progress": False}


@pytest.fixture(autouse=True)
def _with_a_network(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(SAMPLE, "bot.npz")


def play(bot="bot.npz", hands=400, **options):
    return cy.tournament([bot], field="heavy-first", hands=hands, **QUIET | options)


def rewrite(header=(), **changes):
    with np.load("bot.npz") as file:
        arrays = dict(file)
    arrays["header"] = np.bytes_(json.dumps(json.loads(arrays["header"].item()) | dict(header)))
    np.savez("bot.npz", **{name: value for name, value in (arrays | changes).items() if value is not None})


def refusal(capsys):
    assert run(["tournament", "bot.npz", "--hands", "8"]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert line.startswith("error: bot.npz")
    return line


def test_the_sample_keeps_its_moves():
    assert play(hands=2000).win_rates["mean"][0] == 0.39475


def test_writing_it_again_gives_the_same_arrays():
    with np.load("bot.npz") as old, np.load(io.BytesIO(export(cy.bot("bot.npz")).content)) as new:
        assert {name: array.tolist() for name, array in old.items()} == {
            name: array.tolist() for name, array in new.items()
        }


def test_it_may_be_compressed_or_given_as_bytes():
    with np.load("bot.npz") as arrays:
        np.savez_compressed("small.npz", **arrays)
    Path("small.npz").rename("SMALL.NPZ")
    assert play("SMALL.NPZ")._sums == play(SAMPLE.read_bytes())._sums == play()._sums


@pytest.mark.parametrize("share", [0, 0.0001, 0.01, 0.5, 0.999])
def test_a_truncated_file_is_told(share, capsys):
    content = SAMPLE.read_bytes()
    Path("bot.npz").write_bytes(content[: int(share * len(content))])
    assert "cut short or damaged; copy it again" in refusal(capsys)


def test_no_changed_byte_gives_a_traceback_or_another_network():
    content, random = SAMPLE.read_bytes(), np.random.default_rng(1)
    refused = 0
    for place in random.integers(len(content), size=300):
        changed = bytearray(content)
        changed[place] ^= 1 << random.integers(8)
        try:
            assert cy.bot(bytes(changed))._has_data_of(cy.bot(content))
        except cy.InputError:
            refused += 1
    assert refused > 200


class Alarm:
    def __reduce__(self):
        return Path("ran").touch, ()


@pytest.mark.parametrize(
    "write",
    [
        lambda: np.savez("bot.npz", weights=np.ones(3)),
        lambda: np.savez("bot.npz", header=np.arange(4)),
        lambda: Path("bot.npz").write_text("[weights]\npips = 1\n"),
        lambda: zipfile.ZipFile("bot.npz", "w").writestr("header", "{}"),
    ],
)
def test_a_foreign_file_is_told(write, capsys):
    write()
    assert "no network of cyprus-sim; name the bot.npz that cyprus train wrote" in refusal(capsys)


def test_a_pickle_in_it_is_never_loaded(capsys):
    rewrite(weights_0_0=np.array([Alarm()]))
    assert "damaged" in refusal(capsys)
    assert not Path("ran").exists()


def test_an_oversized_file_is_refused_before_it_is_unpacked(capsys):
    Path("bot.npz").write_bytes(SAMPLE.read_bytes() + bytes(4_000_000))
    assert "over the limit of 4 MB" in refusal(capsys)
    np.savez_compressed("bot.npz", header=np.zeros(10**7, np.int8))
    assert "unpacks to over the limit of 4 MB" in refusal(capsys)


def test_a_newer_file_asks_for_an_upgrade(capsys):
    rewrite({"version": 2})
    assert "network files of version 1, not 2" in refusal(capsys)


@pytest.mark.parametrize(
    "changes",
    [
        {"weights_0_0": np.zeros((139, 16), np.int8)},
        {"weights_0_0": np.zeros((140, 16), np.float32)},
        {"weights_0_1": np.zeros((16, 2), np.int8)},
        {"scales_0_0": np.full(16, np.nan, np.float32)},
        {"biases_0_0": np.full(16, -(2**31), np.int32)},
        {"biases_0_0": np.int32(3)},
        {"biases_0_1": None},
        {"header": {"networks": []}},
        {"header": {"name": 7}},
    ],
)
def test_layers_that_do_not_fit_never_reach_compiled_code(changes, capsys):
    rewrite(**changes)
    assert "damaged" in refusal(capsys)


def test_its_weights_are_no_parameter():
    with pytest.raises(cy.InputError, match='unknown parameter "words"'):
        cy.bot("bot.npz", words=np.zeros(3, np.int32))


def test_it_explains_its_choice_by_its_scores():
    table = cy.bot("bot.npz").explain(cy.Game(players=6, seed=3).view())
    assert len(table) > 1
    assert table.chosen.idxmax() == table.score.idxmax()


@pytest.mark.slow
def test_a_stored_run_needs_neither_trust_nor_the_original():
    play(out="run")
    assert play(hands=800, out="run", workers=2)._sums == play(hands=800)._sums
    Path("bot.npz").unlink()
    assert cy.verify("run", full=True, workers=1).passed
    assert "heavy-first" in str(cy.replay("run", 3))


@pytest.mark.slow
@pytest.mark.parametrize(
    "line",
    [
        "compare bot.npz textbook --field heavy-first --hands 4000 --why",
        "metagame bot.npz heavy-first --hands 2000",
        "check bot.npz --deals 2 --players 5",
        "tune textbook --field bot.npz --hands 5000",
    ],
)
def test_commands_take_it(line):
    assert run([*line.split(), "--seed", "1"]) == 0


@pytest.mark.slow
def test_it_plays_without_the_extra_and_training_says_how_to_get_that():
    program = (
        "import sys; sys.modules['jax'] = sys.modules['optax'] = None\n"
        "from cyprus_sim._cli.main import run\n"
        "assert run('tournament bot.npz expert --hands 8 --workers 1'.split()) == 0\n"
        "print('played', file=sys.stderr)\n"
        "assert run('train --out net'.split()) == run('exploit tuned --out holes'.split()) == 1\n"
    )
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    told = 'error: training needs the module jax: in the folder of cyprus-sim, run pip install ".[train]"\n'
    assert done.stderr.endswith("played\n" + 2 * told)
    assert [path.name for path in Path().iterdir()] == ["bot.npz"]
