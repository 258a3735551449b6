"""Starting the service at login, in the way each system has for it."""

import os
import plistlib
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_config_path

from newsgauge.errors import NewsgaugeError
from newsgauge.paths import home


class Entry(NamedTuple):
    """A file that says how to start the service, and the commands that put it in and out of use."""

    file: Path
    content: str
    enable: list[list[str]]
    disable: list[str]


def entry(port: int, platform: str = sys.platform) -> Entry:
    """The entry for this Python and today's `NEWSGAUGE_` settings."""
    settings = {name: value for name, value in os.environ.items() if name.startswith("NEWSGAUGE_")}
    settings["NEWSGAUGE_HOME"] = str(home().absolute())
    write = {"darwin": _launchd, "win32": _windows}.get(platform, _systemd)
    return write(["serve", "--port", str(port)], settings)


def install(entry: Entry) -> None:
    remove(entry)
    home().mkdir(parents=True, exist_ok=True)
    entry.file.parent.mkdir(parents=True, exist_ok=True)
    entry.file.touch(mode=0o600)  # the settings may hold a token or a password
    entry.file.write_text(entry.content, encoding="utf-8")
    for command in entry.enable:
        if problem := _run(command):
            remove(entry)
            raise NewsgaugeError(
                f"`{command[0]}` failed, so nothing was installed: {problem}. "
                "Add `newsgauge serve` to your desktop's start-up programs instead."
            )


def remove(entry: Entry) -> bool:
    """Whether there was an entry to remove."""
    if not entry.file.exists():
        return False
    _run(entry.disable)  # which fails harmlessly if the entry is not in use
    entry.file.unlink()
    return True


def _run(command: list[str]) -> str | None:
    """What went wrong, if anything."""
    try:
        done = subprocess.run(command, capture_output=True, text=True, errors="replace")
    except FileNotFoundError:
        return "it is not on this system"
    return (done.stderr.strip() or "it gave no reason") if done.returncode else None


def _systemd(arguments: list[str], settings: dict[str, str]) -> Entry:
    python = _systemd_quoted(sys.executable)
    lines = [
        "[Unit]",
        "Description=newsgauge: nutrition labels for the news",
        "[Service]",
        f"ExecStart={python} -P -m newsgauge {' '.join(arguments)}",
        *(f"Environment={_systemd_quoted(f'{name}={value}')}" for name, value in settings.items()),
        "Restart=on-failure",
        "RestartSec=10",
        "[Install]",
        "WantedBy=default.target",
    ]
    systemctl, unit = ["systemctl", "--user"], "newsgauge.service"
    return Entry(
        user_config_path("systemd") / "user" / unit,
        "\n".join(lines) + "\n",
        enable=[[*systemctl, "daemon-reload"], [*systemctl, "enable", "--now", unit]],
        disable=[*systemctl, "disable", "--now", unit],
    )


def _systemd_quoted(text: str) -> str:
    escapes = str.maketrans({"\\": "\\\\", '"': '\\"', "\n": "\\n", "%": "%%"})
    return f'"{text.translate(escapes)}"'


def _launchd(arguments: list[str], settings: dict[str, str]) -> Entry:
    label, domain = "local.newsgauge", f"gui/{os.getuid()}"
    file = Path.home() / "Library" / "LaunchAgents" / f"{label}.plist"
    job = {
        "Label": label,
        "ProgramArguments": [sys.executable, "-P", "-m", "newsgauge", *arguments],
        "EnvironmentVariables": settings,
        "RunAtLoad": True,
        "KeepAlive": {"SuccessfulExit": False},
        "StandardErrorPath": str(home().absolute() / "service.log"),
    }
    return Entry(
        file,
        plistlib.dumps(job).decode(),
        enable=[["launchctl", "bootstrap", domain, str(file)]],
        disable=["launchctl", "bootout", f"{domain}/{label}"],
    )


def _windows(arguments: list[str], settings: dict[str, str]) -> Entry:
    """The Run key cannot set variables, and pythonw has no console, so a script sees to both."""
    file, log = home().absolute() / "autostart.pyw", home().absolute() / "service.log"
    script = (
        "import os, sys\n"
        "from newsgauge.cli import main\n"
        f"os.environ.update({settings!r})\n"
        f"sys.stdout = sys.stderr = open({str(log)!r}, 'w', 1, 'utf-8')\n"
        f"main({arguments!r})\n"
    )
    value = [r"HKCU\Software\Microsoft\Windows\CurrentVersion\Run", "/v", "newsgauge", "/f"]
    command = subprocess.list2cmdline([Path(sys.executable).with_name("pythonw.exe"), file])
    return Entry(
        file,
        script,
        enable=[["reg", "add", *value, "/d", command]],
        disable=["reg", "delete", *value],
    )
