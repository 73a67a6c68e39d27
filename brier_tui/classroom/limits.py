"""The server's stated limits. docs/hosting.md lists them."""

SEATS = 250
IDLE_MINUTES = 120.0
LEARNERS = 2000
EXPORTS_AT_ONCE = 20
# Connections that have no seat yet. A whole class may arrive at once, and from one address.
WAITING_PER_SEAT, FEWEST_WAITING = 2, 100

LOGIN_SECONDS = 30.0
QUESTION_SECONDS = 120.0
KEEPALIVE_SECONDS, KEEPALIVES_MISSED = 30.0, 3
STALL_SECONDS = 30.0
# Between telling a seat's process to go and killing it.
GRACE_SECONDS = 4.0

INPUT_BURST_BYTES, INPUT_BYTES_A_SECOND = 32_000, 500
LARGEST_WINDOW = (500, 200)
LONGEST_NAME = 24

TRIES = 3
WRONG_CODE_SECONDS = 0.25

# The wall is drawn this much before the seats, or it would queue behind all of them.
HEAD_START_SECONDS = 0.05
