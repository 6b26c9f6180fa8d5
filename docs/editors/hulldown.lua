-- Hulldown for Neovim 0.11 or later.
vim.filetype.add({ extension = { rules = "hulldown" } })

vim.lsp.config("hulldown", { cmd = { "hulldown", "lsp" }, filetypes = { "hulldown" } })
vim.lsp.enable("hulldown")

vim.api.nvim_create_autocmd("FileType", {
  pattern = "hulldown",
  command = [[setlocal commentstring=//\ %s expandtab shiftwidth=2]],
})
