"""Following and removing sources. The service refuses these requests from other sites."""

from flask import flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from newsgauge.errors import InputError
from newsgauge.store import days, open_store, sources

from .filters import counted
from .overview import home
from .source import store_of


def follow() -> ResponseReturnValue:
    from newsgauge.collect.follow import record

    address, name = (request.form.get(field, "").strip() for field in ("address", "name"))
    full_text = "full_text" in request.form
    try:
        followed = record(open_store(), address, name or None, full_text)
    except InputError as error:
        return home(address=address, name=name, full_text=full_text, error=error), 400
    flash(f"{'Now' if followed.new else 'You are already'} following {followed.source.name}.")
    return _to_front_page()


def follow_starter() -> ResponseReturnValue:
    from newsgauge.collect.follow import record_all
    from newsgauge.collect.opml import starter

    followed = record_all(open_store(), starter(), listed=True)
    flash(f"Now following {counted(len({one.source.id for one in followed}), 'outlet')}.")
    return _to_front_page()


def confirm_removal(source_id: int) -> str:
    with store_of(source_id).read() as connection:
        source = sources.by_id(connection, source_id)
        articles = sum(day.articles for day in days.history(connection, source_id))
    return render_template("dashboard/remove.html", source=source, articles=articles)


def remove(source_id: int) -> ResponseReturnValue:
    with store_of(source_id).write() as connection:
        source = sources.by_id(connection, source_id)
        sources.remove(connection, source_id)
    flash(f"Removed {source.name}.")
    return _to_front_page()


def _to_front_page() -> ResponseReturnValue:
    return redirect(url_for(".home"), 303)
