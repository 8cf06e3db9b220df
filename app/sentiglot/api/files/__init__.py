"""The routes that take a whole file of texts, as the page sends it. Nothing of it is kept."""
