"""From a corpus folder to a published release, one independent task for each language."""
