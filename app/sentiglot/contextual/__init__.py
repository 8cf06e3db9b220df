"""The methods `contextual` and `cascade`, which read a text with a neural sentence encoder.

    text ─▶ passages ─▶ encoder ─▶ vector ─▶ head ─▶ probabilities
      └───▶ lexicon ─▶ `weighted` ───────────┘

The encoder is frozen, and the user downloads it. The head is ours, and is part of a release.
This file imports nothing, so that a caller of the other methods does not wait for it.
"""

# Both methods are `auto` in a language where the encoder is no gain.
CONTEXTUAL_METHODS = ("contextual", "cascade")

# The head's name as a model, and that of the shared lexicon that holds nothing but the head.
HEAD = "contextual"

# The encoders that `download-model` prepares. The bundled head was fitted on the first.
ENCODERS = {
    "mpnet": "sentence-transformers/paraphrase-multilingual-mpnet-base-v2"
    "@4328cf26390c98c5e3c738b4460a05b95f4911f5",
    "minilm": "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
    "@e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
}

INSTALL = "pip install 'sentiglot[contextual]'"
