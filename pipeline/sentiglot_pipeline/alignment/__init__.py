"""The alignment paper: seeds, word alignment and projection."""
