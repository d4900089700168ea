"""A file's values change, and its comments stay."""

import tomllib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support import EXAMPLES
from warwright.formats.comments import rewritten

FILE = """\
# My army
name = "Host #1"  # not final
units = [  # in order
  # Core
  "20 Spears",  # painted
  "10 Bows",
  # Special
  "5 Knights, standard",  # borrowed
]
stats = { M = 4, WS = 3 }  # a guess

# The first design
[[designs]]
name = "Spears"  # long ones
rules = ["Drilled"]

[designs.steed]
M = 8  # quick

[[designs]]
name = "Bows"
points = 70  # too many?
"""
COMMENTS = [line[line.rindex("# ") :] for line in FILE.splitlines() if "# " in line]
RECORD = tomllib.loads(FILE)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Host", "Horde"),
        ("20 Spears", "25 Spears, musician"),
        ("WS = 3", "WS = 4"),
        ("M = 8", "M = 9"),
        ("points = 70", "points = 65"),
        ('["Drilled"]', '["Drilled", "Brave"]'),
        ('  "10 Bows",\n', ""),
        ('  "10 Bows",\n', '  "10 Bows",\n  "1 Giant",\n'),
    ],
)
def test_only_the_value_changes(old, new):
    assert rewritten(FILE, tomllib.loads(FILE.replace(old, new))) == FILE.replace(old, new)


@pytest.mark.parametrize("path", sorted(EXAMPLES.glob("*.toml")), ids=lambda path: path.stem)
def test_saving_what_was_read_changes_nothing(path):
    assert rewritten(path.read_text(), tomllib.loads(path.read_text())) == path.read_text()


def test_comments_follow_an_entry_that_moves():
    new = rewritten(FILE, RECORD | {"units": RECORD["units"][::-1]})
    assert '# in order\n  # Special\n  "5 Knights, standard",  # borrowed\n  "10 Bows"' in new


def test_the_comments_of_what_is_removed_go_to_the_foot():
    new = rewritten(FILE, RECORD | {"units": RECORD["units"][1:]})
    assert new.endswith("# too many?\n\n# Core\n# painted\n")


def test_a_file_that_is_not_toml_still_gives_up_its_comments():
    assert rewritten("a = [ # mine", {"format": 1}) == "format = 1\n\n# mine\n"


KEYS = st.sampled_from(["name", "units", "stats", "designs", "steed", "M", "a b", "a.b", ""])
VALUES = st.recursive(
    st.integers(0, 3) | st.booleans() | st.sampled_from(["20 Spears", '"#\n\x1b\\', 1.5]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=8,
)


@settings(max_examples=40)
@given(st.dictionaries(KEYS, VALUES, max_size=3), st.sets(KEYS, max_size=2))
def test_any_change_keeps_every_value_and_every_comment(changes, removed):
    record = {key: value for key, value in (RECORD | changes).items() if key not in removed}
    new = rewritten(FILE, record)
    assert tomllib.loads(new) in (record, {"format": 1, **record})
    assert [comment for comment in COMMENTS if comment not in new] == []
