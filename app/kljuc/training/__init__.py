"""From an archive of documents to a model bundle."""
