"""Firefox behind the interface of `browser.py`, through Marionette."""

import json
import shutil
import socket
import subprocess
from contextlib import contextmanager
from pathlib import Path

from .browser import EXTENSION, PATIENCE, USUAL_PORT, Browser, View
from .service import wait_for

_ID = "newsgauge@newsgauge"
# The toolbar and its popups can be reached only through Firefox's internals.
_CLICK_ICON = f"""
const {{ ExtensionParent }} = ChromeUtils.importESModule(
  "resource://gre/modules/ExtensionParent.sys.mjs");
const {{ extension }} = WebExtensionPolicy.getByID("{_ID}");
ExtensionParent.apiManager.global.browserActionFor(extension).triggerAction(window);
"""
_POPUP = """[...document.querySelectorAll(".webextension-popup-browser")]
  .find((found) => found.currentURI?.spec.includes("popup.html"))"""
_IN_POPUP = f"""
const actor = {_POPUP}.browsingContext.currentWindowGlobal.getActor("MarionetteCommands");
return actor.executeScript(arguments[0], [], {{ timeout: 60000 }});
"""


def _script(expression):
    return f"return (async () => ({expression}))()"


class Tab(View):
    def __init__(self, driver, handle):
        self._driver, self.handle = driver, handle

    def run(self, expression):
        self._driver.switch_to_window(self.handle, focus=False)
        return self._driver.execute_script(_script(expression), sandbox=None)

    def focus(self):
        self._driver.switch_to_window(self.handle)

    def click(self, selector):
        self.focus()
        self._driver.find_element("css selector", selector).click()


class Popup(View):
    def __init__(self, in_chrome):
        self._in_chrome = in_chrome

    def run(self, expression):
        return self._in_chrome(_IN_POPUP, _script(expression))

    def click(self, selector):
        self.run(f"document.querySelector({json.dumps(selector)}).click()")


class Firefox(Browser):
    def __init__(self, driver):
        from marionette_driver.addons import Addons

        self.driver = driver
        driver.timeout.script = PATIENCE
        driver.set_window_rect(width=1100, height=900)
        before = set(driver.window_handles)
        Addons(driver).install(str(EXTENSION), temp=True)
        (welcome,) = wait_for(lambda: set(driver.window_handles) - before)
        self.control = Tab(driver, welcome)
        self.control.shows("Run the service")
        self.base = self.control.run("location.origin")

    def _in_chrome(self, script, *arguments):
        with self.driver.using_context("chrome"):
            return self.driver.execute_script(script, arguments, sandbox="system")

    def open(self, url):
        handle = self.driver.open(type="tab", focus=True)["handle"]
        self.driver.switch_to_window(handle)
        self.driver.navigate(url)
        return Tab(self.driver, handle)

    def _close_popup(self):
        self._in_chrome(f"({_POPUP})?.closest('panel')?.hidePopup()")
        wait_for(lambda: self._in_chrome(f"return !{_POPUP}"))

    def close_tabs(self):
        self._close_popup()
        for handle in set(self.driver.window_handles) - {self.control.handle}:
            self.driver.switch_to_window(handle)
            self.driver.close()
        self.driver.switch_to_window(self.control.handle)

    def allow(self, pattern):
        """A preference answers every question."""

    def popup(self, tab):
        """Click the toolbar icon."""
        self._close_popup()
        tab.focus()
        self._in_chrome(_CLICK_ICON)
        wait_for(lambda: self._in_chrome(f"return !!({_POPUP})?.closest('panel[panelopen]')"))
        return Popup(self._in_chrome)

    def put_worker_to_sleep(self):
        self._in_chrome(
            f"return WebExtensionPolicy.getByID('{_ID}').extension.terminateBackground()"
        )


@contextmanager
def firefox(profile, site):
    from marionette_driver.marionette import Marionette

    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    preferences = {
        "marionette.port": port,
        "extensions.webextOptionalPermissionPrompts": False,
        "network.proxy.type": 1,
        "network.proxy.failover_direct": False,
        "network.proxy.allow_bypass": False,
        "network.security.ports.banned": str(USUAL_PORT),
        "network.trr.mode": 5,
        **{f"network.proxy.{kind}": "127.0.0.1" for kind in ("http", "ssl")},
        **{f"network.proxy.{kind}_port": site.server_port for kind in ("http", "ssl")},
    }
    lines = [f'user_pref("{name}", {json.dumps(value)});' for name, value in preferences.items()]
    (Path(profile) / "user.js").write_text("\n".join(lines))
    flags = ["--headless", "--marionette", "--remote-allow-system-access", "--profile", profile]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([shutil.which("firefox-esr"), *flags], **quiet) as process:
        try:
            driver = Marionette("127.0.0.1", port=port)
            driver.raise_for_port(timeout=3 * PATIENCE)
            driver.start_session()
            yield Firefox(driver)
            driver.delete_session()
        finally:
            process.terminate()
