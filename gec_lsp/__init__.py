"""The checker as people meet it: prose extraction, the language server and the command line."""
