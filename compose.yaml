# Duebook with PostgreSQL. Settings go in .env: see docs/install.md.
name: duebook

services:
  duebook:
    build: .
    env_file: .env
    environment:
      DATABASE_URL: postgresql://duebook@database:5432/duebook
      # Outside the URL, a password may hold any character.
      PGPASSWORD: ${POSTGRES_PASSWORD:?Put one in .env, as from `openssl rand -hex 24`}
      DATA_DIR: /data
      HOST: 0.0.0.0
      PORT: ${PORT:-3000}
    # For a reverse proxy on this machine. A port that Docker opens wider goes round the firewall.
    ports:
      - 127.0.0.1:${PORT:-3000}:${PORT:-3000}
    # Keeps the generated AUTH_SECRET, without which saved passwords cannot be read.
    volumes:
      - data:/data
    read_only: true
    tmpfs:
      - /tmp
    cap_drop:
      - ALL
    init: true
    # Longer than Duebook waits for the writes in flight.
    stop_grace_period: 4m
    restart: unless-stopped
    depends_on:
      database:
        condition: service_healthy

  database:
    image: postgres:17
    environment:
      POSTGRES_USER: duebook
      POSTGRES_DB: duebook
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Put one in .env, as from `openssl rand -hex 24`}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # By TCP, because the server that first creates the database listens on a socket alone.
      test: ["CMD", "pg_isready", "--host=127.0.0.1"]
      interval: 5s
      start_period: 1m
    restart: unless-stopped

volumes:
  data:
  database:
