// Written from parapet.h by scripts/csharp_bindings.py. Do not edit.

namespace Parapet
{
    public enum State
    {
        /// <summary>Connecting, loading the map, or getting back after losing the
        /// link.</summary>
        Joining = 0,
        Playing = 1,
        /// <summary>For good. Read the last events, the final scores and the reason, and close
        /// it.</summary>
        Ended = 2,
    }

    /// <summary>Whether the library took a request. The server's own refusals come later,
    /// as events.</summary>
    public enum Result
    {
        Ok = 0,
        NotPlaying = 1,
        /// <summary>It names nothing, is out of range or is not a number.</summary>
        BadArgument = 2,
        /// <summary>Too much awaits the server. Try again after a poll.</summary>
        Busy = 3,
        NoMemory = 4,
    }

    /// <summary>The moment at which to give bodies and shots.</summary>
    public enum View
    {
        /// <summary>What to draw: the player's units where its orders will have put them, and
        /// all else a little in the past, between two of the server's views.</summary>
        Drawn = 0,
        /// <summary>The newest that the server sent.</summary>
        Latest = 1,
    }

    /// <summary>Each names the fields that it sets beside <c>Kind</c> and <c>Tick</c>. "A
    /// shot" stands for <c>Shot</c>, <c>Unit</c> (the attacker), <c>Weapon</c> and
    /// <c>At</c>. Fog may hide any of them.</summary>
    public enum EventKind
    {
        /// <summary>A shot, <c>Heading</c>, <c>Velocity</c>.</summary>
        Fire = 0,
        /// <summary>A shot met partial cover: <c>Wall</c>, <c>Stopped</c>.</summary>
        Cover = 1,
        /// <summary>A shot, <c>Wall</c> (<c>None</c> for terrain), and its new <c>Heading</c>
        /// and <c>Velocity</c>.</summary>
        Ricochet = 2,
        /// <summary>A shot was absorbed: <c>Wall</c> (<c>None</c> for terrain).</summary>
        Impact = 3,
        /// <summary>A shot ran out of range or time.</summary>
        Expire = 4,
        /// <summary>A shot, <c>Target</c>, <c>Damage</c>, and <c>Zone</c> for a slash or
        /// <c>Distance</c> for a sector.</summary>
        Hit = 5,
        /// <summary>A shot broke <c>Wall</c>.</summary>
        Destroyed = 6,
        /// <summary><c>Unit</c> (0 for the game mode), <c>Wall</c>, <c>Open</c>,
        /// <c>At</c>.</summary>
        Door = 7,
        /// <summary><c>Unit</c>, <c>At</c>.</summary>
        Jump = 8,
        Land = 9,
        /// <summary><c>Unit</c>, <c>At</c>, <c>Player</c>, <c>Killer</c>,
        /// <c>Weapon</c>.</summary>
        Death = 10,
        /// <summary>A goto is complete: <c>Unit</c>, <c>At</c>, <c>Steps</c>.</summary>
        Arrive = 11,
        /// <summary>An order changed nothing: <c>Unit</c>, <c>Reason</c>.</summary>
        Refused = 12,
        /// <summary><c>Unit</c>, <c>At</c>, <c>Player</c>, <c>Team</c>.</summary>
        Spawn = 13,
        /// <summary><c>Player</c>, <c>Team</c>.</summary>
        Join = 14,
        Leave = 15,
        /// <summary><c>Team</c>, and its new total in <c>Points</c>.</summary>
        Score = 16,
        /// <summary><c>Round</c>, and the winner in <c>Team</c>.</summary>
        RoundEnd = 17,
        /// <summary><c>Round</c>.</summary>
        RoundStart = 18,
        /// <summary>The game mode moved a body: <c>Unit</c>, <c>At</c>.</summary>
        Teleport = 19,
        /// <summary>It hurt one: <c>Unit</c>, <c>At</c>, <c>Damage</c>.</summary>
        Damage = 20,
        /// <summary>It healed one: <c>Unit</c>, <c>At</c>, <c>Points</c>.</summary>
        Heal = 21,
        /// <summary>It gave or took a weapon: <c>Unit</c>, <c>At</c>, <c>Weapon</c>.</summary>
        Give = 22,
        Take = 23,
        /// <summary>A turn begins: <c>Team</c>, its number in <c>Round</c>, and under
        /// initiative <c>Unit</c> and <c>At</c>.</summary>
        Turn = 24,
        /// <summary>A unit goes on overwatch: <c>Unit</c>, <c>At</c>, <c>Weapon</c>.</summary>
        Overwatch = 25,
        /// <summary>It fires from overwatch: <c>Unit</c>, <c>At</c>, <c>Weapon</c>,
        /// <c>Target</c>.</summary>
        Reaction = 26,
    }

    public enum Refusal
    {
        Cooldown = 0,
        NoPath = 1,
        Blocked = 2,
        NoWeapon = 3,
        Dead = 4,
        Airborne = 5,
        NoDoor = 6,
        DoorBlocked = 7,
        TooManyShots = 8,
        TooManyBodies = 9,
        RoundOver = 10,
        NotStarted = 11,
        NotYourTurn = 12,
        NoMovePoints = 13,
        NoActionPoints = 14,
        TooManyOrders = 15,
        RealTimeOnly = 16,
        TurnsOnly = 17,
    }

    public enum Surface
    {
        Absorb = 0,
        Smooth = 1,
        Rough = 2,
    }

    public enum WeaponKind
    {
        Bullet = 0,
        Hitscan = 1,
        Slash = 2,
        Sector = 3,
    }

    public enum Phase
    {
        Lobby = 0,
        /// <summary>The next action would start at once.</summary>
        Waiting = 1,
        /// <summary>An action is playing out. Other teams than the one acting are not
        /// told.</summary>
        PlayingOut = 2,
        /// <summary>The round is over, or there is no unit to take a turn.</summary>
        Nobody = 3,
    }

    public struct Stats
    {
        public readonly long BytesIn;
        public readonly long BytesOut;
        /// <summary>Views applied, and those that failed their check and were asked for
        /// again.</summary>
        public readonly long Views;
        /// <summary>Views applied, and those that failed their check and were asked for
        /// again.</summary>
        public readonly long Mismatches;
        /// <summary>How often events were lost for good: after a long absence, or for being
        /// left unread.</summary>
        public readonly long EventGaps;
        /// <summary>How often the server moved one of the player's units otherwise than
        /// predicted.</summary>
        public readonly long Corrections;
        public readonly long Reconnects;
        /// <summary>From an input to the view that confirms it. 0 until known.</summary>
        public readonly long RoundTripUs;

        internal Stats(ref Native.parapet_stats raw)
        {
            BytesIn = raw.bytes_in;
            BytesOut = raw.bytes_out;
            Views = raw.views;
            Mismatches = raw.mismatches;
            EventGaps = raw.event_gaps;
            Corrections = raw.corrections;
            Reconnects = raw.reconnects;
            RoundTripUs = raw.round_trip_us;
        }
    }

    public struct Match
    {
        public readonly string Name;
        /// <summary>Keep it secret: whoever has it has the player.</summary>
        public readonly string ResumeKey;
        /// <summary><c>Player</c> is <c>None</c> for a spectator, and <c>Team</c> for one who
        /// sees everything.</summary>
        public readonly int Player;
        /// <summary><c>Player</c> is <c>None</c> for a spectator, and <c>Team</c> for one who
        /// sees everything.</summary>
        public readonly int Team;
        /// <summary>Of <c>Latest</c> and of <c>Drawn</c>. They wrap round.</summary>
        public readonly uint Tick;
        /// <summary>Of <c>Latest</c> and of <c>Drawn</c>. They wrap round.</summary>
        public readonly uint DrawnTick;
        /// <summary>From 1.</summary>
        public readonly int Round;
        public readonly bool RoundOver;
        /// <summary>The team that won, once the round is over; <c>None</c> for a
        /// draw.</summary>
        public readonly int Winner;
        /// <summary>Since the round started or, if over, ended.</summary>
        public readonly float RoundSeconds;

        internal Match(ref Native.parapet_match raw, Texts texts)
        {
            Name = texts.Read(raw.name);
            ResumeKey = texts.Read(raw.resume_key);
            Player = raw.player;
            Team = raw.team;
            Tick = raw.tick;
            DrawnTick = raw.drawn_tick;
            Round = raw.round;
            RoundOver = raw.round_over != 0;
            Winner = raw.winner;
            RoundSeconds = raw.round_seconds;
        }
    }

    /// <summary>A unit or a prop.</summary>
    public struct Body
    {
        /// <summary>A body that comes back into sight may have a new one.</summary>
        public readonly int Id;
        /// <summary>An index in the rules' unit types.</summary>
        public readonly int Type;
        /// <summary>A prop has no team and no player. <c>Place</c> is in the player's
        /// squad.</summary>
        public readonly int Team;
        /// <summary>A prop has no team and no player. <c>Place</c> is in the player's
        /// squad.</summary>
        public readonly int Player;
        /// <summary>A prop has no team and no player. <c>Place</c> is in the player's
        /// squad.</summary>
        public readonly int Place;
        /// <summary>The centre of its feet, and tiles a second.</summary>
        public readonly Point At;
        /// <summary>The centre of its feet, and tiles a second.</summary>
        public readonly Point Velocity;
        /// <summary>Its aim: from 0 to 360, and from -90 to 90.</summary>
        public readonly float Heading;
        /// <summary>Its aim: from 0 to 360, and from -90 to 90.</summary>
        public readonly float Pitch;
        /// <summary>0 when dead.</summary>
        public readonly int Hp;
        public readonly bool Airborne;
        /// <summary>This player commands it; and it is on a goto, which only that player is
        /// told.</summary>
        public readonly bool Own;
        /// <summary>This player commands it; and it is on a goto, which only that player is
        /// told.</summary>
        public readonly bool Routed;

        internal Body(ref Native.parapet_body raw)
        {
            Id = raw.id;
            Type = raw.type;
            Team = raw.team;
            Player = raw.player;
            Place = raw.place;
            At = raw.at;
            Velocity = raw.velocity;
            Heading = raw.heading;
            Pitch = raw.pitch;
            Hp = raw.hp;
            Airborne = raw.airborne != 0;
            Own = raw.own != 0;
            Routed = raw.routed != 0;
        }
    }

    /// <summary>A bullet, or one copy of a slash.</summary>
    public struct Shot
    {
        public readonly int Id;
        /// <summary>The attacker's body, or 0 if unknown.</summary>
        public readonly int Unit;
        /// <summary><c>None</c> if unknown.</summary>
        public readonly int Weapon;
        /// <summary>Where a bullet is, and tiles a second. For a slash, the attacker's feet at
        /// firing.</summary>
        public readonly Point At;
        /// <summary>Where a bullet is, and tiles a second. For a slash, the attacker's feet at
        /// firing.</summary>
        public readonly Point Velocity;
        /// <summary><c>Pitch</c> is a slash's.</summary>
        public readonly float Heading;
        /// <summary><c>Pitch</c> is a slash's.</summary>
        public readonly float Pitch;
        /// <summary>Since a slash was thrown, or since the last known point of a bullet's
        /// course.</summary>
        public readonly float Seconds;

        internal Shot(ref Native.parapet_shot raw)
        {
            Id = raw.id;
            Unit = raw.unit;
            Weapon = raw.weapon;
            At = raw.at;
            Velocity = raw.velocity;
            Heading = raw.heading;
            Pitch = raw.pitch;
            Seconds = raw.seconds;
        }
    }

    public struct Player
    {
        public readonly string Name;
        /// <summary>What bodies and events call <c>Player</c>. Those in use have gaps between
        /// them.</summary>
        public readonly int Id;
        public readonly int Team;
        public readonly int Kills;
        public readonly int Deaths;
        public readonly bool Bot;
        /// <summary>It is this client.</summary>
        public readonly bool Own;

        internal Player(ref Native.parapet_player raw, Texts texts)
        {
            Name = texts.Read(raw.name);
            Id = raw.id;
            Team = raw.team;
            Kills = raw.kills;
            Deaths = raw.deaths;
            Bot = raw.bot != 0;
            Own = raw.own != 0;
        }
    }

    public struct Team
    {
        public readonly int Id;
        public readonly int Score;

        internal Team(ref Native.parapet_team raw)
        {
            Id = raw.id;
            Score = raw.score;
        }
    }

    /// <summary>An index that the kind does not set is <c>None</c>, and any other field
    /// 0.</summary>
    public struct GameEvent
    {
        public readonly EventKind Kind;
        /// <summary>To time an effect to the picture, hold it until the match's
        /// <c>DrawnTick</c> reaches this.</summary>
        public readonly uint Tick;
        /// <summary>Ids: of a shot, and of bodies.</summary>
        public readonly int Shot;
        /// <summary>Ids: of a shot, and of bodies.</summary>
        public readonly int Unit;
        /// <summary>Ids: of a shot, and of bodies.</summary>
        public readonly int Target;
        /// <summary>Ids: of a shot, and of bodies.</summary>
        public readonly int Killer;
        public readonly int Weapon;
        public readonly int Wall;
        public readonly int Zone;
        public readonly int Player;
        public readonly int Team;
        public readonly Point At;
        public readonly Point Velocity;
        public readonly float Heading;
        public readonly float Distance;
        public readonly int Damage;
        public readonly int Steps;
        public readonly int Points;
        public readonly int Round;
        public readonly Refusal Reason;
        public readonly bool Stopped;
        public readonly bool Open;
        /// <summary>It was heard and not seen, so <c>At</c> is only roughly right.</summary>
        public readonly bool Heard;

        internal GameEvent(ref Native.parapet_event raw)
        {
            Kind = raw.kind;
            Tick = raw.tick;
            Shot = raw.shot;
            Unit = raw.unit;
            Target = raw.target;
            Killer = raw.killer;
            Weapon = raw.weapon;
            Wall = raw.wall;
            Zone = raw.zone;
            Player = raw.player;
            Team = raw.team;
            At = raw.at;
            Velocity = raw.velocity;
            Heading = raw.heading;
            Distance = raw.distance;
            Damage = raw.damage;
            Steps = raw.steps;
            Points = raw.points;
            Round = raw.round;
            Reason = raw.reason;
            Stopped = raw.stopped != 0;
            Open = raw.open != 0;
            Heard = raw.heard != 0;
        }
    }

    /// <summary>Something that the server wants the player to read.</summary>
    public struct Notice
    {
        /// <summary>Such as "delay" or "draining".</summary>
        public readonly string Code;
        public readonly string Text;

        internal Notice(ref Native.parapet_notice raw, Texts texts)
        {
            Code = texts.Read(raw.code);
            Text = texts.Read(raw.text);
        }
    }

    public struct Entry
    {
        /// <summary><c>Value</c> is JSON.</summary>
        public readonly string Key;
        /// <summary><c>Value</c> is JSON.</summary>
        public readonly string Value;
        /// <summary>Whom it is for, or <c>None</c> for everyone.</summary>
        public readonly int Team;
        /// <summary>Of the whole set of entries. It changes whenever any is set or
        /// removed.</summary>
        public readonly uint Revision;

        internal Entry(ref Native.parapet_entry raw, Texts texts)
        {
            Key = texts.Read(raw.key);
            Value = texts.Read(raw.value);
            Team = raw.team;
            Revision = raw.revision;
        }
    }

    public struct Map
    {
        /// <summary>Where the map lies in the level that it was made from, in that level's
        /// units.</summary>
        public readonly double OriginX;
        /// <summary>Where the map lies in the level that it was made from, in that level's
        /// units.</summary>
        public readonly double OriginY;
        /// <summary>Where the map lies in the level that it was made from, in that level's
        /// units.</summary>
        public readonly double TileSize;
        public readonly string Name;
        /// <summary>The file that a game may draw as the floor, or empty. It is not
        /// sent.</summary>
        public readonly string Image;
        public readonly float PixelsPerTile;
        /// <summary>The level has Z up, not Y.</summary>
        public readonly bool ZUp;
        public readonly int Width;
        public readonly int Height;
        public readonly int WallCount;
        /// <summary>Rises when the client gets another map or other rules, as it may on
        /// reconnecting.</summary>
        public readonly int Edition;

        internal Map(ref Native.parapet_map raw, Texts texts)
        {
            OriginX = raw.origin_x;
            OriginY = raw.origin_y;
            TileSize = raw.tile_size;
            Name = texts.Read(raw.name);
            Image = texts.Read(raw.image);
            PixelsPerTile = raw.pixels_per_tile;
            ZUp = raw.z_up != 0;
            Width = raw.width;
            Height = raw.height;
            WallCount = raw.wall_count;
            Edition = raw.edition;
        }
    }

    /// <summary>One tile's worth of floor or platform.</summary>
    public struct Solid
    {
        /// <summary>The name of what it does to those who stand on it, or empty.</summary>
        public readonly string Modifier;
        /// <summary>At the tile's centre. A floor's bottom and a blocked tile's top are
        /// infinite.</summary>
        public readonly float Bottom;
        /// <summary>At the tile's centre. A floor's bottom and a blocked tile's top are
        /// infinite.</summary>
        public readonly float Top;
        /// <summary>Rise per tile.</summary>
        public readonly float SlopeX;
        /// <summary>Rise per tile.</summary>
        public readonly float SlopeY;
        /// <summary>What a step onto it costs a path.</summary>
        public readonly float Cost;
        /// <summary>A body can stand on its top.</summary>
        public readonly bool Walkable;

        internal Solid(ref Native.parapet_solid raw, Texts texts)
        {
            Modifier = texts.Read(raw.modifier);
            Bottom = raw.bottom;
            Top = raw.top;
            SlopeX = raw.slope_x;
            SlopeY = raw.slope_y;
            Cost = raw.cost;
            Walkable = raw.walkable != 0;
        }
    }

    /// <summary>A polyline or, with no points, a circle.</summary>
    public struct Wall
    {
        /// <summary>As in the map's file; <c>Material</c> may be empty.</summary>
        public readonly string Id;
        /// <summary>As in the map's file; <c>Material</c> may be empty.</summary>
        public readonly string Material;
        public readonly int PointCount;
        /// <summary>Its last point is joined to its first; and what it encloses is
        /// solid.</summary>
        public readonly bool Closed;
        /// <summary>Its last point is joined to its first; and what it encloses is
        /// solid.</summary>
        public readonly bool Filled;
        public readonly float CentreX;
        public readonly float CentreY;
        public readonly float Radius;
        /// <summary>Infinite where it has none.</summary>
        public readonly float Bottom;
        /// <summary>Infinite where it has none.</summary>
        public readonly float Top;
        public readonly Surface Surface;
        /// <summary>The chance that it stops a shot, from 0 to 1.</summary>
        public readonly float Cover;
        public readonly bool SeeThrough;
        public readonly bool ShootThrough;
        public readonly bool WalkThrough;
        public readonly bool Door;
        /// <summary>As the team last knew it. <c>Strength</c> is 0 when destroyed, and -1 if
        /// unbreakable.</summary>
        public readonly bool Open;
        public readonly int Strength;

        internal Wall(ref Native.parapet_wall raw, Texts texts)
        {
            Id = texts.Read(raw.id);
            Material = texts.Read(raw.material);
            PointCount = raw.point_count;
            Closed = raw.closed != 0;
            Filled = raw.filled != 0;
            CentreX = raw.centre_x;
            CentreY = raw.centre_y;
            Radius = raw.radius;
            Bottom = raw.bottom;
            Top = raw.top;
            Surface = raw.surface;
            Cover = raw.cover;
            SeeThrough = raw.see_through != 0;
            ShootThrough = raw.shoot_through != 0;
            WalkThrough = raw.walk_through != 0;
            Door = raw.door != 0;
            Open = raw.open != 0;
            Strength = raw.strength;
        }
    }

    /// <summary>A named part of the map, for game modes: a polygon or, with no points, a
    /// circle.</summary>
    public struct Region
    {
        public readonly string Name;
        /// <summary>Whose it is, or <c>None</c>.</summary>
        public readonly int Team;
        public readonly int PointCount;
        /// <summary>A circle's centre, or a point inside a polygon.</summary>
        public readonly float CentreX;
        /// <summary>A circle's centre, or a point inside a polygon.</summary>
        public readonly float CentreY;
        public readonly float Radius;
        /// <summary>The heights of feet that count. Infinite where it has no bound.</summary>
        public readonly float Bottom;
        /// <summary>The heights of feet that count. Infinite where it has no bound.</summary>
        public readonly float Top;
        /// <summary>Its points are the corners of whole tiles.</summary>
        public readonly bool Rectangle;

        internal Region(ref Native.parapet_region raw, Texts texts)
        {
            Name = texts.Read(raw.name);
            Team = raw.team;
            PointCount = raw.point_count;
            CentreX = raw.centre_x;
            CentreY = raw.centre_y;
            Radius = raw.radius;
            Bottom = raw.bottom;
            Top = raw.top;
            Rectangle = raw.rectangle != 0;
        }
    }

    public struct Rules
    {
        public readonly int TickRate;
        public readonly int Teams;
        public readonly int MaxPlayers;
        /// <summary>How many units each player commands.</summary>
        public readonly int SquadSize;
        public readonly int UnitTypeCount;
        public readonly int WeaponCount;
        /// <summary>A round ends at whichever comes first; 0 is no limit.</summary>
        public readonly int ScoreLimit;
        public readonly float TimeLimit;
        public readonly float Gravity;
        public readonly bool Fog;
        public readonly bool FriendlyFire;
        public readonly bool GridMovement;
        public readonly bool TurnBased;

        internal Rules(ref Native.parapet_rules raw)
        {
            TickRate = raw.tick_rate;
            Teams = raw.teams;
            MaxPlayers = raw.max_players;
            SquadSize = raw.squad_size;
            UnitTypeCount = raw.unit_type_count;
            WeaponCount = raw.weapon_count;
            ScoreLimit = raw.score_limit;
            TimeLimit = raw.time_limit;
            Gravity = raw.gravity;
            Fog = raw.fog != 0;
            FriendlyFire = raw.friendly_fire != 0;
            GridMovement = raw.grid_movement != 0;
            TurnBased = raw.turn_based != 0;
        }
    }

    public struct UnitType
    {
        public readonly string Name;
        public readonly float Radius;
        public readonly float Height;
        public readonly float Eye;
        public readonly float Speed;
        /// <summary>How far it sees, and through how many degrees.</summary>
        public readonly float Sight;
        /// <summary>How far it sees, and through how many degrees.</summary>
        public readonly float Fov;
        public readonly int Hp;
        public readonly int WeaponCount;
        /// <summary>What it has in each turn.</summary>
        public readonly float MovePoints;
        public readonly int ActionPoints;

        internal UnitType(ref Native.parapet_unit_type raw, Texts texts)
        {
            Name = texts.Read(raw.name);
            Radius = raw.radius;
            Height = raw.height;
            Eye = raw.eye;
            Speed = raw.speed;
            Sight = raw.sight;
            Fov = raw.fov;
            Hp = raw.hp;
            WeaponCount = raw.weapon_count;
            MovePoints = raw.move_points;
            ActionPoints = raw.action_points;
        }
    }

    public struct Weapon
    {
        public readonly string Name;
        public readonly WeaponKind Kind;
        public readonly int Damage;
        public readonly float Cooldown;
        /// <summary>Each firing makes <c>Count</c> copies across <c>Fan</c> degrees, each off
        /// by up to <c>Spread</c>.</summary>
        public readonly int Count;
        public readonly float Fan;
        public readonly float Spread;
        /// <summary>A bullet's or hitscan's range, or a sector's reach; and a sector's degrees.
        /// Otherwise 0.</summary>
        public readonly float Range;
        /// <summary>A bullet's or hitscan's range, or a sector's reach; and a sector's degrees.
        /// Otherwise 0.</summary>
        public readonly float Angle;
        /// <summary>A bullet's tiles a second. Otherwise 0.</summary>
        public readonly float Speed;
        /// <summary>What firing it costs in turns.</summary>
        public readonly int ActionPoints;

        internal Weapon(ref Native.parapet_weapon raw, Texts texts)
        {
            Name = texts.Read(raw.name);
            Kind = raw.kind;
            Damage = raw.damage;
            Cooldown = raw.cooldown;
            Count = raw.count;
            Fan = raw.fan;
            Spread = raw.spread;
            Range = raw.range;
            Angle = raw.angle;
            Speed = raw.speed;
            ActionPoints = raw.action_points;
        }
    }

    public struct Tile
    {
        public readonly int I;
        public readonly int J;
        /// <summary>The storey's height at its centre.</summary>
        public readonly float Z;
        public readonly float Cost;
        /// <summary>In an answer from the server, which tile is before it on the path.
        /// Otherwise <c>None</c>.</summary>
        public readonly int Before;

        internal Tile(ref Native.parapet_tile raw)
        {
            I = raw.i;
            J = raw.j;
            Z = raw.z;
            Cost = raw.cost;
            Before = raw.before;
        }
    }

    public struct Turn
    {
        public readonly Phase Phase;
        /// <summary>Rises when every unit has had its turn.</summary>
        public readonly int Number;
        /// <summary>Whose turn it is. <c>Unit</c> is set only under initiative, where an unseen
        /// enemy has neither.</summary>
        public readonly int Team;
        /// <summary>Whose turn it is. <c>Unit</c> is set only under initiative, where an unseen
        /// enemy has neither.</summary>
        public readonly int Unit;
        /// <summary>Of the turn or the lobby; -1 when there is no timer, or it is
        /// hidden.</summary>
        public readonly float SecondsLeft;

        internal Turn(ref Native.parapet_turn raw)
        {
            Phase = raw.phase;
            Number = raw.number;
            Team = raw.team;
            Unit = raw.unit;
            SecondsLeft = raw.seconds_left;
        }
    }

    /// <summary>What a unit has left.</summary>
    public struct Budget
    {
        /// <summary>Both are -1 for an enemy.</summary>
        public readonly float MovePoints;
        public readonly int ActionPoints;
        /// <summary>It may be given orders now.</summary>
        public readonly bool Active;
        /// <summary>The weapon that it is on overwatch with, or <c>None</c>.</summary>
        public readonly int Overwatch;

        internal Budget(ref Native.parapet_budget raw)
        {
            MovePoints = raw.move_points;
            ActionPoints = raw.action_points;
            Active = raw.active != 0;
            Overwatch = raw.overwatch;
        }
    }

    public struct Reach
    {
        /// <summary>Empty, or a word for why there is no answer, such as "no_unit" or
        /// "too_many_questions".</summary>
        public readonly string Reason;
        public readonly int Id;
        /// <summary>It holds for the view of this tick.</summary>
        public readonly uint Tick;
        public readonly int TileCount;
        /// <summary>The cost of the last, which is the dearest.</summary>
        public readonly float MaxCost;

        internal Reach(ref Native.parapet_reach raw, Texts texts)
        {
            Reason = texts.Read(raw.reason);
            Id = raw.id;
            Tick = raw.tick;
            TileCount = raw.tile_count;
            MaxCost = raw.max_cost;
        }
    }

    public struct Odds
    {
        /// <summary>Empty, or a word for why there is no answer. It lasts until the next is
        /// taken.</summary>
        public readonly string Reason;
        public readonly int Id;
        public readonly uint Tick;
        /// <summary>That at least one copy hits, from 0 to 1; and the mean damage of a
        /// firing.</summary>
        public readonly float Chance;
        /// <summary>That at least one copy hits, from 0 to 1; and the mean damage of a
        /// firing.</summary>
        public readonly float Damage;
        /// <summary>What to give <c>Aim</c> for these figures to hold.</summary>
        public readonly float Heading;
        /// <summary>What to give <c>Aim</c> for these figures to hold.</summary>
        public readonly float Pitch;

        internal Odds(ref Native.parapet_odds raw, Texts texts)
        {
            Reason = texts.Read(raw.reason);
            Id = raw.id;
            Tick = raw.tick;
            Chance = raw.chance;
            Damage = raw.damage;
            Heading = raw.heading;
            Pitch = raw.pitch;
        }
    }

    /// <summary>Where a new client should connect instead, with the same options.</summary>
    public struct Redirect
    {
        public readonly string Host;
        /// <summary>A WebSocket keeps its address, and puts this in the URL's query.</summary>
        public readonly string Match;
        public readonly int Port;
        /// <summary>Only the port differs, and <c>Host</c> is empty.</summary>
        public readonly bool SameHost;

        internal Redirect(ref Native.parapet_redirect raw, Texts texts)
        {
            Host = texts.Read(raw.host);
            Match = texts.Read(raw.match);
            Port = raw.port;
            SameHost = raw.same_host != 0;
        }
    }
}
