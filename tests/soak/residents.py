"""The clients that stay from the start to the end, and through the server's death."""

from administering import eventually
from guests import Bots, Console
from venue import HOUSE_BOTS

#: Each match is named after its game.
SWARMS = (("deathmatch", 2, "packed"), ("deathmatch", 2, "plain"), ("flag", 2, "packed"),
          ("tactics", 2, "plain"))
MATCHES = ("deathmatch", "flag", "tactics")
SEATS = sum(count for _, count, _ in SWARMS)
#: With the server's own match and bots.
CENSUS = {"matches": len(MATCHES) + 1, "players": SEATS + HOUSE_BOTS, "spectators": 1,
          "unjoined_clients": 0, "half_open_connections": 0, "websocket_clients": 0}


class Residents:
    def __init__(self, venue):
        self.venue = venue
        keep = venue.closer.enter_context
        self.swarms = [keep(Bots(venue, game, game, count, encoding, venue.seed + number))
                       for number, (game, count, encoding) in enumerate(SWARMS)]
        self.spectator = keep(Console(venue, "flag", "flag", "packed", "--spectate"))
        for guest in *self.swarms, self.spectator:
            guest.wait_until_playing()
        self.seats = self._taken_seats()
        assert len(self.seats) == SEATS, self.seats

    def _taken_seats(self):
        return {(match, player["player"], player["name"], player["team"]) for match in MATCHES
                for player in self.venue.server.get(f"/v1/matches/{match}")["roster"]
                if player["connected"]}

    def wait_to_be_alone(self):
        """Until the server has forgotten every visitor."""
        try:
            eventually(lambda: self.venue.server.census(CENSUS) == CENSUS, "the visitors were gone")
        except AssertionError as error:
            raise AssertionError(f"{error}: {self.venue.server.census(CENSUS)}") from None

    def wait_to_be_seated_again(self):
        server = self.venue.server
        for match, player, name, team in self.seats:
            server.wait_for("resume", match=match, player=player, name=name, team=team)
            self.venue.count(seats_regained=1)
        server.wait_for("spectator_join", match="flag")
        eventually(lambda: self.seats <= self._taken_seats(), "all had their seats")

    def leave(self):
        for swarm in self.swarms:
            assert swarm.leave()["reconnects"] >= swarm.count, swarm.complaint()
        self.spectator.leave()
