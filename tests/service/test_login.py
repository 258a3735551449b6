"""No login manager runs in tests: a script of the same name notes what it is asked."""

import plistlib
import shutil
import subprocess
import sys

import pytest
from click.testing import CliRunner

from newsgauge.cli import main
from newsgauge.service import login

SYSTEMD_ANALYZE = shutil.which("systemd-analyze")


@pytest.fixture(autouse=True)
def asked(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    monkeypatch.setenv("NEWSGAUGE_HOME", str(tmp_path / 'my "100%" news'))
    monkeypatch.setenv("PATH", str(tmp_path))
    for name in ("systemctl", "launchctl", "reg"):
        (tmp_path / name).write_text(f'#!/bin/sh\nprintf "%s\\n" "$*" >> {tmp_path}/asked\n')
        (tmp_path / name).chmod(0o755)
    return tmp_path / "asked"


@pytest.mark.parametrize(
    ("platform", "on", "off"),
    [
        ("linux", "enable", "disable"),
        ("darwin", "bootstrap", "bootout"),
        ("win32", "add", "delete"),
    ],
)
def test_an_entry_is_installed_and_undone(asked, platform, on, off):
    entry = login.entry(9000, platform)
    login.install(entry)
    assert on in asked.read_text().split()
    assert entry.file.stat().st_mode & 0o077 == 0
    assert login.remove(entry)
    assert off in asked.read_text().split()
    assert not entry.file.exists()
    assert not login.remove(entry)


@pytest.mark.skipif(not SYSTEMD_ANALYZE, reason="needs systemd-analyze")
def test_systemd_accepts_the_unit():
    entry = login.entry(9000, "linux")
    login.install(entry)
    verdict = subprocess.run(
        [SYSTEMD_ANALYZE, "verify", entry.file], capture_output=True, text=True
    )
    assert verdict.returncode == 0
    assert "newsgauge.service" not in verdict.stderr
    assert r'my \"100%%\" news"' in entry.content


def test_the_launchd_job_runs_this_python_with_these_settings():
    job = plistlib.loads(login.entry(9000, "darwin").content.encode())
    assert job["ProgramArguments"][0] == sys.executable
    assert job["ProgramArguments"][-3:] == ["serve", "--port", "9000"]
    assert job["EnvironmentVariables"]["NEWSGAUGE_HOME"].endswith('my "100%" news')


def test_the_windows_script_runs_serve_and_keeps_its_output():
    entry = login.entry(-1, "win32")
    login.install(entry)
    subprocess.run([sys.executable, entry.file], env={})
    assert "--port" in entry.file.with_name("service.log").read_text()


def test_without_a_login_manager_nothing_is_left_behind(tmp_path):
    for name in ("systemctl", "launchctl"):
        (tmp_path / name).unlink()
    result = CliRunner().invoke(main, ["autostart"])
    assert (result.exit_code, "nothing was installed" in result.output) == (1, True)
    assert "was not set" in CliRunner().invoke(main, ["autostart", "--undo"]).output
