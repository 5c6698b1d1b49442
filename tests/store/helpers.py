import json

from tests.tournament.helpers import play

BOTS = ["heavy-first", "random"]

# A batch bot, as it needs no compiling.
MINE = '''
from pathlib import Path

{top}

class Mine:
    """{doc}"""

    def choose(self, views):
        {body}
'''


def stored(out, hands=4000, bots=BOTS, **settings):
    return play(bots, hands=hands, out=out, **settings)


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def tables(folder):
    found = {path.name: path.read_bytes() for path in folder.glob("*.csv")}
    assert "win_rates.csv" in found
    return found


def bot_file(folder, body="return views.legal.argmax(axis=1)", top="", doc="Mine."):
    (folder / "mine.py").write_text(MINE.format(body=body, top=top, doc=doc))
    return f"{folder / 'mine.py'}:Mine"


def edit_manifest(folder, change):
    content = json.loads((folder / "manifest.json").read_text())
    change(content)
    (folder / "manifest.json").write_text(json.dumps(content))
