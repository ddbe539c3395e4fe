# A second bot, with settings from second.env. Copy this to compose.override.yaml, beside compose.yaml.
services:
  second:
    extends:
      file: compose.yaml
      service: bot
    env_file: !override second.env
    volumes: !override
      - second-data:/data
    ports: !override
      - "127.0.0.1:8081:8080"

volumes:
  second-data:
