"""The manual's examples run, its commands exist and its links lead somewhere."""

import json
import re
import shlex
from pathlib import Path

import click
import pytest

from newsgauge.cli import main
from tests.support.service import call, running_service

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *ROOT.glob("docs/*.md"), *ROOT.glob("models/*/README.md")]


def blocks(language):
    pattern = re.compile(rf"^```{language}\n(.*?)^```", re.DOTALL | re.MULTILINE)
    return [block for page in sorted(PAGES) for block in pattern.findall(page.read_text("utf-8"))]


def commands(program):
    lines = (line for block in blocks("sh") for line in block.splitlines())
    split = (shlex.split(line, comments=True) for line in lines)
    return [words[1:] for words in split if words and Path(words[0]).name == program]


@pytest.mark.parametrize("code", blocks("python"))
def test_python_examples_run(code):
    assert "assert " in code, "an example shows its result"
    exec(code, {})


@pytest.mark.parametrize("arguments", commands("newsgauge"), ids=" ".join)
def test_commands_and_their_options_exist(arguments):
    command = main.get_command(click.Context(main), arguments[0])
    known = {name for option in command.params for name in option.opts + option.secondary_opts}
    assert {word for word in arguments if re.match(r"--?\w", word)} <= known


def test_curl_examples_get_a_verdict(home):
    assert commands("curl")
    with running_service(home, "--no-watch") as url:
        for address, _, body in commands("curl"):
            status, reply = call(address.replace("http://127.0.0.1:8417", url), json.loads(body))
            assert status == 200 and '"label": "good"' in json.dumps(reply)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    for link in re.findall(r'(?:\]\(|src=")(?!http)([^)"]+)', page.read_text("utf-8")):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        assert target.exists(), link
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8").lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings], link
