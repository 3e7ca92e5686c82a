// A replay, or a stretch of one, as the JSON that the page in web/replay plays.
#pragma once

#include "common/base/json_writer.h"
#include "tools/replay/file.h"

typedef struct pp_film {
    pp_replay_file *file;
    /// To pose frames in.
    pp_world *world;
    /// The ticks that it shows.
    uint32_t first, last;
    /// Those that had a body in them.
    bool has_team[PP_MAX_TEAMS];
    /// The map, the rules, the length, the teams and the marks of the timeline.
    pp_json match;
} pp_film;

/// Opens the replay, says what it lacks, calls `use` and closes it. Returns an exit status, as
/// `use` does. What comes before any damage is still shown.
int pp_with_film(const pp_cli_call *call, const char *path, pp_moment_span span,
                 int (*use)(pp_film *film, const pp_cli_call *call));

/// Writes "match", "shots", "track-all" or a team's, such as "track-0". Any other is PP_INVALID.
bool pp_film_write_part(const pp_film *film, const char *name, pp_json *json, pp_error *error);

// The rest is for this folder.

/// Goes to the film's first frame.
void pp_film_rewind(const pp_film *film);

/// Goes to the next. False after the last.
bool pp_film_advance(const pp_film *film);

/// What a team saw; PP_NONE sees all. Each line is a reel that can be played by itself: its first
/// `tick`, the `view` before that if there is one, and `messages` of the protocol.
bool pp_film_write_track(const pp_film *film, int32_t team, pp_json *json, pp_error *error);

/// Who fired each, its path and its story.
bool pp_film_write_shots(const pp_film *film, pp_json *json, pp_error *error);

/// Writes a value of the protocol.
void pp_film_write_packed(pp_json *json, const char *key, pp_bytes packed);
