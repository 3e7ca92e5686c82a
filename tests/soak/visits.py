"""What comes and goes. Each visit waits for the server's own word that it happened."""

import socket
import time
from dataclasses import dataclass
from random import Random

from administering import eventually
from browsing import fetch
from guests import Bots, Console
from hosting import PATIENCE_SECONDS
from junk import Mangler, send_as_a_stranger
from sockets import BareSocket, Socket
from venue import Venue

REAL_TIME_GAMES = ("deathmatch", "flag")


@dataclass
class Visit:
    venue: Venue
    #: Unique, so it can name a match or a player.
    name: str
    dice: Random
    encoding: str

    def __post_init__(self):
        self.server = self.venue.server
        self.game = self.dice.choice(REAL_TIME_GAMES)

    def bots(self, match, game, port=None):
        return Bots(self.venue, match, game, 2, self.encoding, self.dice.getrandbits(31), port)

    def console(self, *arguments, port=None):
        """In a match of the residents."""
        return Console(self.venue, self.game, self.game, self.encoding, "--name", self.name,
                       *arguments, port=port)

    def stay(self):
        time.sleep(self.dice.uniform(0.5, 2))


def join_the_residents(visit):
    with visit.bots(visit.game, visit.game) as bots:
        bots.wait_until_playing()
        visit.stay()
        bots.leave()


def play_a_match_out(visit):
    with visit.bots(visit.name, "brief") as bots:
        bots.wait_for_the_end()
    visit.server.wait_for("match_end", match=visit.name)
    visit.venue.count(played_out=1)


def have_a_match_deleted(visit):
    with visit.bots(visit.name, visit.dice.choice((*REAL_TIME_GAMES, "tactics"))) as bots:
        bots.wait_until_playing()
        visit.stay()
        assert visit.server.call("DELETE", f"/v1/matches/{visit.name}")[0] == 200
        bots.wait_for_the_end()
    visit.server.wait_for("match_end", match=visit.name)
    visit.venue.count(deleted=1)


def watch(visit):
    team = visit.dice.choice(((), ("--team", 0), ("--team", 1)))
    with visit.console("--spectate", *team) as spectator:
        spectator.wait_until_playing()
        visit.stay()
        spectator.leave()


def crash_and_return(visit):
    with visit.console() as first:
        welcome = first.wait_until_playing()
        first.running.type("move 1 0\nhold\n")
        visit.stay()
        first.kill()
    with visit.console("--resume-key", welcome["resume_key"]) as second:
        assert second.wait_until_playing()["player"] == welcome["player"]
        visit.server.wait_for("resume", name=visit.name)
        second.leave()
    visit.venue.count(crashes_survived=1)


def crash_for_good(visit):
    with visit.bots(visit.name, visit.game) as bots, visit.console() as player:
        for guest in bots, player:
            guest.wait_until_playing()
            guest.kill()
    for event in "away", "leave":
        visit.server.wait_for(event, name=visit.name)
    visit.server.wait_for("match_end", match=visit.name)
    visit.venue.count(crashes_forgotten=1)


def sit_out_an_outage(visit, until_missed=False):
    """The proxy that replaces theirs gives them new addresses, so they need their resume keys."""
    venue, server = visit.venue, visit.server
    route = venue.spare_port, venue.create_match(visit.name, visit.game)
    with venue.proxy(*route) as first, visit.bots(visit.name, visit.game, route[0]) as bots:
        bots.wait_until_playing()
        players = [entry["player"] for entry in server.entries("join", match=visit.name)]
        venue.stop_proxy(first)
        for player in players if until_missed else ():
            server.wait_for("away", match=visit.name, player=player)
        with venue.proxy(*route) as second:
            for player in players:
                server.wait_for("resume", match=visit.name, player=player)
            visit.stay()
            bots.leave()
            venue.stop_proxy(second)
    venue.count(**{"long_outages" if until_missed else "short_outages": 1})


def sit_out_a_long_outage(visit):
    sit_out_an_outage(visit, until_missed=True)


def send_junk(visit):
    """The mangled client may be sent away, or see wrong views. Its neighbours may not."""
    home = visit.venue.shard_ports[visit.server.get(f"/v1/matches/{visit.game}")["shard"]]
    with Mangler(home, visit.dice) as mangler, visit.console(port=mangler.port) as victim:
        victim.running.type("move 0 1\nhold\nwait 0.3\nsend vote [1]\njump\nwait 0.3\naim 90\n")
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not mangler.damaged:
            assert time.monotonic() < deadline, victim.complaint()
            mangler.relay(0.1, share_damaged=0.3 if victim.running.events("view") else 0)
        mangler.relay(1.5, share_damaged=0.3)
    for port in visit.venue.shard_ports:
        send_as_a_stranger(port, mangler.real_datagrams, 200, visit.dice)
    visit.venue.count(mangled=mangler.damaged)


def flit_over_websockets(visit):
    """Joins that cost little, and so can be many: they make a small leak in each show.

    The players say goodbye, the spectators only close, and the last caller never says hello.
    """
    form = "json" if visit.encoding == "plain" else "msgpack"
    content_hash = ""
    for number in range(20):
        name, spectate = f"{visit.name}-{number}", number % 4 == 3
        with Socket(visit.server, match=visit.game, format=form) as client:
            welcome = client.hello(match=visit.game, name=name, spectate=spectate,
                                   content_hash=content_hash)
            assert welcome["type"] == "welcome", welcome
            content_hash = welcome["content_hash"]
            if not spectate:
                client.send({"type": "goodbye", "code": "left"})
        visit.venue.count(websockets=1)
    with BareSocket(visit.server) as rude:
        rude.wait_for(b"\r\n\r\n")
    visit.stay()


def scrape(visit):
    server = visit.server
    for path in "/metrics", "/v1/matches", f"/v1/matches/{visit.game}":
        server.get(path)
    finished = eventually(lambda: [replay["file"] for replay in server.get("/v1/replays")["replays"]
                                   if replay["finished"]], "a replay was finished")
    assert server.get(f"/v1/replays/{finished[0]}") == (
        visit.venue.replays / finished[0]).read_bytes()
    assert server.call("GET", "/v1/matches/absent")[0] == 404
    assert fetch(server.url + "/viewer/").status == 200
    for port in server.admin_port, server.web_port:
        with socket.create_connection(("127.0.0.1", port)) as unfinished:
            unfinished.sendall(b"GET /v1/mat")
    visit.venue.count(scrapes=1)
    visit.stay()


#: In a wave the lanes run side by side. Each makes its visits in turn, this many times over.
LANES = (((join_the_residents,), 6), ((play_a_match_out,), 4), ((have_a_match_deleted,), 6),
         ((crash_and_return, send_junk), 3), ((flit_over_websockets,), 12), ((scrape, watch), 4))
#: The outages share a port, and so a lane.
FULL_WAVE = (*(visits * times for visits, times in LANES),
             (sit_out_a_long_outage, sit_out_an_outage), (crash_for_good,))
#: Each visit once, but for those that wait for the server's timeouts.
BRIEF_WAVE = (*(visits for visits, _ in LANES), (sit_out_an_outage,))
