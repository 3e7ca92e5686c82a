// /metrics, in Prometheus's text format. No label holds anything that a client chose.
#include "common/cli/cli.h"
#include "server/host/admin/state.h"

#include <inttypes.h>
#include <stddef.h>
#include <stdlib.h>

typedef enum kind { LEVEL, FLAG, SHARE, SECONDS, TOTAL, HISTOGRAM, REFUSALS } kind;

static const char *const types[] = {
    [LEVEL] = "gauge",   [FLAG] = "gauge",          [SHARE] = "gauge",     [SECONDS] = "gauge",
    [TOTAL] = "counter", [HISTOGRAM] = "histogram", [REFUSALS] = "counter"};

typedef struct metric {
    const char *name;
    kind kind;
    size_t offset;
    const char *help;
} metric;

#define SHARD(member) offsetof(pp_shard_status, member)
#define ARCHIVE(member) offsetof(pp_archive_counters, member)

static const metric shard_metrics[] = {
    {"matches", LEVEL, SHARD(census.matches), "Running matches."},
    {"clients", LEVEL, SHARD(clients), "Connections, joined or not."},
    {"players", LEVEL, SHARD(census.players), "Players, including those who are away."},
    {"spectators", LEVEL, SHARD(census.spectators), "Spectators."},
    {"unjoined_clients", LEVEL, SHARD(census.strangers), "Connections that have not joined."},
    {"overloaded", FLAG, SHARD(census.overloaded), "1 while load refuses new matches."},
    {"shard_silence_seconds", SECONDS, SHARD(silent_us), "Time since the shard's last turn."},
    {"matches_started_total", TOTAL, SHARD(census.matches_started), "Matches started."},
    {"matches_ended_total", TOTAL, SHARD(census.matches_ended), "Matches ended."},
    {"joins_total", TOTAL, SHARD(census.joins), "Clients welcomed."},
    {"redirects_total", TOTAL, SHARD(census.redirects), "Clients sent to another shard."},
    {"refusals_total", REFUSALS, SHARD(census.refusals), "Clients turned or sent away."},
    {"ticks_total", TOTAL, SHARD(census.ticks), "Ticks run."},
    {"skipped_ticks_total", TOTAL, SHARD(census.skipped_ticks), "Ticks given up under load."},
    {"tick_duration_seconds", HISTOGRAM, SHARD(census.tick_time), "Time of one match's tick."},
    {"tick_lateness_seconds", HISTOGRAM, SHARD(census.tick_lateness), "How late a tick began."},
    {"round_trip_seconds", HISTOGRAM, SHARD(round_trip), "Each client's round trip, each second."},
    {"packet_loss_ratio", SHARE, SHARD(loss), "Mean share of reliable packets sent again."},
    {"sent_bytes_total", TOTAL, SHARD(traffic.bytes_out), "UDP payload sent."},
    {"received_bytes_total", TOTAL, SHARD(traffic.bytes_in), "UDP payload received."},
    {"sent_datagrams_total", TOTAL, SHARD(traffic.datagrams_out), "Datagrams sent."},
    {"received_datagrams_total", TOTAL, SHARD(traffic.datagrams_in), "Datagrams received."},
    {"junk_datagrams_total", TOTAL, SHARD(traffic.junk_datagrams), "Datagrams of no connection."},
    {"half_open_connections", LEVEL, SHARD(traffic.half_open), "Handshakes under way."},
    {"websocket_clients", LEVEL, SHARD(websocket.clients), "Connections that are WebSockets."},
    {"websocket_sent_bytes_total", TOTAL, SHARD(websocket.bytes_out), "Frames' payload sent."},
    {"websocket_received_bytes_total", TOTAL, SHARD(websocket.bytes_in),
     "Frames' payload received."},
    {"skipped_deltas_total", TOTAL, SHARD(census.skipped_deltas), "Deltas spared slow readers."},
};

static const metric archive_metrics[] = {
    {"replays_started_total", TOTAL, ARCHIVE(files_started), "Replays begun."},
    {"replays_finished_total", TOTAL, ARCHIVE(files_finished), "Replays finished."},
    {"replays_deleted_total", TOTAL, ARCHIVE(files_deleted), "Replays deleted to meet a cap."},
    {"replay_written_bytes_total", TOTAL, ARCHIVE(bytes_written), "Bytes of replays written."},
    {"replay_write_errors_total", TOTAL, ARCHIVE(write_errors), "Writes and syncs that failed."},
    {"replay_overflows_total", TOTAL, ARCHIVE(overflows), "Chunks that found the queue full."},
    {"replay_lost_ticks_total", TOTAL, ARCHIVE(lost_ticks), "Ticks missing from replays."},
    {"unrecorded_matches_total", TOTAL, ARCHIVE(unrecorded_matches), "Matches with no replay."},
};

static void write_head(FILE *out, const char *name, kind sort, const char *help)
{
    fprintf(out, "# HELP parapet_%s %s\n# TYPE parapet_%s %s\n", name, help, name, types[sort]);
}

static void write_single(FILE *out, const char *name, kind sort, const char *help, int64_t value)
{
    write_head(out, name, sort, help);
    fprintf(out, "parapet_%s %" PRId64 "\n", name, value);
}

static void write_histogram(FILE *out, const char *name, int shard, const pp_histogram *histogram)
{
    int64_t below = 0;
    for (int n = 0; n <= PP_HISTOGRAM_BOUNDS; n++) {
        char bound[24] = "+Inf";
        if (n < PP_HISTOGRAM_BOUNDS)
            snprintf(bound, sizeof bound, "%g", (double)pp_histogram_bounds_us[n] / 1e6);
        below += histogram->buckets[n];
        fprintf(out, "parapet_%s_bucket{shard=\"%d\",le=\"%s\"} %" PRId64 "\n", name, shard, bound,
                below);
    }
    fprintf(out, "parapet_%s_sum{shard=\"%d\"} %.6f\n", name, shard,
            (double)histogram->sum_us / 1e6);
    fprintf(out, "parapet_%s_count{shard=\"%d\"} %" PRId64 "\n", name, shard, below);
}

static void write_refusals(FILE *out, const char *name, int shard, const int64_t *counts)
{
    for (int n = 0; n < PP_REBUFF_COUNT; n++)
        fprintf(out, "parapet_%s{shard=\"%d\",reason=\"%s\"} %" PRId64 "\n", name, shard,
                pp_rebuff_name((pp_rebuff)n), counts[n]);
}

static double number_at(const void *value, kind sort)
{
    switch (sort) {
    case LEVEL: return *(const int32_t *)value;
    case FLAG: return *(const bool *)value;
    case SHARE: return *(const double *)value;
    case SECONDS: return (double)*(const int64_t *)value / 1e6;
    default: return (double)*(const int64_t *)value;
    }
}

static void write_shards(FILE *out, const metric *row, const pp_shard_status *shards, int count)
{
    write_head(out, row->name, row->kind, row->help);
    for (int n = 0; n < count; n++) {
        const void *value = (const char *)&shards[n] + row->offset;
        if (row->kind == HISTOGRAM)
            write_histogram(out, row->name, n, value);
        else if (row->kind == REFUSALS)
            write_refusals(out, row->name, n, value);
        else
            fprintf(out, "parapet_%s{shard=\"%d\"} %.15g\n", row->name, n,
                    number_at(value, row->kind));
    }
}

static void write_archive(FILE *out, pp_archive *archive)
{
    const pp_archive_counters counters =
        archive ? pp_archive_count(archive) : (pp_archive_counters){0};
    for (size_t n = 0; n < PP_COUNT_OF(archive_metrics); n++) {
        const metric *row = &archive_metrics[n];
        const void *value = (const char *)&counters + row->offset;
        write_single(out, row->name, row->kind, row->help, *(const int64_t *)value);
    }
    write_single(out, "replay_queued_bytes", LEVEL, "Bytes that wait for the disk.",
                 counters.queued_bytes);
}

static void write_all(FILE *out, pp_admin *admin)
{
    write_head(out, "build_info", LEVEL, "The release, as a label.");
    fprintf(out, "parapet_build_info{version=\"%s\"} 1\n", pp_version());
    write_single(out, "draining", FLAG, "1 once a drain has begun.",
                 pp_shards_are_draining(admin->shards));
    write_single(out, "admin_denials_total", TOTAL, "Admin requests denied.", admin->denials);
    write_single(out, "web_requests_total", TOTAL, "HTTP requests at the web port.",
                 admin->def.web->requests);
    write_single(out, "web_dropped_connections_total", TOTAL, "Connections dropped unanswered.",
                 admin->def.web->dropped_connections);
    size_t resident = 0;
    (void)uv_resident_set_memory(&resident);
    write_single(out, "resident_memory_bytes", LEVEL, "Memory in use.", (int64_t)resident);

    pp_shard_status shards[PP_MAX_SHARDS];
    const int32_t count = pp_shards_count(admin->shards);
    for (int32_t n = 0; n < count; n++) shards[n] = pp_shards_status(admin->shards, n);
    for (size_t n = 0; n < PP_COUNT_OF(shard_metrics); n++)
        write_shards(out, &shard_metrics[n], shards, count);
    write_archive(out, admin->def.archive);
}

void pp_admin_metrics(const pp_admin_call *call)
{
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    if (out) write_all(out, call->admin);
    const bool whole = out && !ferror(out);
    if (out && fclose(out) == 0 && whole) {
        pp_exchange_answer(call->exchange, 200, "text/plain; version=0.0.4; charset=utf-8", text,
                           size);
        return;
    }
    free(text);
    pp_exchange_fail(call->exchange, 503, "out of memory");
}
