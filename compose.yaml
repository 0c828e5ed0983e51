# Two servers behind nginx, on Redis and PostgreSQL. See docs/deployment.md.
name: facedown

x-server: &server
  build: .
  restart: unless-stopped
  init: true
  stop_grace_period: 30s
  env_file: [{ path: .env, required: false }]
  # For backups and exports, which would otherwise go with the container.
  volumes: [data:/app/data]
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_healthy }

# These win over .env.
x-settings: &settings
  HOST: 0.0.0.0
  PORT: "2567"
  DATABASE_URL: postgres://facedown:${POSTGRES_PASSWORD:?set it in .env}@postgres/facedown
  REDIS_URL: redis://redis
  TRUST_PROXY: "1"
  OPERATOR_TOKEN: ${OPERATOR_TOKEN:-}
  ALLOWED_ORIGINS: ${ALLOWED_ORIGINS:-}

services:
  server-1:
    <<: *server
    environment:
      <<: *settings
      PUBLIC_ADDRESS: ${SITE:-localhost:8080}/node/1
    networks:
      default: { ipv4_address: 172.28.67.11 }

  server-2:
    <<: *server
    environment:
      <<: *settings
      PUBLIC_ADDRESS: ${SITE:-localhost:8080}/node/2
    networks:
      default: { ipv4_address: 172.28.67.12 }

  nginx:
    image: nginx:1.28
    restart: unless-stopped
    ports: ["${HTTP_PORT:-127.0.0.1:8080}:80"]
    volumes:
      - ./deploy/nginx.conf:/etc/nginx/conf.d/default.conf:ro
      - ./deploy/nginx-main.conf:/etc/nginx/nginx.conf:ro
    ulimits:
      nofile: 65536

  redis:
    image: redis:7
    restart: unless-stopped
    # It holds nothing that the servers cannot put back.
    command: [redis-server, --save, ""]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 2s

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: facedown
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=facedown]
      interval: 2s
      start_period: 60s

volumes:
  data:
  postgres:

networks:
  default:
    ipam:
      # The servers' addresses are fixed, since nginx would look a name up only once.
      config: [{ subnet: 172.28.67.0/24, ip_range: 172.28.67.128/25 }]
