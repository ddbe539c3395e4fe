"""`gm-bot demo`: a server, the real bot and a terminal client, all on loopback."""
