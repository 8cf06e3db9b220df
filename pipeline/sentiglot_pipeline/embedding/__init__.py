"""The BPE paper: segmentation, the sentence-ID space, transfer and adaptation."""
