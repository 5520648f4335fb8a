"""The system's Chromium, driven by Playwright. It reaches loopback and nothing else."""

import shutil
from contextlib import contextmanager

from support.systems import skip_without

PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
"""The headless shell opens a page in half the time, having no window to draw around it."""

PATIENCE = 30_000

# Chromium heeds one such list, so this one repeats what matters of Playwright's.
_UNWANTED = [
    *["AimEnabled", "DestroyProfileOnBrowserClose", "HttpsUpgrades", "LensOverlay", "MediaRouter", "PaintHolding"],
    *["AvoidUnnecessaryBeforeUnloadCheckSync", "NetworkTimeServiceQuerying", "OptimizationHints", "Translate"],
    *["AvoidCorsURLLoaderRestartOnRedirect", "ThirdPartyStoragePartitioning"],
    # Each of these starts a process for every new context.
    *["InitialWebUI", "PreloadTopChromeWebUI", "SpareRendererForSitePerProcess"],
    *["WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup", "WebUIOmniboxPopup"],
]
_FLAGS = [
    *["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"],
    *["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"],
    *["--disable-gpu", "--disable-software-rasterizer", "--disable-smooth-scrolling"],
    f"--disable-features={','.join(_UNWANTED)}",
]


@contextmanager
def chromium():
    path = next(filter(None, map(shutil.which, PROGRAMS)), None) or skip_without("no Chromium on PATH")
    try:
        from playwright.sync_api import expect, sync_playwright
    except ModuleNotFoundError:
        skip_without("playwright is not installed")

    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=_FLAGS)
        yield browser
        browser.close()
