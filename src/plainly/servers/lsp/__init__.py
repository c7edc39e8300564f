"""The language server. Only `plainly lsp` imports it."""
