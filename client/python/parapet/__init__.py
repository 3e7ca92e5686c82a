"""A client for Parapet servers, for bots and test scripts."""

from .advice import Chance, Reach, Tile
from .client import Client, Ended, connect
from .session import Goodbye, Notice, Session
from .tables import VERSION as PROTOCOL_VERSION
from .unit import Unit
from .view import Body, Event, Player, Points, Round, Shot, Turn, View, Wall

__all__ = ["PROTOCOL_VERSION", "Body", "Chance", "Client", "Ended", "Event", "Goodbye", "Notice",
           "Player", "Points", "Reach", "Round", "Session", "Shot", "Tile", "Turn", "Unit", "View",
           "Wall", "connect"]
