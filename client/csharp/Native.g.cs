// Written from parapet.h by scripts/csharp_bindings.py. Do not edit.
using System;
using System.Runtime.InteropServices;

namespace Parapet
{
    internal static partial class Native
    {
        internal const int Version = 100;

        [StructLayout(LayoutKind.Sequential)]
        internal struct parapet_options
        {
            public IntPtr host;
            public IntPtr match;
            public IntPtr name;
            public IntPtr token;
            public IntPtr map;
            public IntPtr rules;
            public IntPtr resume_key;
            public int port;
            public int timeout_ms;
            public int team;
            public int spectate;
            public int bot;
            public int predict;
            public int send_rate;
            public int input_rate;
            public static readonly UIntPtr Size = (UIntPtr)Marshal.SizeOf<parapet_options>();
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct parapet_stats
        {
            public long bytes_in;
            public long bytes_out;
            public long views;
            public long mismatches;
            public long event_gaps;
            public long corrections;
            public long reconnects;
            public long round_trip_us;
            public static readonly UIntPtr Size = (UIntPtr)Marshal.SizeOf<parapet_stats>();
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct parapet_match
        {
            public IntPtr name;
            public IntPtr resume_key;
            public int player;
            public int team;
            public uint tick;
            public uint drawn_tick;
            public int round;
            public int round_over;
            public int winner;
            public float round_seconds;
            public static readonly UIntPtr Size = (UIntPtr)Marshal.SizeOf<parapet_match>();
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct parapet_body
        {
            public int id;
            public int type;
            public int team;
            public int player;
            public int place;
            public Point at;
            public Point velocity;
            public float heading;
            public float pitch;
            public int hp;
            public int airborne;
            public int own;
            public int routed;
            public static readonly UIntPtr Size = (UIntPtr)Marshal.SizeOf<parapet_body>();
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct parapet_shot
        {
            public int id;
            public int unit;
            public int weapon;
            public Point at;
            public Point velocity;
            public float heading;
            public float pitch;
            public float seconds;
            public static readonly UIntPtr Size = (UIntPtr)Marshal.SizeOf<parapet_shot>();
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct parapet_player
        {
            public IntPtr name;
            public int id;
            public int team;
            public int kills;
            public int deaths;
            public int bot;
            public int own;
            public static readonly UIntPtr Size = (UIntPtr)Marshal.SizeOf<parapet_player>();
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct parapet_team
        {
            public int id;
            public int score;
            public static readonly UIntPtr Size = (UIntPtr)Marshal.SizeOf<parapet_team>();
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct parapet_event
        {
            public EventKind kind;
            public uint tick;
            public int shot;
            public int unit;
            public int target;
            public int killer;
            public int weapon;
            public int wall;
            public int zone;
            public int player;
            public int team;
            public Point at;
            public Point velocity;
            public float heading;
            public float distance;
            public int damage;
            public int steps;
            public int points;
            public int round;
            public Refusal reason;
            public int stopped;
            public int open;
            public int heard;
            public static readonly UIntPtr Size = (UIntPtr)Marshal.SizeOf<parapet_event>();
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct parapet_notice
        {
            public IntPtr code;
            public IntPtr text;
            public static readonly UIntPtr Size = (UIntPtr)Marshal.SizeOf<parapet_notice>();
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct parapet_entry
        {
            public IntPtr key;
            public IntPtr value;
            public int team;
            public uint revision;
            public static readonly UIntPtr Size = (UIntPtr)Marshal.SizeOf<parapet_entry>();
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct parapet_map
        {
            public double origin_x;
            public double origin_y;
            public double tile_size;
            public IntPtr name;
            public IntPtr image;
            public float pixels_per_tile;
            public int z_up;
            public int width;
            public int height;
            public int wall_count;
            public int edition;
            public static readonly UIntPtr Size = (UIntPtr)Marshal.SizeOf<parapet_map>();
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct parapet_solid
        {
            public IntPtr modifier;
            public float bottom;
            public float top;
            public float slope_x;
            public float slope_y;
            public float cost;
            public int walkable;
            public static readonly UIntPtr Size = (UIntPtr)Marshal.SizeOf<parapet_solid>();
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct parapet_wall
        {
            public IntPtr id;
            public IntPtr material;
            public int point_count;
            public int closed;
            public int filled;
            public float centre_x;
            public float centre_y;
            public float radius;
            public float bottom;
            public float top;
            public Surface surface;
            public float cover;
            public int see_through;
            public int shoot_through;
            public int walk_through;
            public int door;
            public int open;
            public int strength;
            public static readonly UIntPtr Size = (UIntPtr)Marshal.SizeOf<parapet_wall>();
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct parapet_region
        {
            public IntPtr name;
            public int team;
            public int point_count;
            public float centre_x;
            public float centre_y;
            public float radius;
            public float bottom;
            public float top;
            public int rectangle;
            public static readonly UIntPtr Size = (UIntPtr)Marshal.SizeOf<parapet_region>();
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct parapet_rules
        {
            public int tick_rate;
            public int teams;
            public int max_players;
            public int squad_size;
            public int unit_type_count;
            public int weapon_count;
            public int score_limit;
            public float time_limit;
            public float gravity;
            public int fog;
            public int friendly_fire;
            public int grid_movement;
            public int turn_based;
            public static readonly UIntPtr Size = (UIntPtr)Marshal.SizeOf<parapet_rules>();
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct parapet_unit_type
        {
            public IntPtr name;
            public float radius;
            public float height;
            public float eye;
            public float speed;
            public float sight;
            public float fov;
            public int hp;
            public int weapon_count;
            public float move_points;
            public int action_points;
            public static readonly UIntPtr Size = (UIntPtr)Marshal.SizeOf<parapet_unit_type>();
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct parapet_weapon
        {
            public IntPtr name;
            public WeaponKind kind;
            public int damage;
            public float cooldown;
            public int count;
            public float fan;
            public float spread;
            public float range;
            public float angle;
            public float speed;
            public int action_points;
            public static readonly UIntPtr Size = (UIntPtr)Marshal.SizeOf<parapet_weapon>();
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct parapet_tile
        {
            public int i;
            public int j;
            public float z;
            public float cost;
            public int before;
            public static readonly UIntPtr Size = (UIntPtr)Marshal.SizeOf<parapet_tile>();
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct parapet_turn
        {
            public Phase phase;
            public int number;
            public int team;
            public int unit;
            public float seconds_left;
            public static readonly UIntPtr Size = (UIntPtr)Marshal.SizeOf<parapet_turn>();
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct parapet_budget
        {
            public float move_points;
            public int action_points;
            public int active;
            public int overwatch;
            public static readonly UIntPtr Size = (UIntPtr)Marshal.SizeOf<parapet_budget>();
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct parapet_reach
        {
            public IntPtr reason;
            public int id;
            public uint tick;
            public int tile_count;
            public float max_cost;
            public static readonly UIntPtr Size = (UIntPtr)Marshal.SizeOf<parapet_reach>();
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct parapet_odds
        {
            public IntPtr reason;
            public int id;
            public uint tick;
            public float chance;
            public float damage;
            public float heading;
            public float pitch;
            public static readonly UIntPtr Size = (UIntPtr)Marshal.SizeOf<parapet_odds>();
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct parapet_redirect
        {
            public IntPtr host;
            public IntPtr match;
            public int port;
            public int same_host;
            public static readonly UIntPtr Size = (UIntPtr)Marshal.SizeOf<parapet_redirect>();
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct parapet_packet
        {
            public IntPtr bytes;
            public int size;
            public int reliable;
            public static readonly UIntPtr Size = (UIntPtr)Marshal.SizeOf<parapet_packet>();
        }

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int parapet_version();

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern void parapet_default_options(out parapet_options options, UIntPtr size);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern ClientHandle parapet_connect(int version, ref parapet_options options, UIntPtr size);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern void parapet_leave(ClientHandle client);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern void parapet_close(IntPtr client);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern State parapet_poll(ClientHandle client);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern IntPtr parapet_end_code(ClientHandle client);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern IntPtr parapet_end_reason(ClientHandle client);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int parapet_get_stats(ClientHandle client, out parapet_stats stats, UIntPtr size);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern IntPtr parapet_last_error(ClientHandle client);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Result parapet_move(ClientHandle client, int place, float x, float y);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Result parapet_aim(ClientHandle client, int place, float heading, float pitch);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Result parapet_goto(ClientHandle client, int place, int i, int j);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Result parapet_goto_storey(ClientHandle client, int place, int i, int j, float z);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Result parapet_fire(ClientHandle client, int place, int weapon);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Result parapet_hold_fire(ClientHandle client, int place, int weapon);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Result parapet_jump(ClientHandle client, int place);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Result parapet_hold_jump(ClientHandle client, int place, int held);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Result parapet_use(ClientHandle client, int place);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int parapet_get_match(ClientHandle client, out parapet_match match, UIntPtr size);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int parapet_get_body(ClientHandle client, View view, int n, out parapet_body body, UIntPtr size);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int parapet_find_body(ClientHandle client, View view, int id, out parapet_body body, UIntPtr size);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int parapet_get_unit(ClientHandle client, View view, int place, out parapet_body body, UIntPtr size);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int parapet_unit_weapon(ClientHandle client, int place, int n);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern float parapet_cooldown(ClientHandle client, int place, int weapon);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int parapet_get_shot(ClientHandle client, View view, int n, out parapet_shot shot, UIntPtr size);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int parapet_get_player(ClientHandle client, int n, out parapet_player player, UIntPtr size);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int parapet_find_player(ClientHandle client, int id, out parapet_player player, UIntPtr size);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int parapet_get_team(ClientHandle client, int n, out parapet_team team, UIntPtr size);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int parapet_next_event(ClientHandle client, out parapet_event gameEvent, UIntPtr size);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern IntPtr parapet_event_name(EventKind kind);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern IntPtr parapet_refusal_name(Refusal reason);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int parapet_next_notice(ClientHandle client, out parapet_notice notice, UIntPtr size);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern IntPtr parapet_published(ClientHandle client, byte[] key);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int parapet_get_entry(ClientHandle client, int n, out parapet_entry entry, UIntPtr size);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Result parapet_send(ClientHandle client, byte[] name, byte[] json);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int parapet_get_map(ClientHandle client, out parapet_map map, UIntPtr size);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int parapet_get_solid(ClientHandle client, int i, int j, int n, out parapet_solid solid, UIntPtr size);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int parapet_get_wall(ClientHandle client, int index, out parapet_wall wall, UIntPtr size);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int parapet_get_wall_point(ClientHandle client, int wall, int n, out Point point);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int parapet_get_region(ClientHandle client, int index, out parapet_region region, UIntPtr size);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int parapet_get_region_point(ClientHandle client, int region, int n, out Point point);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int parapet_get_rules(ClientHandle client, out parapet_rules rules, UIntPtr size);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int parapet_get_unit_type(ClientHandle client, int index, out parapet_unit_type type, UIntPtr size);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int parapet_unit_type_weapon(ClientHandle client, int type, int n);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int parapet_get_weapon(ClientHandle client, int index, out parapet_weapon weapon, UIntPtr size);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int parapet_find_weapon(ClientHandle client, byte[] name);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern IntPtr parapet_map_json(ClientHandle client);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern IntPtr parapet_rules_json(ClientHandle client);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Result parapet_search_tiles(ClientHandle client, int body, float maxCost);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int parapet_get_tile(ClientHandle client, int n, out parapet_tile tile, UIntPtr size);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int parapet_get_turn(ClientHandle client, out parapet_turn turn, UIntPtr size);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int parapet_find_budget(ClientHandle client, int body, out parapet_budget budget, UIntPtr size);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Result parapet_set_ready(ClientHandle client, int ready);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int parapet_is_ready(ClientHandle client, int player);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Result parapet_overwatch(ClientHandle client, int place, int weapon);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Result parapet_end_turn(ClientHandle client);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Result parapet_ask_reach(ClientHandle client, int place, out int id);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int parapet_next_reach(ClientHandle client, out parapet_reach reach, UIntPtr size);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Result parapet_ask_chance(ClientHandle client, int place, int weapon, int target, out int id);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Result parapet_ask_chance_from(ClientHandle client, int place, int weapon, int target, int i, int j, float z, out int id);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int parapet_next_chance(ClientHandle client, out parapet_odds odds, UIntPtr size);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern ClientHandle parapet_create(int version, ref parapet_options options, UIntPtr size);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int parapet_get_redirect(ClientHandle client, out parapet_redirect redirect, UIntPtr size);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Result parapet_link_start(ClientHandle client);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Result parapet_link_receive(ClientHandle client, byte[] bytes, UIntPtr size);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int parapet_link_next_packet(ClientHandle client, out parapet_packet packet, UIntPtr size);
    }
}
