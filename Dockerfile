FROM python:3.11-slim AS build
WORKDIR /src
COPY . .
RUN python -m venv /opt/newsgauge \
 && /opt/newsgauge/bin/pip install --no-cache-dir --constraint constraints.txt ".[postgres]"

FROM python:3.11-slim
RUN useradd --uid 10001 --create-home newsgauge \
 && install --directory --owner newsgauge --group newsgauge /data
COPY --from=build /opt/newsgauge /opt/newsgauge
ENV PATH="/opt/newsgauge/bin:$PATH" NEWSGAUGE_HOME=/data
USER 10001
WORKDIR /data
VOLUME /data
EXPOSE 8417
HEALTHCHECK --start-period=15s CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8417/healthz', timeout=5)"]
# The token is made at the first start: `docker exec NAME cat /data/token` shows it.
CMD ["newsgauge", "serve", "--host", "0.0.0.0", "--token-file", "/data/token"]
