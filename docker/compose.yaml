# docker compose -f docker/compose.yaml [--profile metrics] up --build
name: parapet

services:
  server:
    image: parapet-server
    build: {context: .., dockerfile: docker/Dockerfile, target: server}
    ports:
      # Anyone who can reach these ports may join, so they are private unless you say so.
      - "${PARAPET_PUBLISH:-127.0.0.1}:7777:7777/udp"
      - "${PARAPET_PUBLISH:-127.0.0.1}:7778:7778/tcp"
      # Prometheus's page, when it runs.
      - "127.0.0.1:9090:9090/tcp"
    environment:
      PARAPET_WEB: 0.0.0.0:7778
      PARAPET_REPLAY_MAX_MB: "1000"
    volumes:
      - replays:/replays
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    restart: unless-stopped

  bots:
    image: parapet-tools
    build: {context: .., dockerfile: docker/Dockerfile, target: tools}
    command: [bots, --connect, "server:7777", --count, "6"]
    depends_on:
      server: {condition: service_healthy}
    restart: on-failure

  prometheus:
    image: prom/prometheus:v2.53.0
    profiles: [metrics]
    # It shares the server's loopback, so the admin API needs neither a token nor an open port.
    network_mode: service:server
    volumes:
      - ./prometheus.yaml:/etc/prometheus/prometheus.yml:ro
    depends_on:
      server: {condition: service_healthy, restart: true}

volumes:
  replays:
