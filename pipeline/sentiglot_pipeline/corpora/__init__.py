"""Sources and their readers."""
