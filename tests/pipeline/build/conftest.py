import pytest


@pytest.fixture
def ours(invented):
    return invented(3)


@pytest.fixture
def store(empty_store, small_lexicon):
    """With English in place, a build need not make it."""
    empty_store.publish([small_lexicon("eng", good=0.6)], {})
    return empty_store
