"""From a text to a document: its tokens, their entries, and the rules that act between them."""
