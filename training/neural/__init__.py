"""NNGLM and NNJM, trained in torch."""
