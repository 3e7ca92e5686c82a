"""A client for Parapet servers, for bots and test scripts."""

from .client import Client, Ended, connect
from .session import Goodbye, Notice, Session
from .tables import VERSION as PROTOCOL_VERSION
from .unit import Unit
from .view import Body, Event, Player, Round, Shot, View, Wall

__all__ = ["PROTOCOL_VERSION", "Body", "Client", "Ended", "Event", "Goodbye", "Notice", "Player",
           "Round", "Session", "Shot", "Unit", "View", "Wall", "connect"]
