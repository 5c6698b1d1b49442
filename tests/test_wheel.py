import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

ROOT = Path(__file__).parent.parent
INSTALLED_AS = {"cyprus_sim": "cyprus_sim", "strategies": "cyprus_sim/strategies"}


def test_the_wheel_holds_every_file_of_the_package_and_the_built_in_bots(tmp_path):
    expected = set()
    for folder, place in INSTALLED_AS.items():
        copy = shutil.copytree(
            ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("__pycache__", ".*")
        )
        expected |= {
            f"{place}/{path.relative_to(copy).as_posix()}" for path in copy.rglob("*") if path.is_file()
        }
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, tmp_path)

    # `build` makes the wheel from the source archive, so this checks both.
    command = [sys.executable, "-m", "build", "--no-isolation", "--skip-dependency-check"]
    built = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert built.returncode == 0, built.stdout + built.stderr

    (wheel,) = tmp_path.glob("dist/*.whl")
    with zipfile.ZipFile(wheel) as archive:
        assert {name for name in archive.namelist() if ".dist-info/" not in name} == expected
