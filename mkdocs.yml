# `make docs` builds the manual into site/, and `.venv/bin/mkdocs serve` shows it.
site_name: cyprus-sim
site_description: Strategy research on the domino game Cyprus
use_directory_urls: false # so that the pages can also be opened from the disk

theme:
  name: material
  font: false # web fonts would come from another host
  features: [content.code.copy, navigation.footer, navigation.sections, search.highlight]

hooks: [docs/hooks.py]
exclude_docs: |
  hooks.py
  __pycache__/

validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

markdown_extensions:
  - pymdownx.highlight
  - pymdownx.superfences
  - toc: { permalink: true, toc_depth: 3 }

plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [.]
          options:
            docstring_style: google
            docstring_options: { warn_missing_types: false }
            docstring_section_style: list
            extensions: [docs/hooks.py:WithoutTypes]
            filters: ["!^_"]
            heading_level: 3
            inherited_members: true
            show_root_heading: true
            # Bases and source would show the paths of private modules.
            show_bases: false
            show_source: false

nav:
  - Home: index.md
  - Tutorial: tutorial.md
  - Guides:
      - guides/bots.md
      - guides/tournaments.md
      - guides/comparing.md
      - guides/breakdowns.md
      - guides/decisions.md
      - guides/tuning.md
      - guides/training.md
      - guides/sweeps.md
      - guides/metagame.md
      - guides/runs.md
      - guides/cluster.md
      - guides/notebooks.md
      - guides/reports.md
      - guides/hands.md
      - guides/advice.md
      - guides/reviewing.md
      - guides/playing.md
      - guides/learning.md
  - Reference:
      - reference/api.md
      - reference/commands.md
      - reference/rules.md
      - reference/view.md
      - reference/features.md
      - reference/compiling.md
      - reference/snapshots.md
      - reference/records.md
      - reference/formats.md
  - Methods:
      - methods/statistics.md
      - methods/why.md
      - methods/search.md
      - methods/review.md
      - methods/tables.md
      - methods/tuning.md
      - methods/networks.md
      - methods/performance.md
      - methods/testing.md
      - architecture.md
