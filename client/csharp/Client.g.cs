// Written from parapet.h by scripts/csharp_bindings.py. Do not edit.

namespace Parapet
{
    public sealed partial class Client
    {
        /// <summary>Ends the client with the code "left", without waiting. The next poll tells
        /// the server once, or leaves the message for <c>LinkNextPacket</c>. Closing after that
        /// poll does not wait.</summary>
        public void Leave()
        {
            Native.parapet_leave(handle);
        }

        /// <summary>Receives, predicts and sends. Call it each frame, and at least ten times a
        /// second. It follows redirects and reconnects by itself, and waits only to look up a
        /// host that a redirect names.</summary>
        public State Poll()
        {
            return Native.parapet_poll(handle);
        }

        /// <summary>Why it ended, for programs: a code of the protocol's <c>Goodbye</c>, such
        /// as "version", "denied", "full" or "timeout", or else "options", "redirect" or
        /// "failed". Empty until then.</summary>
        public string EndCode
        {
            get { return texts.Read(Native.parapet_end_code(handle)); }
        }

        /// <summary>The same for people: the cause and the cure, on one line.</summary>
        public string EndReason
        {
            get { return texts.Read(Native.parapet_end_reason(handle)); }
        }

        /// <summary>It works in any state.</summary>
        public bool GetStats(out Stats stats)
        {
            Native.parapet_stats raw;
            bool found = Native.parapet_get_stats(handle, out raw, Native.parapet_stats.Size) != 0;
            stats = found ? new Stats(ref raw) : default(Stats);
            return found;
        }

        /// <summary>Why the last result that was not <c>Ok</c> was not. Valid until the next
        /// such.</summary>
        public string LastError
        {
            get { return texts.Read(Native.parapet_last_error(handle)); }
        }

        /// <summary>Holds. A length of 1 or more is full speed. It ends a goto, even when
        /// zero.</summary>
        public Result Move(int place, float x, float y)
        {
            return Native.parapet_move(handle, place, x, y);
        }

        /// <summary>Both hold. Pitch is from -90 to 90, and up is positive.</summary>
        public Result Aim(int place, float heading, float pitch)
        {
            return Native.parapet_aim(handle, place, heading, pitch);
        }

        /// <summary>Walks to a tile by the cheapest path, on its lowest storey or on the one
        /// nearest height <c>Z</c>.</summary>
        public Result Goto(int place, int i, int j)
        {
            return Native.parapet_goto(handle, place, i, j);
        }

        public Result GotoStorey(int place, int i, int j, float z)
        {
            return Native.parapet_goto_storey(handle, place, i, j, z);
        }

        /// <summary>Once. <c>Weapon</c> is an index in the rules; see
        /// <c>FindWeapon</c>.</summary>
        public Result Fire(int place, int weapon)
        {
            return Native.parapet_fire(handle, place, weapon);
        }

        /// <summary>Fires whenever the weapon is ready, until this is called with
        /// <c>None</c>.</summary>
        public Result HoldFire(int place, int weapon)
        {
            return Native.parapet_hold_fire(handle, place, weapon);
        }

        public Result Jump(int place)
        {
            return Native.parapet_jump(handle, place);
        }

        public Result HoldJump(int place, bool held)
        {
            return Native.parapet_hold_jump(handle, place, held ? 1 : 0);
        }

        /// <summary>Opens or shuts the nearest door.</summary>
        public Result Use(int place)
        {
            return Native.parapet_use(handle, place);
        }

        public bool GetMatch(out Match match)
        {
            Native.parapet_match raw;
            bool found = Native.parapet_get_match(handle, out raw, Native.parapet_match.Size) != 0;
            match = found ? new Match(ref raw, texts) : default(Match);
            return found;
        }

        /// <summary>The nth body, in order of id.</summary>
        public bool GetBody(View view, int n, out Body body)
        {
            Native.parapet_body raw;
            bool found = Native.parapet_get_body(handle, view, n, out raw, Native.parapet_body.Size) != 0;
            body = found ? new Body(ref raw) : default(Body);
            return found;
        }

        public bool FindBody(View view, int id, out Body body)
        {
            Native.parapet_body raw;
            bool found = Native.parapet_find_body(handle, view, id, out raw, Native.parapet_body.Size) != 0;
            body = found ? new Body(ref raw) : default(Body);
            return found;
        }

        /// <summary>The body at a place of the player's squad, dead or alive.</summary>
        public bool GetUnit(View view, int place, out Body body)
        {
            Native.parapet_body raw;
            bool found = Native.parapet_get_unit(handle, view, place, out raw, Native.parapet_body.Size) != 0;
            body = found ? new Body(ref raw) : default(Body);
            return found;
        }

        /// <summary>The nth weapon that the unit at a place carries now, or
        /// <c>None</c>.</summary>
        public int UnitWeapon(int place, int n)
        {
            return Native.parapet_unit_weapon(handle, place, n);
        }

        /// <summary>Seconds until that unit may fire a weapon, or -1 if there is no such unit
        /// or it lacks the weapon.</summary>
        public float Cooldown(int place, int weapon)
        {
            return Native.parapet_cooldown(handle, place, weapon);
        }

        /// <summary>The nth shot, in order of id.</summary>
        public bool GetShot(View view, int n, out Shot shot)
        {
            Native.parapet_shot raw;
            bool found = Native.parapet_get_shot(handle, view, n, out raw, Native.parapet_shot.Size) != 0;
            shot = found ? new Shot(ref raw) : default(Shot);
            return found;
        }

        /// <summary>The nth player, in order of id.</summary>
        public bool GetPlayer(int n, out Player player)
        {
            Native.parapet_player raw;
            bool found = Native.parapet_get_player(handle, n, out raw, Native.parapet_player.Size) != 0;
            player = found ? new Player(ref raw, texts) : default(Player);
            return found;
        }

        public bool FindPlayer(int id, out Player player)
        {
            Native.parapet_player raw;
            bool found = Native.parapet_find_player(handle, id, out raw, Native.parapet_player.Size) != 0;
            player = found ? new Player(ref raw, texts) : default(Player);
            return found;
        }

        /// <summary>The nth team, in order of id.</summary>
        public bool GetTeam(int n, out Team team)
        {
            Native.parapet_team raw;
            bool found = Native.parapet_get_team(handle, n, out raw, Native.parapet_team.Size) != 0;
            team = found ? new Team(ref raw) : default(Team);
            return found;
        }

        /// <summary>Takes the oldest unread event. Each comes once and in order, whatever the
        /// network loses.</summary>
        public bool NextEvent(out GameEvent gameEvent)
        {
            Native.parapet_event raw;
            bool found = Native.parapet_next_event(handle, out raw, Native.parapet_event.Size) != 0;
            gameEvent = found ? new GameEvent(ref raw) : default(GameEvent);
            return found;
        }

        /// <summary>Takes the oldest unread notice, whose text lasts until the next is taken.
        /// The last four are kept.</summary>
        public bool NextNotice(out Notice notice)
        {
            Native.parapet_notice raw;
            bool found = Native.parapet_next_notice(handle, out raw, Native.parapet_notice.Size) != 0;
            notice = found ? new Notice(ref raw, texts) : default(Notice);
            return found;
        }

        /// <summary>The JSON that the mode has published under a key, to this team or else to
        /// everyone; or empty. While a round is over, "result" has its winner and the
        /// reason.</summary>
        public string Published(string key)
        {
            return texts.Read(Native.parapet_published(handle, texts.Encode(0, key)));
        }

        /// <summary>The nth published entry, in order of key and then of team.</summary>
        public bool GetEntry(int n, out Entry entry)
        {
            Native.parapet_entry raw;
            bool found = Native.parapet_get_entry(handle, n, out raw, Native.parapet_entry.Size) != 0;
            entry = found ? new Entry(ref raw, texts) : default(Entry);
            return found;
        }

        /// <summary>Sends the mode a message. <c>Name</c> is 1 to 31 ASCII letters, digits,
        /// "_", "." or "-", and <c>Json</c> is up to 1000 bytes, or NULL. The server drops what
        /// is over 20 a second, with a notice.</summary>
        public Result Send(string name, string json)
        {
            return Native.parapet_send(handle, texts.Encode(0, name), texts.Encode(1, json));
        }

        public bool GetMap(out Map map)
        {
            Native.parapet_map raw;
            bool found = Native.parapet_get_map(handle, out raw, Native.parapet_map.Size) != 0;
            map = found ? new Map(ref raw, texts) : default(Map);
            return found;
        }

        /// <summary>The nth solid of tile (i, j), from the lowest. A void has none.</summary>
        public bool GetSolid(int i, int j, int n, out Solid solid)
        {
            Native.parapet_solid raw;
            bool found = Native.parapet_get_solid(handle, i, j, n, out raw, Native.parapet_solid.Size) != 0;
            solid = found ? new Solid(ref raw, texts) : default(Solid);
            return found;
        }

        public bool GetWall(int index, out Wall wall)
        {
            Native.parapet_wall raw;
            bool found = Native.parapet_get_wall(handle, index, out raw, Native.parapet_wall.Size) != 0;
            wall = found ? new Wall(ref raw, texts) : default(Wall);
            return found;
        }

        /// <summary>The nth point of a wall, with z = 0.</summary>
        public bool GetWallPoint(int wall, int n, out Point point)
        {
            return Native.parapet_get_wall_point(handle, wall, n, out point) != 0;
        }

        public bool GetRegion(int index, out Region region)
        {
            Native.parapet_region raw;
            bool found = Native.parapet_get_region(handle, index, out raw, Native.parapet_region.Size) != 0;
            region = found ? new Region(ref raw, texts) : default(Region);
            return found;
        }

        /// <summary>The nth point of a region, with z = 0.</summary>
        public bool GetRegionPoint(int region, int n, out Point point)
        {
            return Native.parapet_get_region_point(handle, region, n, out point) != 0;
        }

        public bool GetRules(out Rules rules)
        {
            Native.parapet_rules raw;
            bool found = Native.parapet_get_rules(handle, out raw, Native.parapet_rules.Size) != 0;
            rules = found ? new Rules(ref raw) : default(Rules);
            return found;
        }

        public bool GetUnitType(int index, out UnitType type)
        {
            Native.parapet_unit_type raw;
            bool found = Native.parapet_get_unit_type(handle, index, out raw, Native.parapet_unit_type.Size) != 0;
            type = found ? new UnitType(ref raw, texts) : default(UnitType);
            return found;
        }

        /// <summary>The nth weapon that a type starts with, as an index in the rules, or
        /// <c>None</c>.</summary>
        public int UnitTypeWeapon(int type, int n)
        {
            return Native.parapet_unit_type_weapon(handle, type, n);
        }

        public bool GetWeapon(int index, out Weapon weapon)
        {
            Native.parapet_weapon raw;
            bool found = Native.parapet_get_weapon(handle, index, out raw, Native.parapet_weapon.Size) != 0;
            weapon = found ? new Weapon(ref raw, texts) : default(Weapon);
            return found;
        }

        /// <summary>The index of the weapon with this name, or <c>None</c>.</summary>
        public int FindWeapon(string name)
        {
            return Native.parapet_find_weapon(handle, texts.Encode(0, name));
        }

        /// <summary>All of the map and all of the rules, for what the structs leave out: JSON
        /// with the keys of their files, and the defaults filled in. Empty while the client
        /// joins.</summary>
        public string MapJson()
        {
            return texts.Read(Native.parapet_map_json(handle));
        }

        public string RulesJson()
        {
            return texts.Read(Native.parapet_rules_json(handle));
        }

        /// <summary>Works out at once the storeys that a body can walk to for at most
        /// <c>MaxCost</c>, past the walls as this client knows them. A plain tile costs
        /// 1.</summary>
        public Result SearchTiles(int body, float maxCost)
        {
            return Native.parapet_search_tiles(handle, body, maxCost);
        }

        /// <summary>The nth tile, cheapest first, of the last search or the last answer of
        /// <c>NextReach</c>.</summary>
        public bool GetTile(int n, out Tile tile)
        {
            Native.parapet_tile raw;
            bool found = Native.parapet_get_tile(handle, n, out raw, Native.parapet_tile.Size) != 0;
            tile = found ? new Tile(ref raw) : default(Tile);
            return found;
        }

        /// <summary>There is none in real time.</summary>
        public bool GetTurn(out Turn turn)
        {
            Native.parapet_turn raw;
            bool found = Native.parapet_get_turn(handle, out raw, Native.parapet_turn.Size) != 0;
            turn = found ? new Turn(ref raw) : default(Turn);
            return found;
        }

        /// <summary>Of a living unit of the team, or of a seen enemy that is on
        /// overwatch.</summary>
        public bool FindBudget(int body, out Budget budget)
        {
            Native.parapet_budget raw;
            bool found = Native.parapet_find_budget(handle, body, out raw, Native.parapet_budget.Size) != 0;
            budget = found ? new Budget(ref raw) : default(Budget);
            return found;
        }

        /// <summary>Says whether the player is ready to leave the lobby. It holds across
        /// reconnections.</summary>
        public Result SetReady(bool ready)
        {
            return Native.parapet_set_ready(handle, ready ? 1 : 0);
        }

        /// <summary>Whether a player has said so, while the lobby lasts.</summary>
        public bool IsReady(int player)
        {
            return Native.parapet_is_ready(handle, player) != 0;
        }

        /// <summary>Ends the unit's turn, and has it fire at an enemy who moves into
        /// view.</summary>
        public Result Overwatch(int place, int weapon)
        {
            return Native.parapet_overwatch(handle, place, weapon);
        }

        /// <summary>For all of the player's units.</summary>
        public Result EndTurn()
        {
            return Native.parapet_end_turn(handle);
        }

        /// <summary>Asks the server where a unit's points can take it. <c>Id</c>, unless NULL,
        /// gets the answer's id. The server answers about 20 questions a second, in order. A
        /// lost link drops those that are open.</summary>
        public Result AskReach(int place, out int id)
        {
            return Native.parapet_ask_reach(handle, place, out id);
        }

        /// <summary>Takes the oldest unread answer, whose tiles <c>GetTile</c> then gives. The
        /// last 16 are kept.</summary>
        public bool NextReach(out Reach reach)
        {
            Native.parapet_reach raw;
            bool found = Native.parapet_next_reach(handle, out raw, Native.parapet_reach.Size) != 0;
            reach = found ? new Reach(ref raw, texts) : default(Reach);
            return found;
        }

        /// <summary>Asks the chance that a unit's shot reaches the body <c>Target</c>: from
        /// where it stands, or from the storey of tile (i, j) that is nearest height
        /// <c>Z</c>.</summary>
        public Result AskChance(int place, int weapon, int target, out int id)
        {
            return Native.parapet_ask_chance(handle, place, weapon, target, out id);
        }

        public Result AskChanceFrom(int place, int weapon, int target, int i, int j, float z, out int id)
        {
            return Native.parapet_ask_chance_from(handle, place, weapon, target, i, j, z, out id);
        }

        /// <summary>Takes the oldest unread answer. The last 16 are kept.</summary>
        public bool NextChance(out Odds odds)
        {
            Native.parapet_odds raw;
            bool found = Native.parapet_next_chance(handle, out raw, Native.parapet_odds.Size) != 0;
            odds = found ? new Odds(ref raw, texts) : default(Odds);
            return found;
        }

        /// <summary>There is one only when the end code is "redirect".</summary>
        public bool GetRedirect(out Redirect redirect)
        {
            Native.parapet_redirect raw;
            bool found = Native.parapet_get_redirect(handle, out raw, Native.parapet_redirect.Size) != 0;
            redirect = found ? new Redirect(ref raw, texts) : default(Redirect);
            return found;
        }

        /// <summary>Says hello on a link that has come up. On a later link it takes the
        /// player's place back.</summary>
        public Result LinkStart()
        {
            return Native.parapet_link_start(handle);
        }
    }
}
