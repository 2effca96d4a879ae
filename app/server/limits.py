"""What a client can ask of the server. docs/server.md states each of these."""

BODY_BYTES = 2**20
RECORD_BYTES = 8 * 2**20
BODY_SECONDS = 10
TABLES = 1000
IDLE_SECONDS = 2 * 60 * 60
MOVES_IN_A_REQUEST = 200
STEPS_IN_A_REPLY = 100
STEPS_IN_A_RECORD = 10_000
SEARCH_MILLISECONDS = 200
