#include "protocol/content_pack.h"
#include "server/host/gate.h"
#include "server/host/logger.h"
#include "tools/commands/commands.h"
#include "tools/console/lines.h"
#include "tools/online/loop.h"
#include "tools/replay/file.h"
#include "tools/replay/playback.h"

#include <inttypes.h>
#include <unistd.h>

enum { MAX_CLIENTS = 256, TURN_MS = 1 };

typedef struct settings {
    const char *file, *bind, *from;
    int32_t port, team;
    double speed;
    bool paused, once;
} settings;

static const pp_option options[] = {
    {PP_REPLAY_FILE_OPTION(settings)},
    {PP_OPTION("bind", TEXT, settings, bind), .placeholder = "ADDR", .fallback = "127.0.0.1",
     .help = "the IPv4 address to listen on"},
    {PP_OPTION("port", INT, settings, port), .max = 65535, .fallback = "7777",
     .help = "the UDP port; 0 picks a free one and logs it"},
    {PP_OPTION("team", INT, settings, team), .max = PP_MAX_TEAMS - 1,
     .help = "show it as this team saw it, to clients that ask for no team"},
    {PP_OPTION("from", TEXT, settings, from), .placeholder = "MOMENT", .fallback = "0",
     .help = "where to start: a tick such as 600, or a time such as 10s or 1:30"},
    {PP_OPTION("speed", REAL, settings, speed), .placeholder = "FACTOR", .min = PP_SLOWEST_PLAYBACK,
     .max = PP_FASTEST_PLAYBACK, .fallback = "1", .help = "how fast to play"},
    {PP_OPTION("paused", FLAG, settings, paused), .help = "start paused"},
    {PP_OPTION("once", FLAG, settings, once),
     .help = "stop at the end, and not hold the last picture"},
};

typedef struct theatre {
    const settings *given;
    pp_address address;
    pp_playback playback;
    pp_game game;
    pp_logger logger;
    pp_log log;
    pp_gate *gate;
    pp_core *core;
    pp_lines commands;
    bool told_of_end;
} theatre;

static void log_position(const theatre *self, const char *state)
{
    const pp_replay *replay = self->playback.replay;
    const uint32_t tick = replay->frame.ticks - (replay->frame.ticks > 0);
    pp_log_write(&self->log, PP_LOG_INFO, "playback", PP_LOG_NO_FIELDS,
                 "%s at tick %" PRIu32 " (%s), speed %g", state, tick,
                 pp_format_moment(tick, replay->rules.tick_rate).text, self->playback.speed);
}

/// False after "quit". The end of the input changes nothing.
static bool obey(theatre *self)
{
    char *line;
    pp_error error;
    bool quit = false;
    const pp_line_status status = pp_lines_next(&self->commands, &line, &error);
    if (status != PP_LINE && status != PP_LINE_FAULT) return true;
    if (status == PP_LINE && pp_playback_command(&self->playback, line, &quit, &error))
        log_position(self, self->playback.paused ? "paused" : "playing");
    else
        pp_log_write(&self->log, PP_LOG_WARNING, "command", PP_LOG_NO_FIELDS, "%s", error.message);
    return !quit;
}

static bool take_turn(void *context, int64_t now_us)
{
    theatre *self = context;
    const bool goes_on = obey(self);
    pp_gate_drain(self->gate, self->core, now_us);
    pp_core_advance(self->core, now_us);
    pp_link_flush(pp_gate_link(self->gate));
    const int64_t ticks_at_end = self->playback.ticks_at_end;
    if (ticks_at_end > 0 && !self->told_of_end) log_position(self, "ended");
    self->told_of_end = ticks_at_end > 0;
    pp_logger_flush(&self->logger, 0);
    // A second lets the last events arrive.
    return goes_on && !(self->given->once && ticks_at_end > self->playback.replay->rules.tick_rate);
}

/// The content is packed afresh, as today's clients read it.
static bool build_game(pp_game *game, pp_replay *replay, pp_error *error)
{
    *game = (pp_game){.content = pp_content_pack(&replay->map, &replay->rules, &replay->arena),
                      .max_bodies = replay->header.max_bodies,
                      .max_shots = replay->header.max_shots};
    if (!game->content.data) return pp_fail_memory(error);
    pp_content_hash_text(game->content, game->content_hash);
    return pp_level_build(&game->level, &replay->map, &replay->rules, &replay->arena, error);
}

static bool open_doors(theatre *self, int32_t team, pp_error *error)
{
    self->gate = pp_gate_open(self->address, MAX_CLIENTS, error);
    if (!self->gate) return false;
    pp_core_def def = pp_default_core_def();
    def.game = &self->game;
    def.log = self->log;
    def.projector = (pp_projector){pp_playback_show, &self->playback, team};
    self->core = pp_core_create(&def);
    if (!self->core) return pp_fail_memory(error);
    const pp_address_text text = pp_address_format(pp_link_address(pp_gate_link(self->gate)));
    pp_log_write(&self->log, PP_LOG_INFO, "listening", PP_LOG_NO_FIELDS,
                 "listening on %s (UDP); it plays while someone watches: parapet client --spectate "
                 "--connect %s",
                 text.text, text.text);
    pp_log_write(&self->log, PP_LOG_INFO, "hint", PP_LOG_NO_FIELDS,
                 "the commands are " PP_PLAYBACK_COMMANDS);
    return true;
}

static bool show(theatre *self, int32_t team, pp_error *error)
{
    pp_loop loop;
    if (!pp_loop_open(&loop, error)) return false;
    self->log = pp_logger_log(&self->logger, PP_LOG_INFO);
    const bool opened = open_doors(self, team, error);
    if (opened) pp_loop_run(&loop, TURN_MS, take_turn, self);
    pp_core_destroy(self->core);
    pp_gate_close(self->gate);
    pp_logger_close(&self->logger);
    pp_lines_free(&self->commands);
    pp_loop_close(&loop);
    return opened;
}

static int serve(pp_replay_file *file, const void *context)
{
    const pp_cli_call *call = context;
    const settings *given = call->settings;
    pp_replay *replay = &file->replay;
    theatre self = {.given = given,
                    .playback = {.replay = replay, .speed = given->speed, .paused = given->paused},
                    .logger.fd = STDERR_FILENO,
                    .commands.descriptor = STDIN_FILENO};
    const int32_t team = pp_cli_given(call, "team") ? given->team : PP_NONE;
    uint32_t from;
    pp_error error;
    if (team >= replay->rules.teams)
        return pp_cli_misuse(call, "--team: the match has teams 0 to %d",
                             (int)replay->rules.teams - 1);
    if (!pp_parse_moment(given->from, replay->rules.tick_rate, &from, &error))
        return pp_cli_misuse(call, "--from: %s", error.message);
    if (!pp_address_resolve(given->bind, (uint16_t)given->port, &self.address, &error))
        return pp_cli_misuse(call, "--bind: %s", error.message);
    pp_playback_seek(&self.playback, from);
    if (!replay->has_frame && replay->last_step != PP_REPLAY_DAMAGED)
        pp_fail(&replay->fault, PP_TRUNCATED, "it holds no tick");
    if (!replay->has_frame) return pp_replay_file_fail(file, &replay->fault);
    if (!build_game(&self.game, replay, &error)) return pp_replay_file_fail(file, &error);
    return show(&self, team, &error) ? pp_replay_file_conclude(file) : pp_cli_fail(&error);
}

static int run(const pp_cli_call *call)
{
    return pp_with_replay(((const settings *)call->settings)->file, serve, call);
}

const pp_cli_command pp_replay_serve_command = {
    .name = "serve",
    .summary = "play it to ordinary clients, as if it were live",
    .details = "Every client joins as a spectator: of the team that it asks for, or of everything. "
               "Standard input takes the commands " PP_PLAYBACK_COMMANDS ".",
    .example = "parapet replay serve match.ppr --team 0 --from 1:30 --speed 0.5",
    PP_OPTIONS(options, settings),
    .run = run,
};
