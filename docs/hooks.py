"""MkDocs hooks. The pages read well as plain files, and these add what only the site can show."""

import logging
import os
import re
import subprocess
import sys
from pathlib import Path

import griffe

log = logging.getLogger("mkdocs.hooks")  # a warning here fails a strict build

# The package makes the instances of its other classes, whose constructors are private.
MADE_BY_USERS = {"BatchEnv", "Env", "Game", "Rollouts", "Rules", "VectorEnv", "raw_env"}


class WithoutTypes(griffe.Extension):
    """Parameters are annotated with private aliases. Their docstrings say what they take."""

    def on_function_instance(self, *, func, **_):
        for parameter in func.parameters:
            parameter.annotation = None


def on_page_markdown(markdown, *, page, config, **_):
    markdown = without_links_to_the_repository(markdown, Path(page.file.abs_src_path), Path(config.docs_dir))
    if page.file.src_uri == "reference/api.md":
        return with_docstrings(markdown)
    if page.file.src_uri == "reference/commands.md":
        return with_flags(markdown)
    return markdown


def without_links_to_the_repository(markdown, source, docs):
    """The site holds only docs/, so a link that leaves it becomes the file's path in the repository."""
    docs = docs.resolve()

    def as_path(link):
        target = (source.parent / link["file"]).resolve()
        if target.is_relative_to(docs):
            return link[0]
        if not target.exists():
            log.warning("%s links to %s, which does not exist", source.name, link["file"])
        path = target.relative_to(docs.parent).as_posix()
        return f"`{path}`" if link["text"].strip("`/") == path else f"{link['text']} (`{path}`)"

    return re.sub(r"\[(?P<text>[^\[\]]+)\]\((?P<file>\.\./[^)#]*)[^)]*\)", as_path, markdown)


def with_docstrings(markdown):
    """Each `- [Topic](page): names` gets a section, and its names link there."""
    sections = []

    def linked(topic):
        names = re.findall(r"`([\w.]+)`", topic["names"])
        sections.extend([f"## {topic['title']}", *map(directive, names)])
        return topic["start"] + ", ".join(f"[`{name}`][cyprus_sim.{name}]" for name in names)

    topics = r"^(?P<start>- \[(?P<title>.+?)\]\(.+?\): )(?P<names>.+(?:\n  .+)*)"
    return "\n\n".join([re.sub(topics, linked, markdown, flags=re.MULTILINE), *sections])


def directive(name):
    shows_constructor = name.rpartition(".")[2] in MADE_BY_USERS
    return f"::: cyprus_sim.{name}\n    options: {{merge_init_into_class: {shows_constructor}}}"


def with_flags(markdown):
    """Each command in the page's list gets a section with its `--help`."""
    sections = []
    for name in re.findall(r"^- `(\w+)`", markdown, re.MULTILINE):
        command = [sys.executable, "-m", "cyprus_sim", name, "--help"]
        text = subprocess.check_output(command, encoding="utf-8", env={**os.environ, "COLUMNS": "80"})
        sections.append(f"## cyprus {name}\n\n```text\n{text}```")
    return "\n\n".join([re.sub(r"^- `(\w+)`", r"- [`\1`](#cyprus-\1)", markdown, flags=re.M), *sections])
