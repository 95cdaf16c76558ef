"""What is kept between runs: tables, corpora, model bundles and their store."""
