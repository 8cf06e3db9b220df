"""The offline pipeline, which induces lexicons and publishes them as releases."""
