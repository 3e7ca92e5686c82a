// One seed's match while it runs. It reaches into the core's private state, for the truth that
// clients are held to and to age its counters.
#pragma once

#include "server/core/state.h"
#include "tests/netsim/netsim.h"
#include "tests/netsim/script.h"

/// More ticks than any delta is on its way, or waits for a frozen client.
enum { PP_REMEMBERED_VIEWS = 1024 };

typedef struct pp_sent_view {
    bool sent, whole;
    uint32_t tick;
    uint64_t tables[PP_TABLE_COUNT];
} pp_sent_view;

typedef struct pp_told_event {
    uint64_t fingerprint;
    uint32_t tick;
    int32_t kind;
} pp_told_event;

/// Every event that one viewpoint has had.
typedef struct pp_annals {
    pp_told_event *events;
    int32_t count, capacity;
} pp_annals;

/// How far a session has got through its viewpoint's events.
typedef struct pp_bookmark {
    int32_t next;
    /// It has had one, and has reported no gap since.
    bool follows;
    /// Until it follows: it may miss no event after this tick.
    bool owed;
    uint32_t owed_after;
    bool may_have_gap;
    int32_t last_shot;
} pp_bookmark;

typedef enum pp_actor_stage {
    PP_ACTOR_WAITING,
    PP_ACTOR_PRESENT,
    /// Its link is lost until `mishap_ends`.
    PP_ACTOR_CUT_OFF,
    PP_ACTOR_GONE,
} pp_actor_stage;

typedef struct pp_trial pp_trial;

/// Someone who plays a role, through any number of sessions and links.
typedef struct pp_actor {
    pp_trial *trial;
    const pp_role *role;
    /// Which of the script's it is, as "3", or "3 idle".
    char name[16];
    pp_actor_stage stage;
    pp_rig_client *client;
    pp_content_cache *cache;
    /// The tick in which an outage, a freeze or a cut ends.
    int32_t mishap_ends;

    /// Kept across a crash.
    pp_welcome welcome;
    /// What it counts as once it plays again, or PP_SITUATION_COUNT.
    pp_situation comeback;
    int64_t unseated_us;

    pp_sent_view sent[PP_REMEMBERED_VIEWS];
    /// Its session's, as of the last message.
    pp_session_stats stats;
    pp_view last_view;
    pp_bookmark bookmark;
    /// The first character of the name that it last saw with each player id.
    char seen_as[PP_MOST_SEATS];
    /// The serial numbers of its custom messages: the last that it sent, and that the mode got.
    int32_t last_said, last_heard;
    bool converged;
} pp_actor;

/// A body, and its id in a team's view.
typedef struct pp_sighting {
    pp_id body;
    int32_t id;
} pp_sighting;

enum { PP_VIEWPOINTS = 2 * (PP_MOST_TEAMS + 1) };

struct pp_trial {
    pp_script script;
    pp_random random;
    pp_rig *rig;
    pp_match *match;
    int32_t tick;
    pp_actor actors[PP_MOST_ROLES];
    pp_annals annals[PP_VIEWPOINTS];
    /// The last, by team, player and place.
    pp_sighting sighted[PP_MOST_TEAMS][PP_MOST_SEATS][PP_MAX_SQUAD];
    /// Held so that their counters stay old.
    pp_feed *old_feeds[PP_MOST_ROLES];
    size_t heap_at_start, largest_view;
    int32_t most_events_kept;
    /// Working space.
    pp_view view;

    pp_situations *reached;
    bool failed;
    pp_error *error;
};

/// Keeps the first fault. `actor` may be NULL.
__attribute__((format(printf, 3, 4))) void pp_trial_fail(pp_trial *trial, const pp_actor *actor,
                                                         const char *format, ...);

static inline void pp_trial_count(pp_trial *trial, pp_situation situation, bool met)
{
    trial->reached->counts[situation] += met;
}

static inline bool pp_trial_is_stormy(const pp_trial *trial)
{
    return trial->tick < trial->script.storm_ticks;
}

static inline pp_annals *pp_trial_annals(pp_trial *trial, int32_t team, bool for_spectators)
{
    return &trial->annals[2 * (team + 1) + for_spectators];
}

static inline pp_annals *pp_actor_annals(const pp_actor *actor)
{
    const pp_session_def *def = &actor->role->session;
    return pp_trial_annals(actor->trial, def->team, def->spectate);
}

/// Joins, suffers, comes back and leaves, as is due before this tick.
void pp_actor_live(pp_actor *actor);

/// Gives this tick's orders: random ones in the storm, and after it the last.
void pp_actor_play(pp_actor *actor);
pp_angle pp_actor_last_aim(const pp_actor *actor, int32_t place);

/// A game mode, the custom messages that it answers, and the checks of what it tells clients.
void pp_trial_appoint_mode(pp_trial *trial);
void pp_actor_talk(pp_actor *actor);
void pp_audit_state_sent(pp_actor *actor, const void *bytes, size_t size);
const char *pp_actor_mode_disagreement(const pp_actor *actor);

/// The rig's hooks, which hold each decoded view and event to what the server had.
void pp_audit_sent(pp_rig_client *client, bool reliable, const void *bytes, size_t size);
void pp_audit_received(pp_rig_client *client);

/// After each tick.
void pp_audit_tick(pp_trial *trial);
void pp_audit_events(pp_actor *actor, const pp_session_stats *stats);
void pp_audit_memory(pp_trial *trial);

/// Whether the session has had every event up to and in this tick that it is owed.
bool pp_actor_has_heard(const pp_actor *actor, uint32_t tick);

/// Counts the rare things that a newly decoded view shows.
void pp_note_view(pp_actor *actor, const pp_view *view);
void pp_note_reused_ids(pp_trial *trial, const pp_feed *feed);

/// NULL if the actor and the server agree on everything, or else what is still amiss.
const char *pp_actor_disagreement(pp_actor *actor);

/// Not the codec's check value, and much wider.
uint64_t pp_fingerprint(const void *words, size_t size);

size_t pp_heap_in_use(void);
