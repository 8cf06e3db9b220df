"""Faults that a user can mend. Each message names the bad value and the fix."""


class SentiglotError(Exception):
    """Shown as one line by a command, and as a problem document over HTTP."""

    status = 422
    code = "invalid-input"


class UnknownLanguageError(SentiglotError):
    """The code names no language, or one that the release does not serve."""

    status = 404
    code = "unknown-language"


class UnavailableError(SentiglotError):
    """The method or lexicon does not exist, or not for this language."""

    code = "unavailable"


class TooLargeError(SentiglotError):
    """The input passes a stated limit."""

    status = 413
    code = "too-large"
