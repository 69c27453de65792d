local M = {}

--- The server's client in the current buffer. If there is none, this says why.
local function attached_client()
  local client = vim.lsp.get_clients({ name = 'gec_lsp', bufnr = 0 })[1]
  if client then
    return client
  end
  local filetypes = vim.lsp.config.gec_lsp.filetypes
  local reason = 'the server is not running here. See :checkhealth gec_lsp'
  if filetypes and not vim.list_contains(filetypes, vim.bo.filetype) then
    reason = ('gec-lsp is not set up for the filetype “%s”.'):format(vim.bo.filetype)
  end
  vim.notify('gec-lsp: this buffer is not checked, because ' .. reason, vim.log.levels.WARN)
end

local function describe(status, client)
  local lines = vim.list_extend(vim.list_slice(status.problems), status.unread)
  if type(status.notChecked) == 'string' then
    table.insert(lines, 1, ('this buffer is not checked, because %s.'):format(status.notChecked))
  else
    local namespace = vim.lsp.diagnostic.get_namespace(client.id)
    local count = #vim.diagnostic.get(0, { namespace = namespace })
    local summary = 'this buffer is checked. Findings: %d. Sensitivity: %s.'
    table.insert(lines, 1, summary:format(count, status.sensitivity))
  end
  return table.concat(lines, '\n')
end

--- Makes every confident fix in the current buffer. The server says what it did.
function M.fix_all()
  local client = attached_client()
  if client then
    local params = { command = 'gec-lsp.fixDocument', arguments = { vim.uri_from_bufnr(0) } }
    client:request('workspace/executeCommand', params, nil, 0)
  end
end

--- Says whether the current buffer is checked, and if it is not, why.
function M.status()
  local client = attached_client()
  if client then
    client:request('gec-lsp/status', { uri = vim.uri_from_bufnr(0) }, function(_, status)
      vim.notify('gec-lsp: ' .. (status and describe(status, client) or 'please try again.'))
    end, 0)
  end
end

return M
