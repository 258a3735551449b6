# One service for a household or newsroom, with its store in PostgreSQL. See docs/service.md.
services:
  newsgauge:
    build: .
    init: true
    restart: unless-stopped
    ports:
      - "8417:8417"
    environment:
      NEWSGAUGE_DATABASE_URL: postgresql://newsgauge@database/newsgauge
      # Apart from the address, so that the password needs no escaping.
      PGPASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in a file named .env}
    volumes:
      - data:/data
    depends_on:
      database:
        condition: service_healthy

  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: newsgauge
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in a file named .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "newsgauge"]
      interval: 5s
      retries: 12

volumes:
  data:
  database:
