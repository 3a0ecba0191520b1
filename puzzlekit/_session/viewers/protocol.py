"""Goes once every front end has moved to `connections`."""

from .connections import Connections, connections_of

Protocol, protocol_of = Connections, connections_of
