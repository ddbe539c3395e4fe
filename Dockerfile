# Any Debian-based image with Python 3.11 or later will do as BASE.
ARG BASE=python:3.13-slim

# hadolint ignore=DL3006
FROM ${BASE} AS build
WORKDIR /source
COPY . .
# Each folder in own-games/, if there is one, is a game's package.
RUN python3 -m venv /opt/gm-bot \
    && if [ -d own-games ]; then find ./own-games -mindepth 1 -maxdepth 1 -type d; fi > own-games.txt \
    && /opt/gm-bot/bin/pip install --no-cache-dir --constraint constraints.txt --requirement own-games.txt . \
    && /opt/gm-bot/bin/pip uninstall --yes pip setuptools

# hadolint ignore=DL3006
FROM ${BASE}
RUN useradd --uid 10001 --user-group --no-create-home --home-dir /data gm \
    && install --directory --owner gm --group gm --mode 0700 /data
COPY --from=build /opt/gm-bot /opt/gm-bot
ENV PATH=/opt/gm-bot/bin:$PATH \
    GM_DATABASE__PATH=/data/gm.sqlite3 \
    GM_WEB__HOST=0.0.0.0
USER 10001:10001
WORKDIR /data
VOLUME /data
EXPOSE 8080
HEALTHCHECK --interval=30s --timeout=10s --start-period=60s CMD ["gm-bot", "health"]
ENTRYPOINT ["gm-bot"]
CMD ["run"]
