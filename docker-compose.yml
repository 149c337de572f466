# docs/running/docker.md says how to make the .env file. No secret has a default.
name: winnow

x-database: &database postgres://winnow:${POSTGRES_PASSWORD:?see docs/running/docker.md}@postgres:5432/winnow

x-app: &app # Only migrate builds it: several builds of one name at once can fail.
  image: winnow
  pull_policy: never
  init: true
  restart: unless-stopped
  volumes: [data:/data]
  # Every documented setting can go in .env. Those under "environment" win over it.
  env_file: [.env]
  extra_hosts: ["host.docker.internal:host-gateway"]
  environment:
    DATABASE_URL: *database
    HOST: 0.0.0.0
    PORT: "4780"
    WINNOW_DATA_DIR: /data
    WINNOW_PUBLIC_URL: ${WINNOW_PUBLIC_URL:-http://localhost:4780}
    WINNOW_ZERO_URL: http://zero-cache:4848
    WINNOW_ZERO_KEY: ${WINNOW_ZERO_KEY:?see docs/running/docker.md}
    WINNOW_AUTH_SECRET: ${WINNOW_AUTH_SECRET:?see docs/running/docker.md}
    WINNOW_ENCRYPTION_KEY: ${WINNOW_ENCRYPTION_KEY:?see docs/running/docker.md}
    WINNOW_SETUP_TOKEN: ${WINNOW_SETUP_TOKEN:?see docs/running/docker.md}
    WINNOW_WORKER_PORT: "4781"

x-after-migration: &after-migration
  migrate: {condition: service_completed_successfully}

services:
  postgres:
    image: postgres:17
    restart: unless-stopped
    command: [postgres, -c, wal_level=logical, -c, max_connections=200, -c, max_slot_wal_keep_size=4GB]
    environment:
      POSTGRES_USER: winnow
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?see docs/running/docker.md}
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, winnow]
      interval: 5s
      retries: 24

  migrate:
    <<: *app
    build: .
    pull_policy: build
    restart: "no"
    command: [node, dist/migrate.js]
    depends_on:
      postgres: {condition: service_healthy}

  server:
    <<: *app
    command: [node, dist/server.js]
    depends_on: *after-migration
    ports: ["${WINNOW_LISTEN:-127.0.0.1:4780}:4780"]
    healthcheck:
      test: [CMD, node, -e, "fetch('http://127.0.0.1:4780/api/ready').then(reply => process.exit(reply.ok ? 0 : 1))"]
      interval: 10s
      start_period: 90s

  worker:
    <<: *app
    command: [node, dist/worker.js]
    depends_on: *after-migration
    healthcheck:
      test: [CMD, node, -e, "fetch('http://127.0.0.1:4781').then(reply => process.exit(reply.ok ? 0 : 1))"]
      interval: 10s
      start_period: 90s

  zero-cache:
    <<: *app
    command:
      - node
      - --import=./server/ops/launcher/preload-garbage.js
      - --import=./server/ops/launcher/preload-patches.js
      - node_modules/@rocicorp/zero/out/zero/src/cli.js
    depends_on: *after-migration
    volumes: [replica:/data]
    stop_signal: SIGQUIT
    # It needs no connector's key, and must not reach the server through a proxy.
    env_file: []
    environment:
      # It remembers every row that each browser holds, and Node would stop at 4 GB however much the machine had.
      NODE_OPTIONS: --max-old-space-size=${WINNOW_SYNC_HEAP_MB:-8192}
      ZERO_UPSTREAM_DB: *database
      ZERO_REPLICA_FILE: /data/zero.db
      ZERO_PORT: "4848"
      ZERO_APP_PUBLICATIONS: winnow_sync
      ZERO_QUERY_URL: http://server:4780/api/zero/query
      ZERO_QUERY_API_KEY: ${WINNOW_ZERO_KEY:?see docs/running/docker.md}
      ZERO_QUERY_FORWARD_COOKIES: "true"
      ZERO_MUTATE_URL: http://server:4780/api/zero/mutate
      ZERO_MUTATE_API_KEY: ${WINNOW_ZERO_KEY:?see docs/running/docker.md}
      ZERO_MUTATE_FORWARD_COOKIES: "true"
      ZERO_ADMIN_PASSWORD: ${ZERO_ADMIN_PASSWORD:?see docs/running/docker.md}
      ZERO_AUTH_REVALIDATE_INTERVAL_SECONDS: "20"
      ZERO_AUTH_RETRANSFORM_INTERVAL_SECONDS: "20"
      ZERO_CHANGE_STREAMER_STARTUP_DELAY_MS: "0"
      ZERO_ENABLE_CRUD_MUTATIONS: "false"
      ZERO_ENABLE_TELEMETRY: "false"
      ZERO_LOG_LEVEL: warn
      ZERO_NUM_SYNC_WORKERS: ${ZERO_NUM_SYNC_WORKERS:-1}
    healthcheck:
      test: [CMD, node, -e, "fetch('http://127.0.0.1:4848/keepalive').then(reply => process.exit(reply.ok ? 0 : 1))"]
      interval: 10s
      # Its first copy of a large database takes minutes.
      start_period: 10m

  searxng:
    image: searxng/searxng
    profiles: [search]
    restart: unless-stopped
    environment:
      SEARXNG_SECRET: ${SEARXNG_SECRET:?see docs/running/docker.md}
    configs: [{source: searxng, target: /etc/searxng/settings.yml}]
    healthcheck:
      test: [CMD, wget, -q, --spider, "http://127.0.0.1:8080/healthz"]
      interval: 30s

configs:
  searxng:
    content: |
      use_default_settings: true
      server: {limiter: false}
      search: {formats: [html, json]}

volumes:
  postgres:
  replica:
  data:
