"""The checker as people meet it: prose extraction, the language server and the command line."""

import os

# Before NumPy loads. The networks' products are small, and idle BLAS threads would spin.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
