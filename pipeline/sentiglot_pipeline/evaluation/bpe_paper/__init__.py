"""The BPE paper's evaluations (section 5), beside its published figures."""
