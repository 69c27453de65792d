"""From a document to its findings. The server and the command line share this."""
