---@type vim.lsp.Config
return {
  -- Not `python -m`, which would import a project's own `engine` package in place of ours.
  cmd = { 'gec-lsp', '--stdio' },
  filetypes = {
    'asciidoc', 'gitcommit', 'html', 'markdown', 'mdx', 'plaintex', 'quarto', 'rmd', 'rnoweb',
    'rst', 'tex', 'text', 'typst',
    -- Comments and docstrings:
    'bash', 'c', 'cpp', 'cuda', 'go', 'java', 'javascript', 'javascriptreact', 'lua', 'python',
    'rust', 'sh', 'typescript', 'typescriptreact', 'zsh',
  },
  root_markers = { '.git', '.gec-lsp.toml' },
  -- Neovim refuses an edit made for older text, but only gets the version if it asks.
  capabilities = { workspace = { workspaceEdit = { documentChanges = true } } },
}
