"""The real extension in real browsers, behind one small interface.

Each browser's proxy is the loopback test site, so no request can leave the machine.
"""

import json
import shutil
import time
from contextlib import contextmanager, nullcontext
from pathlib import Path

from newsgauge.paths import shipped

EXTENSION = shipped("extension")
PATIENCE = 60
# Barred in the browsers: the first-run page would call a service of the developer's own there.
USUAL_PORT = 8417


class View:
    """A tab or a popup."""

    def run(self, expression):
        """The value of a JavaScript expression, which may use `await`."""
        raise NotImplementedError

    def until(self, expression):
        """The expression's first true value."""
        deadline = time.monotonic() + PATIENCE
        while not (value := self.run(expression)):
            if time.monotonic() > deadline:
                raise AssertionError(f"never true: {expression}\n{self.text('body')[-1000:]!r}")
            time.sleep(0.1)
        return value

    def text(self, selector):
        return self.until(f"document.querySelector({json.dumps(selector)})?.innerText")

    def shows(self, words):
        self.until(f"document.body?.innerText.includes({json.dumps(words)})")


class Browser:
    """`control` is a page of the extension, kept open to reach its storage."""

    base: str
    control: View
    barred_address = f"http://127.0.0.1:{USUAL_PORT}"

    def open_own(self, name):
        return self.open(f"{self.base}/pages/{name}.html")

    def configure(self, **settings):
        change = f"changeSettings(() => ({json.dumps(settings)}))"
        self.control.run(f"(await import('/shared/settings.js')).{change}")

    def stored(self):
        return self.control.run("chrome.storage.local.get(null)")

    def reset(self, service):
        """No tabs, nothing stored, and only the service's address set."""
        self.close_tabs()
        self.control.run(
            "Promise.all([chrome.storage.local.clear(), chrome.storage.session.clear()])"
        )
        self.control.until(
            "!String((await chrome.permissions.getAll()).origins).includes('.localhost')"
        )
        self.configure(service=service)

    def switch_on(self, url):
        """What the popup's switch does. Only a real click may ask for a permission."""
        pattern = self.control.run(f"(await import('/shared/address.js')).sitePattern('{url}')")
        self.allow(pattern)
        self.control.run("void (window.settings = await import('/shared/settings.js'))")
        switch = f"() => settings.switchSite('{pattern}', true)"
        self.control.run(f"void (document.querySelector('h1').onclick = {switch})")
        self.control.click("h1")
        self.control.until("(await chrome.scripting.getRegisteredContentScripts()).length")

    def badge(self, text):
        """Wait for this badge on the tab opened last. Gives the icon's tooltip."""
        tab = "{ tabId: Math.max(...(await chrome.tabs.query({})).map((tab) => tab.id)) }"
        self.control.until(f"await chrome.action.getBadgeText({tab}) === '{text}'")
        return self.control.run(f"chrome.action.getTitle({tab})")


class ChromiumView(View):
    def __init__(self, page):
        self.page = page
        page.set_default_timeout(PATIENCE * 1000)

    def run(self, expression):
        return self.page.evaluate(f"async () => ({expression})")

    def focus(self):
        self.page.bring_to_front()

    def click(self, selector):
        self.page.locator(selector).first.click(force=True)


class Chromium(Browser):
    def __init__(self, playwright, context, profile):
        self.playwright, self.context = playwright, context
        self._port = (Path(profile) / "DevToolsActivePort").read_text().split()[0]
        self._session = context.browser.new_browser_cdp_session()
        self._popups, self._allowed = [], set()
        worker = (context.service_workers or [context.wait_for_event("serviceworker")])[0]
        self.id = worker.url.split("/")[2]
        self.base = f"chrome-extension://{self.id}"
        while not (welcome := [page for page in context.pages if "welcome" in page.url]):
            context.pages[0].wait_for_timeout(100)
        self.control = ChromiumView(welcome[0])
        self.control.shows("Run the service")

    def open(self, url):
        tab = ChromiumView(self.context.new_page())
        tab.page.goto(url, wait_until="domcontentloaded")
        return tab

    def close_tabs(self):
        while self._popups:
            self._popups.pop().close()
        for page in self.context.pages:
            if page is not self.control.page:
                page.close()

    def allow(self, pattern):
        """Answer the browser's question in advance. It remembers the answer."""
        if pattern in self._allowed:
            return
        self._allowed.add(pattern)
        manager = self.open("chrome://extensions")
        manager.run(f"chrome.developerPrivate.addHostPermission('{self.id}', '{pattern}')")
        manager.page.close()

    def _targets(self, kind):
        return self._session.send("Target.getTargets", {"filter": [{"type": kind}]})["targetInfos"]

    def click_icon(self, tab):
        self.control.run("chrome.extension.getViews({ type: 'popup' }).forEach((p) => p.close())")
        self.control.until("!chrome.extension.getViews({ type: 'popup' }).length")
        tab.focus()
        url = tab.run("location.href")
        (target,) = [found["targetId"] for found in self._targets("tab") if found["url"] == url]
        self._session.send("Extensions.triggerAction", {"id": self.id, "targetId": target})

    def popup(self, tab):
        self.click_icon(tab)
        self.control.until("chrome.extension.getViews({ type: 'popup' })[0]?.document.body && 1")
        # Playwright sees a popup only if it was open before connecting.
        self._popups.append(
            self.playwright.chromium.connect_over_cdp(f"http://127.0.0.1:{self._port}")
        )
        pages = self._popups[-1].contexts[0].pages
        return ChromiumView(next(page for page in pages if "popup.html" in page.url))

    def put_worker_to_sleep(self):
        session = self.context.new_cdp_session(self.control.page)
        session.send("ServiceWorker.enable")
        session.send("ServiceWorker.stopAllWorkers")
        session.detach()


@contextmanager
def chromium(profile, site, *flags, beside=None):
    """`beside` is a Chromium already running, since a thread can hold only one Playwright."""
    from playwright.sync_api import sync_playwright

    arguments = [
        f"--disable-extensions-except={EXTENSION}",
        f"--load-extension={EXTENSION}",
        f"--proxy-server=127.0.0.1:{site.server_port}",
        f"--host-resolver-rules=MAP 127.0.0.1:{USUAL_PORT} ~NOTFOUND",
        "--disable-gpu",
        "--enable-unsafe-extension-debugging",
        "--remote-debugging-port=0",
        "--screen-info={2400x1600}",
        *flags,
    ]
    with nullcontext(beside.playwright) if beside else sync_playwright() as playwright:
        context = playwright.chromium.launch_persistent_context(
            profile,
            executable_path=shutil.which("chromium"),
            args=arguments,
            viewport={"width": 1100, "height": 760},
        )
        try:
            yield Chromium(playwright, context, profile)
        finally:
            context.close()
