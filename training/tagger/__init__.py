"""The context tagger: a pretrained encoder, fine-tuned to tag edits and exported to ONNX."""
