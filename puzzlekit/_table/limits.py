"""What a host allows. docs/hosting.md lists these."""

import time

TABLES = 50
#: Of any kind, on one port.
CONNECTIONS = 500
#: At one table, watchers included.
PEOPLE = 24
#: For one person. A further page takes the place of their oldest.
PAGES = 3
#: Sockets of one table that have not yet said who they are, and how long any connection may stay silent.
STRANGERS = 24
GREETING_SECONDS = 10

MESSAGE_BYTES = 4096
#: Messages from one page: how many a second, and how many at once.
RATE, BURST = 20, 60
#: The same for lines of chat from one person, and for new sockets at one table.
CHAT_RATE, CHAT_BURST = 1, 8
ARRIVAL_RATE, ARRIVAL_BURST = 5, 60
#: A page is dropped if this many of its messages wait for the table, or this many bytes wait for it to read.
BACKLOG = 100
UNREAD_BYTES = 2_000_000

NAME_LENGTH = 24
CHAT_LENGTH = 300
CHAT_LINES = 60
#: How long someone must have been gone before a bot may stand in, or another person take their seat.
GRACE_SECONDS = 5.0


class Allowance:
    """How often something may happen: `burst` times at once, and `rate` a second from then on."""

    def __init__(self, rate: float, burst: float) -> None:
        self._rate, self._burst = rate, burst
        self._left, self._when = burst, time.monotonic()

    def take(self) -> bool:
        now = time.monotonic()
        self._left, self._when = min(self._burst, self._left + (now - self._when) * self._rate), now
        if self._left < 1:
            return False
        self._left -= 1
        return True
