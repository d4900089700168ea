"""Debian's Chromium. Tests skip without it, unless WARWRIGHT_NEEDS_BROWSER is set."""

import os
import shutil
from contextlib import contextmanager

import pytest

DESKTOP = {"viewport": {"width": 1400, "height": 900}}
PHONE = {"viewport": {"width": 375, "height": 800}, "has_touch": True, "color_scheme": "dark"}
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


@contextmanager
def chromium():
    give_up = pytest.fail if os.environ.get("WARWRIGHT_NEEDS_BROWSER") else pytest.skip
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        give_up("Playwright is not installed")
    if not (program := shutil.which("chromium")):
        give_up("chromium is not on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET)
