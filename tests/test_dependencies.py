"""pyproject.toml declares every package that is imported, and not only those that bring others along."""

import ast
import importlib.metadata
import re
import sys
import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
OWN = {"cyprus_sim", "strategies"}
OF_LATER_PYTHONS = {"annotationlib"}
# The only files that may import what an extra installs.
EXTRAS = {
    "cluster.py": "cluster",
    "gymnasium.py": "gymnasium",
    "learner.py": "train",
    "openspiel.py": "openspiel",
    "pettingzoo.py": "pettingzoo",
}


def names(requirements):
    return {re.match(r"[\w.-]+", line)[0].lower().replace("_", "-") for line in requirements}


def imported(path):
    modules = set()
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            modules |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            modules.add(node.module)
    return {module.split(".")[0] for module in modules} - sys.stdlib_module_names - OF_LATER_PYTHONS - OWN


def test_every_import_is_declared():
    providers, undeclared = importlib.metadata.packages_distributions(), []
    for path in [path for folder in OWN for path in (ROOT / folder).rglob("*.py")]:
        extra = PROJECT["optional-dependencies"].get(EXTRAS.get(path.name), [])
        declared = names(PROJECT["dependencies"] + extra)
        for module in imported(path):
            if not names(providers.get(module, [module])) & declared:
                undeclared.append(f"{path.name}: {module}")
    assert not undeclared
