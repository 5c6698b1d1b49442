import hashlib

import pytest

import cyprus_sim as cy
from cyprus_sim._store.sealed_files import SealedFile, save


@pytest.mark.parametrize(("name", "comment"), [("hand.html", "<!-- {} -->\n"), ("hand.txt", "# {}\n")])
@pytest.mark.parametrize("text", ["old\n", "old"])
def test_a_replay_of_the_first_release_is_replaced_unless_it_was_edited(tmp_path, name, comment, text):
    path = tmp_path / name
    seal = comment.format(f"cyprus replay {hashlib.sha256(text.encode()).hexdigest()[:16]}")
    path.write_text(f"edited {text}{seal}")
    with pytest.raises(cy.InputError, match="has been edited since a replay wrote it"):
        save(SealedFile("replay", path, "new"))
    path.write_text(text + seal)
    save(SealedFile("replay", path, "new"))
    assert path.read_text().startswith("new\n")


def test_one_command_does_not_replace_the_file_of_another(tmp_path):
    save(SealedFile("report", tmp_path / "page.html", "a report"))
    with pytest.raises(cy.InputError, match="exists, and no replay wrote it"):
        save(SealedFile("replay", tmp_path / "page.html", "a replay"))
