---@type vim.lsp.Config
return {
  -- Not `python -m`, which would import a project's own `engine` package in place of ours.
  cmd = { 'gec-lsp', '--stdio' },
  filetypes = {
    'asciidoc', 'bib', 'gitcommit', 'html', 'htmldjango', 'markdown', 'mdx', 'org', 'plaintex',
    'quarto', 'rmd', 'rnoweb', 'rst', 'tex', 'text', 'typst', 'xhtml',
    -- Comments and docstrings:
    'ada', 'arduino', 'awk', 'bash', 'bzl', 'c', 'cfg', 'clojure', 'cmake', 'coffee', 'cpp',
    'crystal', 'cs', 'css', 'cuda', 'd', 'dart', 'dockerfile', 'dosbatch', 'dosini', 'editorconfig',
    'elisp', 'elixir', 'elm', 'erlang', 'fish', 'fortran', 'fsharp', 'gdscript', 'gleam', 'glsl',
    'go', 'graphql', 'groovy', 'haskell', 'haxe', 'hcl', 'hlsl', 'java', 'javascript',
    'javascriptreact', 'jproperties', 'json5', 'jsonc', 'jsonnet', 'julia', 'kotlin', 'lean',
    'less', 'lisp', 'lua', 'luau', 'make', 'matlab', 'meson', 'mysql', 'nginx', 'nim', 'nix',
    'objc', 'objcpp', 'ocaml', 'octave', 'odin', 'pascal', 'perl', 'php', 'plsql', 'prolog',
    'proto', 'ps1', 'puppet', 'purescript', 'pyrex', 'python', 'r', 'racket', 'ruby', 'rust',
    'sass', 'scala', 'scheme', 'scss', 'sh', 'solidity', 'sql', 'starlark', 'svelte', 'swift',
    'systemverilog', 'tcl', 'terraform', 'terraform-vars', 'thrift', 'toml', 'typescript',
    'typescriptreact', 'vala', 'vb', 'verilog', 'vhdl', 'vim', 'vue', 'wgsl', 'xml', 'xsd', 'xslt',
    'yaml', 'zig', 'zsh',
  },
  root_markers = { '.git', '.gec-lsp.toml' },
  -- Neovim refuses an edit made for older text, but only gets the version if it asks.
  capabilities = { workspace = { workspaceEdit = { documentChanges = true } } },
  handlers = {
    -- Neovim's own handler adds a line break, so that each message would wait for Enter.
    ['window/showMessage'] = function(_, params)
      local levels = vim.log.levels
      vim.notify(params.message, ({ levels.ERROR, levels.WARN })[params.type] or levels.INFO)
    end,
  },
}
