"""The extension in Chromium: how soon a front page is treated, and how soon the label shows."""

import tempfile
from statistics import median

from tests.support.browser import Chromium, chromium
from tests.support.service import running_service
from tests.support.site import BAD, MIXED, QUAKE, Site, article_page, front_page, running_site

from .harness import report

RUNS = 5
# Noted by the page itself: when each card was treated, and every task of 50 ms or more.
# Tasks count from its first frame on: that frame is as long without the extension.
WATCH = """<script>
const [treated, tasks] = [new Map(), []];
let ready, drawn;
addEventListener("DOMContentLoaded", () => {
  ready = performance.now();
  requestAnimationFrame(() => setTimeout(() => (drawn = performance.now())));
});
new MutationObserver((records) => {
  for (const { target } of records) treated.set(target, performance.now());
}).observe(document, { subtree: true, attributeFilter: ["data-newsgauge"] });
new PerformanceObserver((list) => tasks.push(...list.getEntries())).observe({ type: "longtask" });
</script></head>"""
MEASURE = """(() => {
  const onScreen = [...treated].filter(([card]) => card.getBoundingClientRect().top < innerHeight);
  return {
    screen: Math.max(...onScreen.map(([, time]) => time)) - ready,
    all: Math.max(...treated.values()) - ready,
    drawn: drawn - ready,
    tasks: tasks.filter((task) => task.startTime >= drawn).map((task) => task.duration),
  };
})()"""


def front_page_run(browser: Chromium, site: Site, size: int, run: int) -> dict:
    """Every headline is new, so nothing comes from the cache."""
    titles = [f"{MIXED[number % 8]}, report {size + run}-{number} says" for number in range(size)]
    titles[-1] = f"{BAD[0]}, last report {size + run} says"
    tab = browser.open(site.add(front_page(titles).replace("</head>", WATCH)))
    tab.page.wait_for_selector(f"#card-{size - 1}[data-newsgauge]", state="attached")
    measured = tab.run(MEASURE)
    browser.close_tabs()
    return measured


def popup_run(browser: Chromium, site: Site, paragraphs: int) -> float:
    """From the popup starting to load until the label is drawn."""
    body = [f"On day {number + 2}: {QUAKE[number % 6]}" for number in range(paragraphs)]
    tab = browser.open(site.add(article_page(BAD[0], body)))
    browser.click_icon(tab)
    drawn = browser.control.run(
        """await new Promise(function look(resolve) {
          const [popup] = chrome.extension.getViews({ type: "popup" });
          if (popup?.document.querySelector(".verdict")) resolve(popup.performance.now());
          else setTimeout(look, 5, resolve);
        })"""
    )
    browser.close_tabs()
    return drawn


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        running_site() as site,
        running_service(f"{folder}/home", "--no-watch") as service,
        chromium(f"{folder}/profile", site) as browser,
    ):
        browser.reset(service)
        for paragraphs in (24, 240):
            time = median(popup_run(browser, site, paragraphs) for _ in range(RUNS))
            report(f"popup opened to label drawn, {paragraphs} paragraphs", f"{time:.0f} ms")
        browser.switch_on(site.add(""))
        for size in (100, 1000):
            runs = [front_page_run(browser, site, size, run) for run in range(RUNS)]
            screen, whole, drawn = (
                median(run[key] for run in runs) for key in ("screen", "all", "drawn")
            )
            own = f"the page's own first frame: {drawn:.0f} ms"
            tasks = [duration for run in runs for duration in run["tasks"]]
            longest = f"{len(tasks)}, the longest {max(tasks):.0f} ms" if tasks else "none"
            report(f"first screen treated, {size:,} headlines", f"{screen:.0f} ms", own, "200 ms")
            report(f"whole page treated, {size:,} headlines", f"{whole:.0f} ms")
            report(f"tasks over 50 ms in {RUNS} loads, {size:,} headlines", longest, "", "none")
