# Alert rules for Prometheus. They expect the bot to be scraped as the job "gm-bot": see docs/upkeep.md.
groups:
  - name: gm-bot
    rules:
      - alert: GmBotDown
        expr: up{job="gm-bot"} == 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: The bot at {{ $labels.instance }} is not running, or its web pages are off.
      - alert: GmBotOffIrc
        expr: gm_irc_online == 0
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: The bot is off IRC. Its log says why.
      - alert: GmBotCannotSave
        expr: gm_database_writable == 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: The bot cannot write its database, and refuses moves. Check the disk's free space.
      - alert: GmBotMissingChannels
        expr: gm_missing_channels > 0 and gm_irc_online == 1
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: The bot cannot join {{ $value }} of its channels. Its log gives the server's reason.
      - alert: GmBotReconnecting
        expr: increase(gm_irc_connections_total[30m]) > 4
        labels: {severity: warning}
        annotations:
          summary: The bot keeps losing its connection. Its log says why.
      - alert: GmBotFallingBehind
        expr: gm_waiting_announcements > 50 and gm_irc_online == 1
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: The tables have more to say than the server lets through. "gm-bot check" says what to ask for.
      - alert: GmBotFault
        expr: increase(gm_faults_total[15m]) > 0
        labels: {severity: warning}
        annotations:
          summary: A game or a command raised an error. The log says where, and "admin tables" shows what is paused.
      - alert: GmBotBackupFailed
        # A failed backup is tried again each hour.
        expr: increase(gm_failed_backups_total[90m]) > 0
        labels: {severity: warning}
        annotations:
          summary: A scheduled backup failed. The log says why.
