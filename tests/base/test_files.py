"""Files are read however they were saved, and a bad one gets one line that names it."""

import codecs

import pytest

from cyprus_sim._base import limits
from cyprus_sim._base.errors import InputError
from cyprus_sim._base.files import read_text, read_toml

TEXT = '# café\nname = "x"\n[rules]\nplayers = 6\n'


@pytest.fixture
def file(tmp_path):
    return tmp_path / "my study.toml"


def refusal(path):
    with pytest.raises(InputError) as caught:
        read_toml(path)
    message = str(caught.value)
    assert "\n" not in message
    assert len(message) < 500
    return message


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        (b"", "utf-8"),
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF8 * 2, "utf-8"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
        (codecs.BOM_UTF32_LE, "utf-32-le"),
        (b"", "cp1252"),
    ],
)
def test_any_usual_encoding_and_line_ending(file, mark, encoding, newline):
    file.write_bytes(mark + TEXT.replace("\n", newline).encode(encoding))
    assert read_text(file) == TEXT
    assert read_toml(str(file)) == {"name": "x", "rules": {"players": 6}}


@pytest.mark.parametrize("mark", [b"", codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE])
def test_an_empty_file_has_no_settings(file, mark, caplog):
    file.write_bytes(mark)
    assert read_toml(file) == {}
    assert not caplog.records


def test_what_is_missing_is_named(file):
    assert refusal(file) == f"cannot read {file}: there is no such file; check the path"
    assert f"there is no such folder {file}" in refusal(file / "rules.toml")
    assert refusal(file.parent) == f"{file.parent} is a folder; name a file in it"


@pytest.mark.parametrize("name", ["a\nb.toml", "a\0b.toml", "x" * 5000])
def test_a_name_that_no_file_can_have(name):
    assert refusal(name).startswith("cannot read ")


@pytest.mark.parametrize(
    "content",
    [
        b"PK\x03\x04\0\0",
        b"\x81\x8d\xff",
        TEXT.encode("utf-16")[:-1],
        codecs.BOM_UTF8 + b"caf\xe9",
        TEXT.encode("utf-16-le"),
        TEXT.encode("utf-16-be"),
        "# ルール、ドミノ、プレイヤー。".encode("shift-jis"),  # a guesser would read it
    ],
)
def test_a_file_that_is_not_text(file, content, caplog):
    file.write_bytes(content)
    assert refusal(file) == f"{file} is not text, or is UTF-16 with no byte-order mark; save it as UTF-8 text"
    assert not caplog.records


def test_the_size_limit(file):
    file.write_text("#" * limits.FILE_BYTES)
    assert read_toml(file) == {}
    file.write_text("#" * (limits.FILE_BYTES + 1))
    assert "limit of 1 MB" in refusal(file)


NESTINGS = {
    "arrays": lambda levels: "a = " + "[" * (levels - 1) + "]" * (levels - 1),
    "inline tables": lambda levels: "a = " + "{a = " * (levels - 1) + "1" + "}" * (levels - 1),
    "dotted keys": lambda levels: ".".join("a" * levels) + " = 1",
    "quoted keys": lambda levels: "x = {" + " . ".join(['"a"'] * (levels - 1)) + " = 1}",
    "headers": lambda levels: "[" + ".".join("a" * (levels - 1)) + "]",
}


@pytest.mark.parametrize("kind", NESTINGS)
def test_the_nesting_limit(file, kind):
    file.write_text(NESTINGS[kind](limits.FILE_NESTING))
    assert read_toml(file)
    for levels in (limits.FILE_NESTING + 1, 100_000):
        file.write_text(NESTINGS[kind](levels))
        assert "more than 20 levels" in refusal(file)


@pytest.mark.parametrize(
    ("line", "way_out"),
    [
        ("preset = team", "put text in quotes"),
        ("hands = 1M", "put text in quotes"),
        ("hands = 1,000,000", "1_000_000"),
        ("teams = True", "small letters"),
        ("preset = \u201cteam\u201d", "straight quotes"),
        ("players\xa0= 6", "no-break"),
        (r'bot = "C:\Users\me"', "single quotes"),
        ("players: 6", "name = value"),
        ("seed = 2", "given twice"),
        ("bots = [1,", "toml.io"),
    ],
)
def test_a_syntax_error_has_a_line_and_a_way_out(file, line, way_out):
    file.write_text(f"seed = 1\n{line}\n", encoding="utf-8")
    assert refusal(file).startswith(f"{file}, line 2: ")
    assert way_out in refusal(file)


def test_a_number_too_long_to_read(file):
    file.write_text("seed = " + "9" * 10_000)
    assert "too long" in refusal(file)
