# Two nodes on ports 8001 and 8002 of this machine, for deploy/nginx.conf to put in front.

x-node: &node
  build: .
  restart: unless-stopped
  stop_grace_period: 15s
  environment:
    UNDERCUT_DATABASE: postgresql://undercut@postgres/undercut
    PGPASSWORD: ${POSTGRES_PASSWORD:?choose a password}
    UNDERCUT_REDIS: redis://redis
    # Connections from the host arrive from this network's gateway.
    UNDERCUT_TRUSTED_PROXY: 172.29.77.1
  depends_on:
    postgres:
      condition: service_healthy

services:
  node1:
    <<: *node
    ports: ["127.0.0.1:8001:8000"]
  node2:
    <<: *node
    ports: ["127.0.0.1:8002:8000"]
  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: undercut
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?choose a password}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: ["CMD", "pg_isready", "-h", "127.0.0.1", "-U", "undercut"]
      interval: 2s
      retries: 30
  redis:
    image: redis:7
    restart: unless-stopped
    command: ["redis-server", "--save", ""]

networks:
  default:
    ipam:
      config:
        - subnet: 172.29.77.0/24
          gateway: 172.29.77.1

volumes:
  postgres:
