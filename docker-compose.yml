name: kljuc

x-kljuc: &kljuc
  build: &build
    context: .
    args:
      NEURAL: ${KLJUC_NEURAL:-}
  init: true
  restart: unless-stopped
  stop_grace_period: 30s
  environment:
    KLJUC_DATABASE_URL: postgresql://kljuc@postgres/kljuc
    KLJUC_DATABASE_PASSWORD_FILE: /secrets/password
    KLJUC_TAGGER: apertium
    KLJUC_APERTIUM_URL: http://apertium:2737
  volumes:
    - data:/data
    - secrets:/secrets:ro
    # It starts as a copy of the image's. What must be compiled again, for another kind of
    # processor, then outlives the container.
    - cache:/home/kljuc/.cache/kljuc
  depends_on:
    postgres: { condition: service_healthy }
    apertium: { condition: service_healthy }

services:
  api:
    <<: *kljuc
    command: [kljuc, serve, --host, 0.0.0.0, --no-worker]
    ports:
      - 127.0.0.1:8000:8000
    healthcheck:
      test: [CMD, env, "no_proxy=*", python, -c, "import urllib.request as u; u.urlopen('http://127.0.0.1:8000/readyz')"]
      interval: 5s
      timeout: 10s
      start_period: 5m

  worker:
    <<: *kljuc
    command: [kljuc, worker]

  # Makes the database's password at the first start, and leaves it alone afterwards.
  password:
    build: *build
    command:
      - sh
      - -c
      - >-
        test -s /secrets/password
        || python -c 'import secrets; print(secrets.token_hex(24))' > /secrets/password
    volumes:
      - secrets:/secrets

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: kljuc
      POSTGRES_PASSWORD_FILE: /secrets/password
    volumes:
      - database:/var/lib/postgresql/data
      - secrets:/secrets:ro
    depends_on:
      password: { condition: service_completed_successfully }
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, kljuc]
      interval: 3s
      start_period: 1m

  apertium:
    build: deploy/apertium
    init: true
    restart: unless-stopped
    healthcheck:
      test: [CMD, env, "no_proxy=*", python3, -c, "import urllib.request as u; u.urlopen('http://127.0.0.1:2737/listPairs')"]
      interval: 5s
      timeout: 10s
      start_period: 1m

volumes:
  cache:
  data:
  database:
  secrets:
