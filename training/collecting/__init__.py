"""Makes folders of corpora from git histories and downloads, for `mine` and `gather`."""
