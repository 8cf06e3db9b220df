name: sentiglot

x-database: &database
  SENTIGLOT_DATABASE_URL: postgresql://sentiglot@database/sentiglot
  # Kept out of the address, so that it may hold any character.
  PGPASSWORD: &password ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD, for example in a file named .env}

x-after-database: &after-database
  database:
    condition: service_healthy

services:
  # It publishes no port.
  database:
    image: postgres:17
    environment:
      POSTGRES_USER: sentiglot
      POSTGRES_PASSWORD: *password
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "sentiglot"]
      interval: 3s
      retries: 20
    restart: unless-stopped

  api:
    build: .
    environment: *database
    env_file:
      - path: sentiglot.env
        required: false
    depends_on: *after-database
    ports:
      - "127.0.0.1:8000:8000"
    stop_grace_period: 35s
    restart: unless-stopped

  pipeline:
    profiles: [pipeline]
    build:
      context: .
      args:
        EXTRAS: "[pipeline]"
    entrypoint: [sentiglot-pipeline]
    command: [--help]
    environment: *database
    depends_on: *after-database
    healthcheck:
      disable: true
    volumes:
      - ${CORPUS_DIR:-./corpus}:/corpus:ro
      - pipeline:/data

volumes:
  database:
  pipeline:
