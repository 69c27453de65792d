vim.api.nvim_create_user_command('GecLspFixAll', function()
  require('gec_lsp').fix_all()
end, { desc = 'Make every confident grammar fix in this buffer' })

vim.api.nvim_create_user_command('GecLspStatus', function()
  require('gec_lsp').status()
end, { desc = 'Say whether gec-lsp checks this buffer' })
