-- A user's session, for `nvim --headless -l`. It runs in a folder with letter.md.
local plugin = arg[1]
vim.opt.runtimepath:append(plugin)
vim.cmd.runtime('plugin/gec_lsp.lua')
vim.cmd('filetype on')
vim.lsp.enable('gec_lsp')
vim.cmd.edit('letter.md')

local function flagged()
  local words = vim.tbl_map(function(d)
    return vim.api.nvim_buf_get_text(0, d.lnum, d.col, d.end_lnum, d.end_col, {})[1]
  end, vim.diagnostic.get(0))
  return table.concat(words, ' ')
end

local function wait_for(what, condition)
  assert(vim.wait(60000, condition, 20), ('%s, with findings at "%s"'):format(what, flagged()))
end

local function expect_findings(words)
  wait_for('no findings at ' .. words, function()
    return flagged() == words
  end)
end

--- Opens the menu of code actions at a word, and chooses once `meanwhile` has run.
local function choose(word, title, meanwhile)
  local done = false
  vim.ui.select = function(items, options, on_choice)
    local item = vim.iter(items):find(function(item)
      return options.format_item(item):find(title, 1, true)
    end)
    if meanwhile then
      meanwhile()
    end
    on_choice(assert(item, title .. ' is not offered'))
    done = true
  end
  assert(vim.fn.search(word, 'cw') > 0)
  vim.lsp.buf.code_action()
  wait_for('no menu', function()
    return done
  end)
end

local function first_line()
  return vim.fn.getline(1)
end

expect_findings('recieve beleive')

-- A fix that was offered before the text changed is refused.
choose('recieve', 'to “receive”', function()
  vim.api.nvim_buf_set_text(0, 0, 0, 0, 0, { '😀 ' })
end)
assert(first_line() == '😀 🎉 You will recieve a letter.', first_line())

choose('recieve', 'to “receive”')
assert(first_line() == '😀 🎉 You will receive a letter.', first_line())
expect_findings('beleive')

choose('beleive', 'project dictionary')
expect_findings('')
assert(vim.fn.readfile('.gec-lsp-dictionary.txt')[1] == 'beleive')

-- Neovim watches no files for the server, and yet the change is seen.
vim.fn.delete('.gec-lsp-dictionary.txt')
expect_findings('beleive')

local told = {}
vim.notify = function(message)
  table.insert(told, message)
end
local function expect_message(command, words)
  told = {}
  vim.cmd(command)
  wait_for('no message with ' .. words, function()
    return table.concat(told):find(words, 1, true)
  end)
end

expect_message('GecLspStatus', 'is checked. Findings: 1.')
expect_message('GecLspFixAll', 'fixed 1 finding;')
assert(vim.fn.getline(3) == 'I believe that it is true.', vim.fn.getline(3))
vim.fn.setline(3, 'I beleive it.')
expect_findings('beleive')

local client = vim.lsp.get_clients({ name = 'gec_lsp' })[1]
client.settings = { ['gec-lsp'] = { categories = { spelling = false }, exclude = {} } }
client:notify('workspace/didChangeConfiguration', { settings = client.settings })
expect_findings('')

client.settings = { ['gec-lsp'] = { exclude = { '*.md' } } }
client:notify('workspace/didChangeConfiguration', { settings = client.settings })
expect_message('GecLspStatus', 'not checked, because the setting “exclude”')

vim.cmd.checkhealth('gec_lsp')
local health
wait_for('no health report', function()
  health = table.concat(vim.fn.getline(1, '$'), '\n')
  return health:find('The server is running')
end)
assert(health:find('default_model') and not health:find('ERROR'), health)

vim.cmd.helptags(plugin .. '/doc')
vim.cmd.help('gec-lsp-settings')
assert(vim.api.nvim_buf_get_name(0):find('gec%-lsp.txt$'))
io.stdout:write('done')
