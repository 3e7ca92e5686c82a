openapi: 3.1.0
info:
  title: Parapet admin API
  version: "1"
  description: See admin.md. Any request that a browser sends for a page is refused with 403.
servers:
  - url: http://127.0.0.1:7780
security:
  - token: []
  - {}

paths:
  /healthz:
    get:
      operationId: getHealth
      summary: Whether every shard is ticking
      security: []
      responses:
        "200": {$ref: "#/components/responses/Status"}
        default: {$ref: "#/components/responses/Error"}
  /readyz:
    get:
      operationId: getReadiness
      summary: Whether the server is healthy, and neither draining nor overloaded
      security: []
      responses:
        "200": {$ref: "#/components/responses/Status"}
        default: {$ref: "#/components/responses/Error"}
  /metrics:
    get:
      operationId: getMetrics
      summary: The metrics of metrics.md
      responses:
        "200":
          description: Prometheus text, version 0.0.4
          content:
            text/plain:
              schema: {type: string}
        default: {$ref: "#/components/responses/Error"}
  /v1/matches:
    get:
      operationId: listMatches
      summary: List the running matches
      responses:
        "200":
          description: The matches of every shard
          content:
            application/json:
              schema:
                type: object
                required: [matches]
                properties:
                  matches: {type: array, items: {$ref: "#/components/schemas/Match"}}
        default: {$ref: "#/components/responses/Error"}
    post:
      operationId: createMatch
      summary: Start a match, which ends if nobody joins it in time
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [name]
              additionalProperties: false
              properties:
                name: {type: string, minLength: 1, maxLength: 63, description: At most 63 bytes}
                map: {type: string, maxLength: 31, description: A name in --content-dir}
                rules: {type: string, maxLength: 31, description: A name in --content-dir}
      responses:
        "201": {$ref: "#/components/responses/MatchWithRoster"}
        default: {$ref: "#/components/responses/Error"}
  /v1/matches/{name}:
    parameters:
      - $ref: "#/components/parameters/Name"
      - $ref: "#/components/parameters/Hex"
    get:
      operationId: inspectMatch
      summary: A match and its players
      responses:
        "200": {$ref: "#/components/responses/MatchWithRoster"}
        default: {$ref: "#/components/responses/Error"}
    delete:
      operationId: endMatch
      summary: End a match, and send its clients away
      responses:
        "200": {$ref: "#/components/responses/Status"}
        default: {$ref: "#/components/responses/Error"}
  /v1/matches/{name}/kick:
    parameters:
      - $ref: "#/components/parameters/Name"
      - $ref: "#/components/parameters/Hex"
    post:
      operationId: kickPlayer
      summary: Remove a player
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [player]
              additionalProperties: false
              properties:
                player: {type: integer, minimum: 0, description: As in the roster}
      responses:
        "200": {$ref: "#/components/responses/Status"}
        default: {$ref: "#/components/responses/Error"}
  /v1/drain:
    post:
      operationId: drain
      summary: Take no new matches, and let the running ones finish
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                seconds:
                  type: number
                  minimum: 0
                  maximum: 604800
                  description: How long they may take; otherwise --drain-seconds, or no limit
      responses:
        "202": {$ref: "#/components/responses/Status"}
        default: {$ref: "#/components/responses/Error"}
  /v1/replays:
    get:
      operationId: listReplays
      summary: List up to 100 replays, newest first
      parameters:
        - {name: before, in: query, schema: {type: string}, description: The last page's `next`}
      responses:
        "200":
          description: One page
          content:
            application/json:
              schema:
                type: object
                required: [replays, next]
                properties:
                  replays: {type: array, items: {$ref: "#/components/schemas/Replay"}}
                  next: {type: [string, "null"], description: Null on the last page}
        default: {$ref: "#/components/responses/Error"}
  /v1/replays/{file}:
    get:
      operationId: downloadReplay
      summary: Download a finished replay
      parameters:
        - {name: file, in: path, required: true, schema: {type: string}}
      responses:
        "200":
          description: The file
          content:
            application/octet-stream: {}
        default: {$ref: "#/components/responses/Error"}

components:
  securitySchemes:
    token: {type: http, scheme: bearer, description: The text of --admin-token-file}
  parameters:
    Name: {name: name, in: path, required: true, schema: {type: string}}
    Hex:
      name: hex
      in: query
      schema: {type: string}
      description: The name's bytes in hexadecimal, used instead of the name in the path
  responses:
    Status:
      description: Done, or under way
      content:
        application/json:
          schema:
            type: object
            required: [status]
            properties:
              status: {type: string, enum: [ok, done, draining]}
    Error:
      description: A failure; admin.md lists the statuses
      content:
        application/json:
          schema:
            type: object
            required: [error]
            properties:
              error: {type: string, minLength: 1, description: For people}
    MatchWithRoster:
      description: The match
      content:
        application/json:
          schema:
            allOf:
              - $ref: "#/components/schemas/Match"
              - type: object
                required: [roster]
                properties:
                  roster: {type: array, items: {$ref: "#/components/schemas/Player"}}
  schemas:
    Match:
      type: object
      required: [name, map, rules, shard, port, tick, tick_rate, players, max_players, spectators]
      properties:
        name: {type: string}
        map: {type: string}
        rules: {type: string}
        shard: {type: integer}
        port: {type: integer, description: The UDP port that clients are sent to}
        tick: {type: integer, description: Ticks run so far}
        tick_rate: {type: integer}
        players: {type: integer, description: Including those who are away}
        max_players: {type: integer}
        spectators: {type: integer}
    Player:
      type: object
      required: [player, name, team, kills, deaths, bot, connected, address, round_trip_ms]
      properties:
        player: {type: integer}
        name: {type: string, description: As the player gave it; escape it before showing it}
        team: {type: integer}
        kills: {type: integer}
        deaths: {type: integer}
        bot: {type: boolean}
        connected: {type: boolean}
        address: {type: string, description: Empty while the player is away}
        round_trip_ms: {type: integer}
    Replay:
      type: object
      required: [file, match, bytes, finished]
      properties:
        file: {type: string}
        match: {type: [string, "null"], description: Null if the file cannot be read}
        bytes: {type: integer}
        finished: {type: boolean}
