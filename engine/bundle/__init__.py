"""The interface between training and the engine: the manifest and the storage formats."""
