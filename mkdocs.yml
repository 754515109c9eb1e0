# The manual's site. `make docs` builds it alone, and `make site` builds it beside the phone app.
site_name: gotfive-solver
site_description: An unofficial deduction assistant for the tabletop game Got Five!
site_dir: build/manual
# Each page keeps its place, so the relative path in an <img> tag is right in the site too.
use_directory_urls: false
hooks: [tools/manual/hooks.py]

strict: true
validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

theme:
  name: material
  custom_dir: tools/manual/theme
  font: false # The theme's fonts would come from another host.
  favicon: repository/gotfive_solver/_page/static/icon.svg
  logo: repository/gotfive_solver/_page/static/icon.svg
  features: [navigation.footer, navigation.sections, search.highlight]
  palette:
    - { media: "(prefers-color-scheme: light)", scheme: default, primary: custom }
    - { media: "(prefers-color-scheme: dark)", scheme: slate, primary: custom }
extra_css: [manual.css]
extra:
  generator: false

markdown_extensions:
  - pymdownx.highlight
  - pymdownx.superfences
  - toc:
      permalink: true
      toc_depth: 3
      # The same anchors as on GitHub.
      slugify: !!python/object/apply:pymdownx.slugs.slugify { kwds: { case: lower } }

nav:
  - Home: index.md
  - rules.md
  - Tutorials:
      - tutorials/first-game.md
      - tutorials/paper-to-review.md
      - tutorials/card-set.md
      - tutorials/invent-a-clue.md
      - tutorials/write-a-bot.md
  - Guides:
      - guides/on-phones.md
      - guides/phone-app.md
      - guides/at-the-table.md
      - guides/learning.md
      - guides/advice.md
      - guides/house-rules.md
      - guides/designers.md
      - guides/printing.md
      - guides/own-clues.md
      - guides/simulation.md
  - Reference:
      - reference/commands.md
      - reference/options.md
      - reference/game-file.md
      - reference/library.md
      - reference/api.md
      - repository/CHANGELOG.md
  - How it works:
      - how-it-works.md
      - benchmarks.md
      - contributing.md
  - En français:
      - demarrage-rapide.md
