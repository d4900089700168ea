"""A program that follows the manual keeps working. What the manual does not show may change."""

from tests.promises.surface import promised, shown, surface


def test_nothing_that_was_promised_is_gone():
    assert sorted(promised() - surface()) == []


def test_what_the_manual_shows_is_promised():
    """If this fails, run `python -m tests.promises.surface`."""
    assert sorted(shown() - promised()) == []
