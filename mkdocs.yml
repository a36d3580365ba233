site_name: regicide
site_description: The rules of the co-operative card game Regicide, as a Python library
copyright: An unofficial project. Regicide is a game by Badgers from Mars.

# The built site loads nothing from the network, and opens straight from the disk.
theme:
  name: material
  font: false
  logo: images/crown.svg
  favicon: images/crown.svg
  features: [content.code.copy, navigation.footer, navigation.sections]
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: teal
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: teal
extra:
  polyfills: [iframe-worker.js]

plugins:
  - search
  - offline
  - mkdocstrings:
      handlers:
        python:
          paths: [src]
          options:
            extensions: [tools/docs_site.py]
            filters: ["!^_"]
            heading_level: 2
            inherited_members: true
            members_order: source
            merge_init_into_class: true
            separate_signature: true
            show_attribute_values: false
            show_bases: false
            show_if_no_docstring: true
            show_labels: false
            show_root_full_path: false
            show_root_heading: true
            show_signature_annotations: true
            show_source: false
            signature_crossrefs: true

hooks: [tools/docs_site.py]

markdown_extensions:
  - admonition
  - attr_list
  - pymdownx.highlight
  - pymdownx.snippets: { check_paths: true }
  - pymdownx.superfences
  - toc: { permalink: true, toc_depth: 3 }

validation:
  anchors: warn
  omitted_files: warn

nav:
  - index.md
  - Play:
      - command.md
      - real-cards.md
      - analysis.md
      - rules.md
      - es.md
  - Extend it:
      - variants.md
      - your-bot.md
      - languages.md
  - Build a frontend:
      - tutorial.md
      - frontends/choosing.md
      - frontends/hiding.md
      - frontends/animating.md
      - frontends/typing.md
      - frontends/text.md
      - pictures.md
      - frontends/saving.md
      - frontends/fair.md
      - javascript.md
      - frontends/examples.md
  - Bots and tools:
      - bots.md
      - simulation.md
      - environments.md
      - kernel.md
      - randomness.md
      - testing.md
  - Look up:
      - glossary.md
      - format.md
      - figures.md
      - compatibility.md
      - changelog.md
  - Reference:
      - reference/index.md
      - reference/turns.md
      - reference/state.md
      - reference/cards.md
      - reference/actions.md
      - reference/events.md
      - reference/dealers.md
      - reference/text.md
      - reference/errors.md
      - reference/variants.md
      - reference/bots.md
      - reference/analysis.md
      - reference/svg.md
      - reference/envs.md
      - reference/testing.md
  - For contributors:
      - architecture.md
      - contributing/kernel.md
      - contributing/training.md
      - contributing/calibration.md
