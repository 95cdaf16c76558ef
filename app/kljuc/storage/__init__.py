"""What is kept between runs: model bundles."""
