# The bot at home: npm ci && docker compose up -d --build
name: spellbrawl

services:
  bot:
    build:
      context: .
      dockerfile: infra/Dockerfile
    env_file: .env
    # These win over .env, since the port and the volume below depend on them.
    environment:
      SPELLBRAWL_HOST: 0.0.0.0
      SPELLBRAWL_PORT: '8787'
      SPELLBRAWL_DATA_DIR: /home/node/.spellbrawl
      SPELLBRAWL_HEALTH_FILE: /home/node/healthy
    ports:
      - 127.0.0.1:8787:8787
    volumes:
      # A new volume takes the owner of the folder that it covers, and this one is the bot's user's.
      - data:/home/node
    read_only: true
    cap_drop: [ALL]
    restart: unless-stopped
    # The bot takes up to 25 seconds to finish what it is posting.
    stop_grace_period: 30s
    healthcheck:
      test: find "$$SPELLBRAWL_HEALTH_FILE" -mmin -2 | grep -q .
      interval: 1m
      start_period: 5m
    logging:
      driver: local

volumes:
  data:
