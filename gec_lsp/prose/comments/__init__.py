"""Comments and docstrings in source code, and commit messages, which are written like them."""
