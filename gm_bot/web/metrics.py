"""What `/metrics` reports. It counts no moves: a count that rose would tell of a secret one."""

from collections.abc import Callable, Iterator

from prometheus_client import CollectorRegistry, ProcessCollector
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from gm_bot.web.site import Site


class _BotCollector(Collector):
    def __init__(self, site: Site, viewers: Callable[[], int]) -> None:
        self._site = site
        self._viewers = viewers

    def collect(self) -> Iterator[Metric]:
        site, counts = self._site, self._site.reception.counts
        live = [table for table in site.reception.tables if table.record.is_live]
        paused = sum(table.record.phase == "playing" and not table.is_running for table in live)
        yield GaugeMetricFamily("gm_irc_online", "1 while signed on", site.chat.online)
        yield GaugeMetricFamily(
            "gm_missing_channels", "Channels that the bot wants and is not in", site.chat.missing_channels
        )
        yield GaugeMetricFamily("gm_database_writable", "1 unless the last write failed", site.reception.is_writable)
        yield GaugeMetricFamily("gm_live_tables", "Open tables and games in play", len(live))
        yield GaugeMetricFamily("gm_paused_tables", "Games that have begun and are not running", paused)
        yield GaugeMetricFamily("gm_waiting_announcements", "Channel lines not yet sent", site.waiting_announcements())
        yield GaugeMetricFamily("gm_web_viewers", "Open live pages", self._viewers())
        yield CounterMetricFamily("gm_irc_connections", "Connections made", site.chat.connections)
        yield CounterMetricFamily("gm_games_ended", "Games finished or aborted", counts["games ended"])
        yield CounterMetricFamily("gm_failed_saves", "Transactions that failed", counts["failed saves"])
        yield CounterMetricFamily("gm_failed_backups", "Scheduled backups that failed", counts["failed backups"])
        yield CounterMetricFamily("gm_faults", "Exceptions in games and commands", counts["faults"])


def registry_for(site: Site, viewers: Callable[[], int]) -> CollectorRegistry:
    registry = CollectorRegistry()
    registry.register(_BotCollector(site, viewers))
    ProcessCollector(registry=registry)
    return registry
