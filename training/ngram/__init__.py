"""N-gram language models, estimated by KenLM."""
