"""What `/metrics` reports. It counts no moves: a count that rose would tell of a secret one."""

from collections.abc import Callable, Iterator

from prometheus_client import CollectorRegistry, ProcessCollector
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from gm_bot.host.club import Club
from gm_bot.web.feeds import Feeds


class _BotCollector(Collector):
    def __init__(self, club: Club, feeds: Feeds, connections: Callable[[], int]) -> None:
        self._club = club
        self._feeds = feeds
        self._connections = connections

    def collect(self) -> Iterator[Metric]:
        tables = self._club.tables
        yield GaugeMetricFamily("gm_irc_online", "1 while signed on", self._club.network.online)
        yield GaugeMetricFamily("gm_database_writable", "1 unless the last write failed", tables.writable)
        yield GaugeMetricFamily(
            "gm_live_tables", "Open tables and games in play", sum(t.record.is_live for t in tables)
        )
        yield GaugeMetricFamily(
            "gm_waiting_announcements",
            "Channel lines not yet sent",
            sum(tables.outbox.backlog(t, None) for t in tables),
        )
        yield GaugeMetricFamily("gm_web_viewers", "Open live pages", self._feeds.readers)
        yield CounterMetricFamily("gm_irc_connections", "Connections made", self._connections())
        yield CounterMetricFamily("gm_games_ended", "Games finished or aborted", tables.counts["games ended"])
        yield CounterMetricFamily("gm_failed_saves", "Transactions that failed", tables.counts["failed saves"])
        yield CounterMetricFamily("gm_faults", "Exceptions in games and commands", tables.counts["faults"])


def registry_for(club: Club, feeds: Feeds, connections: Callable[[], int]) -> CollectorRegistry:
    registry = CollectorRegistry()
    registry.register(_BotCollector(club, feeds, connections))
    ProcessCollector(registry=registry)
    return registry
