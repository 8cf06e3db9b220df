"""One module for each format of Bible. Each has `read(path) -> Reading`."""
