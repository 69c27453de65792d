local M = {}

local function report_doctor(cmd)
  -- `doctor` takes the server's flags, so that it loads the same model.
  local command = vim.tbl_map(function(word)
    return word == '--stdio' and 'doctor' or word
  end, cmd)
  local result = vim.system(command, { text = true }):wait()
  local output = vim.trim(result.stdout .. result.stderr)
  if result.code == 0 then
    vim.health.ok(output)
  else
    vim.health.error(output)
  end
end

function M.check()
  vim.health.start('gec-lsp')
  if vim.fn.has('nvim-0.11') == 0 then
    vim.health.error('Neovim 0.11 or later is needed')
    return
  end

  local cmd = vim.lsp.config.gec_lsp.cmd
  if type(cmd) ~= 'table' then
    vim.health.info('The server is started by a function, which cannot be checked')
  elseif vim.fn.executable(cmd[1]) == 1 then
    vim.health.ok('Server: ' .. vim.fn.exepath(cmd[1]))
    report_doctor(cmd)
  else
    vim.health.error(cmd[1] .. ' was not found', {
      'Run `pipx install .` in a clone of the gec-lsp repository.',
      'Or give its path: see :help gec-lsp-settings',
    })
  end

  if #vim.lsp.get_clients({ name = 'gec_lsp' }) > 0 then
    vim.health.ok('The server is running')
  else
    vim.health.info("The server is not running. Call vim.lsp.enable('gec_lsp') and open a text file.")
  end
end

return M
