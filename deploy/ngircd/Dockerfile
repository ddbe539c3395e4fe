ARG BASE=debian:bookworm-slim
# hadolint ignore=DL3006
FROM ${BASE}
# Debian drops old versions from its archive, so a pinned one would soon stop building.
# hadolint ignore=DL3008
RUN apt-get update \
    && apt-get install --yes --no-install-recommends ngircd \
    && rm -rf /var/lib/apt/lists/*
COPY ngircd.conf /etc/ngircd.conf
USER 39:39
EXPOSE 6667
CMD ["/usr/sbin/ngircd", "--nodaemon", "--config", "/etc/ngircd.conf"]
