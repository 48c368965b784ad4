site_name: cardrites
use_directory_urls: false

theme:
  name: material
  font: false
  features: [content.code.copy, navigation.sections]
  palette:
    - {media: "(prefers-color-scheme: light)", scheme: default, primary: deep purple}
    - {media: "(prefers-color-scheme: dark)", scheme: slate, primary: deep purple}

validation:
  omitted_files: warn
  anchors: warn
  unrecognized_links: warn

markdown_extensions:
  - pymdownx.highlight
  - pymdownx.superfences
  - toc: {permalink: true, toc_depth: 3}

hooks:
  - tools/course_pages.py

plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [src]
          options:
            filters: ["!^_", "^__call__$"]
            inherited_members: true
            members_order: __all__
            merge_init_into_class: true
            separate_signature: true
            show_bases: false
            show_root_heading: true
            show_signature_annotations: true
            show_source: false

nav:
  - Start:
      - index.md
      - learners.md
      - how-to.md
      - glossary.md
  - The course:
      - course/1-cards.md
      - course/2-starmaker.md
      - course/3-dream.md
      - course/4-bots.md
      - course/5-counting.md
      - course/6-conditional.md
      - course/7-sampling.md
      - course/8-your-game.md
      - course/solutions.md
      - teaching.md
  - The rules:
      - starmaker.md
      - dream.md
  - How to:
      - command.md
      - developers.md
      - story.md
      - theming.md
      - hosting.md
      - core.md
      - own-game.md
      - guides.md
      - bots.md
      - lab.md
      - learning.md
  - Findings:
      - study.md
      - speed.md
  - Reference:
      - formats.md
      - reference/cardrites.md
      - reference/cards.md
      - reference/zones.md
      - reference/starmaker.md
      - reference/dream.md
      - reference/pages.md
      - reference/tools.md
      - reference/protocol.md
      - reference/fields.md
      - reference/encodings.md
      - reference/methods.md
      - reference/benchmarks.md
      - architecture.md
