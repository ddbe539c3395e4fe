# A second bot, with settings from second.env. Copy this to compose.override.yaml, beside compose.yaml.
services:
  second:
    extends:
      file: compose.yaml
      service: bot
    env_file: !override second.env
    environment:
      GM_WEB__PORT: 8081  # the same inside as outside, so that its links name its own port
    volumes: !override
      - second-data:/data
    ports: !override
      - "${LAN_ADDRESS:-127.0.0.1}:8081:8081"

volumes:
  second-data:
