"""Scenes on a Ninth Age table."""

from functools import partial

from tests.battles import regiments

scene = partial(regiments.scene, "t9a")
