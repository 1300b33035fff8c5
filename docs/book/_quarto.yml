# build.py copies this file beside the pages, and writes _contents.yml and _data.html.
project:
  type: website
  render:
    - index.md
    - notebooks/*.ipynb
    - notebooks/*.md
    - notebooks/*/*.ipynb
    - docs/*.md
    - datasets/README.md
    - CHANGELOG.md
    - docs/slides/index.md
    - docs/slides/*.qmd
  resources:
    - book.js
    - exercises.json

metadata-files:
  - _contents.yml

website:
  title: treekit
  page-navigation: true
  sidebar:
    style: docked
    search: true
    collapse-level: 2

# Read Markdown as Jupyter and GitHub do.
from: markdown+gfm_auto_identifiers+lists_without_preceding_blankline-citations-implicit_figures-fancy_lists-subscript-superscript
# The browser draws MathML itself, so formulas need no script from the web.
html-math-method: mathml

format:
  html:
    theme:
      light: [default, book.scss, exercises.scss]
      dark: [default, book.scss, exercises.scss, dark.scss]
    include-in-header: [_data.html, _head.html]
    respect-user-color-scheme: true
    highlight-style: a11y
    tbl-colwidths: false
    toc: true
    toc-depth: 2
    grid:
      sidebar-width: 290px
      body-width: 900px
      margin-width: 200px
