"""Debian's Chromium. Tests skip without it, unless WARWRIGHT_NEEDS_BROWSER is set."""

import os
import shutil
from contextlib import contextmanager

import pytest

DESKTOP = {"viewport": {"width": 1400, "height": 900}}
PHONE = {"viewport": {"width": 375, "height": 800}, "has_touch": True, "color_scheme": "dark"}
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
# With no graphics card, Chromium would act as one in software.
FRUGAL = ["--disable-gpu", "--disable-software-rasterizer"]


@contextmanager
def chromium():
    give_up = pytest.fail if os.environ.get("WARWRIGHT_NEEDS_BROWSER") else pytest.skip
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        give_up("Playwright is not installed")
    # The shell is the same engine without the browser's own windows, and takes far less CPU.
    if not (program := shutil.which("chromium-headless-shell") or shutil.which("chromium")):
        give_up("chromium is not on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=[*QUIET, *FRUGAL])
