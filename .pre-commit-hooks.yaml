- id: gec-lsp
  name: gec-lsp
  description: Check the English in documents, comments and docstrings.
  entry: gec-lsp check --skip-unknown
  language: python
  # Older versions know these stages by other names.
  minimum_pre_commit_version: "3.2.0"
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  types: [text]
  # A check of the whole folder passes over these too, so the baseline does not know them.
  exclude: (^|/)(\.(?!github/)|node_modules/)
  # gec-lsp spreads the files over the cores itself.
  require_serial: true
- id: gec-lsp-commit-message
  name: gec-lsp (commit message)
  description: Check the English in the commit message.
  entry: gec-lsp check --language gitcommit
  language: python
  minimum_pre_commit_version: "3.2.0"
  stages: [commit-msg]
