# Settings come from gm.env, with .env as a link to it, since Compose looks only there for the ${...} below.
# See docs/operating.md.
#   docker compose up -d                     the bot alone, on a network that you already use
#   docker compose --profile server up -d    with an IRC server of its own
services:
  bot:
    build: .
    env_file: gm.env
    environment:
      GM_WEB__PUBLIC_HOST: ${LAN_ADDRESS:-}
    volumes:
      - data:/data
    ports:
      - "${LAN_ADDRESS:-127.0.0.1}:8080:8080"
    read_only: true
    tmpfs:
      - /tmp
    cap_drop:
      - ALL
    restart: unless-stopped

  irc:
    profiles:
      - server
    build: deploy/ngircd
    ports:
      - "${IRC_ADDRESS:-${LAN_ADDRESS:-127.0.0.1}}:6667:6667"
    restart: unless-stopped

volumes:
  data:
