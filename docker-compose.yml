name: sentiglot

# The owner migrates and builds. Passwords stay out of addresses, so they may hold any character.
x-owner: &owner
  SENTIGLOT_DATABASE_URL: postgresql://sentiglot@database/sentiglot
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

  # It migrates, and ends. `docker compose run --rm owner releases` runs another command.
  owner:
    build: .
    entrypoint: [sentiglot]
    command: [migrate]
    environment: *owner
    depends_on: *after-database
    healthcheck:
      disable: true

  # It makes the role of the API, and ends.
  role:
    image: postgres:17
    command: [psql, "postgresql://sentiglot@database/sentiglot", --file, /reader.sql]
    environment:
      PGPASSWORD: *password
      READER_PASSWORD: &reader-password ${READER_PASSWORD:?Set READER_PASSWORD, for the role of the API}
    volumes:
      - ./deploy/reader.sql:/reader.sql:ro
    depends_on:
      owner:
        condition: service_completed_successfully

  api:
    build: .
    environment:
      SENTIGLOT_DATABASE_URL: postgresql://sentiglot_reader@database/sentiglot
      PGPASSWORD: *reader-password
    env_file:
      - path: sentiglot.env
        required: false
    depends_on:
      role:
        condition: service_completed_successfully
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
    environment: *owner
    depends_on: *after-database
    healthcheck:
      disable: true
    volumes:
      - ${CORPUS_DIR:-./corpus}:/corpus:ro
      - pipeline:/data

volumes:
  database:
  pipeline:
