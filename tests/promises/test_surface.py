"""A program written against a release keeps working. tests/web/ pins the server's routes."""

from tests.promises.surface import promised, surface


def test_nothing_that_was_promised_is_gone():
    assert sorted(promised() - surface()) == []


def test_nothing_becomes_public_by_accident():
    """If it is meant to last, run `python -m tests.promises.surface`."""
    assert sorted(surface() - promised()) == []
