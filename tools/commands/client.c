#include "common/base/text.h"
#include "tools/commands/commands.h"
#include "tools/console/dispatcher.h"
#include "tools/online/loop.h"
#include "tools/online/options.h"

#include <string.h>
#include <unistd.h>

enum {
    TURN_MS = 2,
    /// Commands wait this long for the player's first unit to spawn.
    SPAWN_WAIT_US = 2 * PP_MICROSECONDS,
};

typedef struct settings {
    const char *connect, *match, *map, *rules, *name, *resume_key, *token;
    int32_t team;
    bool spectate, all_views;
    pp_encoding encoding;
    double seconds, timeout, view_rate;
} settings;

static const pp_option options[] = {
    {PP_CONNECT_OPTION(settings)},
    {PP_OPTION("match", TEXT, settings, match), .placeholder = "NAME",
     .help = "the match to join, which is created if need be"},
    {PP_OPTION("name", TEXT, settings, name), .placeholder = "NAME", .help = "the player's name"},
    {PP_OPTION("team", INT, settings, team), .max = PP_MAX_TEAMS - 1,
     .help = "the team to join or to watch, from 0"},
    {PP_OPTION("spectate", FLAG, settings, spectate),
     .help = "watch one team with --team, or else everything"},
    {PP_OPTION("resume-key", TEXT, settings, resume_key), .placeholder = "KEY",
     .help = "take back the place of the player whose welcome had this key"},
    {PP_MAP_NAME_OPTION(settings)},
    {PP_RULES_NAME_OPTION(settings)},
    {PP_OPTION("token", TEXT, settings, token), .placeholder = "JWT",
     .help = "for a server that needs one; it decides the match, name and team"},
    {PP_ENCODING_OPTION(settings)},
    {PP_OPTION("view-rate", REAL, settings, view_rate), .placeholder = "N", .max = 1000,
     .fallback = "0.5", .help = "views to print a second; 0 prints one only for \"view\""},
    {PP_OPTION("all-views", FLAG, settings, all_views), .help = "print every view"},
    {PP_SECONDS_OPTION(settings), .help = "leave after this long, and not when the input ends"},
    {PP_TIMEOUT_OPTION(settings)},
};

typedef struct console {
    const settings *given;
    pp_client *client;
    pp_printer printer;
    pp_dispatcher dispatcher;
    /// 0 until the first view.
    int64_t joined_us;
    int64_t welcomed_reconnects, next_view_us;
    uint32_t printed_tick;
} console;

static bool is_view_due(console *self, int64_t now_us)
{
    const settings *given = self->given;
    if (self->printer.view->tick == self->printed_tick) return false;
    if (given->all_views) return true;
    if (given->view_rate <= 0 || now_us < self->next_view_us) return false;
    const double interval = 1 / given->view_rate;
    self->next_view_us = pp_deadline_us(now_us, interval < PP_MAX_SECONDS ? interval : 0);
    return true;
}

static void print_news(console *self, int64_t now_us)
{
    pp_printer *printer = &self->printer;
    const int64_t reconnects = pp_session_stats_of(printer->session).reconnects;
    if (self->joined_us == 0 || reconnects != self->welcomed_reconnects) {
        pp_print_welcome(printer);
        self->welcomed_reconnects = reconnects;
        self->printed_tick = printer->view->tick - 1;
    }
    if (self->joined_us == 0) self->joined_us = now_us;
    for (pp_notice notice; pp_session_next_notice(printer->session, &notice);)
        pp_print_notice(printer, notice.code, notice.text);
    for (pp_view_event event; pp_session_next_event(printer->session, &event);)
        pp_print_event(printer, &event);
    pp_print_published(printer);
    if (!is_view_due(self, now_us)) return;
    pp_print_view(printer);
    self->printed_tick = printer->view->tick;
}

static bool takes_commands(const console *self, int64_t now_us)
{
    const pp_view *view = self->printer.view;
    const int32_t player = pp_session_welcome(self->printer.session)->player;
    for (int32_t n = 0; n < view->own.count; n++)
        if (view->own.rows[n].player == player) return true;
    return player == PP_NONE || now_us - self->joined_us > SPAWN_WAIT_US;
}

static bool is_done(const console *self, int64_t now_us)
{
    const settings *given = self->given;
    if (self->joined_us == 0) return false;
    if (now_us >= pp_deadline_us(self->joined_us, given->seconds)) return true;
    const bool stays = (given->spectate || given->seconds > 0) && !self->dispatcher.quit;
    return !stays && pp_dispatcher_is_settled(&self->dispatcher, self->printer.session, now_us);
}

static bool flush(console *self)
{
    return pp_json_flush(&self->printer.json, stdout) && fflush(stdout) == 0;
}

static bool take_turn(void *context, int64_t now_us)
{
    console *self = context;
    if (pp_client_poll(self->client, now_us) == PP_SESSION_ENDED) return false;
    if (pp_printer_refresh(&self->printer)) {
        print_news(self, now_us);
        if (takes_commands(self, now_us))
            pp_dispatcher_run(&self->dispatcher, &self->printer, now_us);
    }
    return flush(self) && !is_done(self, now_us);
}

static int conclude(console *self)
{
    pp_session *session = self->printer.session;
    const bool asked = pp_session_state_of(session) != PP_SESSION_ENDED;
    pp_session_end(session, "left", "the client left");
    const pp_goodbye *goodbye = pp_session_goodbye(session);
    pp_print_goodbye(&self->printer, goodbye);
    const bool written = flush(self);
    const bool closed =
        strcmp(goodbye->code, "shutdown") == 0 || strcmp(goodbye->code, "ended") == 0;
    const bool orderly = asked || (self->joined_us != 0 && closed);
    const bool matched = pp_session_stats_of(session).mismatches == 0;
    if (!orderly)
        fprintf(stderr, "%s: %s\n", self->joined_us != 0 ? "disconnected" : "could not join",
                pp_safe(goodbye->reason).text);
    if (!matched) fputs("a delta failed its view check\n", stderr);
    return written && orderly && matched ? PP_EXIT_SUCCESS : PP_EXIT_FAILURE;
}

static int attend(pp_loop *loop, const pp_client_def *def, const settings *given)
{
    pp_error error;
    console self = {.given = given, .dispatcher.lines.descriptor = STDIN_FILENO};
    self.client = pp_client_connect(def, &error);
    if (!self.client) return pp_cli_fail(&error);
    self.printer.session = pp_client_session(self.client);
    if (isatty(STDIN_FILENO)) fputs("Type \"help\" for the commands.\n", stderr);
    pp_loop_run(loop, TURN_MS, take_turn, &self);
    const int status = conclude(&self);
    pp_client_close(self.client);
    pp_json_free(&self.printer.json);
    pp_lines_free(&self.dispatcher.lines);
    return status;
}

static int run(const pp_cli_call *call)
{
    const settings *given = call->settings;
    pp_address server;
    int status = pp_read_server_address(call, given->connect, &server);
    if (status != PP_EXIT_SUCCESS) return status;
    pp_address_text host;
    pp_client_def def = pp_client_def_for(server, given->timeout, &host);
    def.session.match = given->match;
    def.session.map = given->map;
    def.session.rules = given->rules;
    def.session.name = given->name;
    def.session.resume_key = given->resume_key;
    def.session.token = given->token;
    def.session.team = pp_cli_given(call, "team") ? given->team : PP_NONE;
    def.session.spectate = given->spectate;
    def.session.encoding = given->encoding;
    def.session.predict = false;

    pp_loop loop;
    pp_error error;
    if (!pp_loop_open(&loop, &error)) return pp_cli_fail(&error);
    status = attend(&loop, &def, given);
    pp_loop_close(&loop);
    return status;
}

const pp_cli_command pp_client_command = {
    .name = "client",
    .summary = "play or watch a match from a terminal or a script",
    .details = "It prints what it receives as JSON Lines, and takes commands on standard input: "
               "words such as \"move 1 0\" and \"fire rifle\" (\"help\" lists them), or JSON "
               "objects like a scenario's script lines.\n\n"
               "When the input ends, it finishes its commands and leaves. With --seconds it stays "
               "that long, and a spectator stays until Ctrl-C.",
    .example = "printf 'goto 7 3\\nwait 2\\nfire\\n' | parapet client --connect 127.0.0.1:7777",
    PP_OPTIONS(options, settings),
    .run = run,
};
