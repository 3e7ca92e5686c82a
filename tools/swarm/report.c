#include "common/base/json_writer.h"
#include "common/cli/cli.h"
#include "tools/output.h"
#include "tools/swarm/swarm.h"

#include <inttypes.h>

static double mean(int64_t sum, int64_t count)
{
    return count > 0 ? (double)sum / (double)count : 0;
}

static double round_trip_ms(const pp_swarm_report *report)
{
    return mean(report->stats.round_trip_us, report->clients) / 1000;
}

void pp_swarm_print_text(const pp_swarm_report *report)
{
    const pp_session_stats *stats = &report->stats;
    const pp_bot_tally *tally = &report->tally;
    printf("bots      %d of %d joined and played for %.1f s\n", report->clients, report->count,
           report->seconds);
    printf("deltas    %" PRId64 " of %.1f bytes on average; %.1f a second for each bot, and at "
           "least %.1f\n",
           stats->deltas, mean(stats->delta_bytes, stats->deltas), report->mean_delta_rate,
           report->least_delta_rate);
    printf("link      %.0f ms round trip; reconnects %" PRId64 ", disconnects %d, mismatches "
           "%" PRId64 "\n",
           round_trip_ms(report), stats->reconnects, report->disconnects, stats->mismatches);
    printf("hits      seen %" PRId64 "; dealt by", tally->hits_seen);
    for (int kind = 0; kind < PP_WEAPON_KIND_COUNT; kind++)
        printf("%s %s %" PRId64, kind > 0 ? "," : "", pp_weapon_kind_names[kind],
               tally->hits[kind]);
    printf("\nplay      kills %" PRId64 ", deaths %" PRId64 ", jumps %" PRId64
           ", doors opened %" PRId64 ", swats at props %" PRId64 "\n",
           tally->kills, tally->deaths, tally->jumps, tally->doors_opened, tally->swats);
}

static void write_link(pp_json *json, const pp_swarm_report *report)
{
    const pp_session_stats *stats = &report->stats;
    pp_json_int(json, "clients", report->clients);
    pp_json_real(json, "seconds", report->seconds);
    pp_json_int(json, "deltas", stats->deltas);
    pp_json_real(json, "deltas_per_second", report->mean_delta_rate);
    pp_json_real(json, "least_deltas_per_second", report->least_delta_rate);
    pp_json_real(json, "bytes_per_delta", mean(stats->delta_bytes, stats->deltas));
    pp_json_real(json, "round_trip_ms", round_trip_ms(report));
    pp_json_int(json, "mismatches", stats->mismatches);
    pp_json_int(json, "disconnects", report->disconnects);
    pp_json_int(json, "reconnects", stats->reconnects);
    pp_json_int(json, "event_gaps", stats->event_gaps);
}

static void write_play(pp_json *json, const pp_bot_tally *tally)
{
    pp_json_int(json, "hits", tally->hits_seen);
    pp_json_begin_object(json, "hits_dealt");
    for (int kind = 0; kind < PP_WEAPON_KIND_COUNT; kind++)
        pp_json_int(json, pp_weapon_kind_names[kind], tally->hits[kind]);
    pp_json_end_object(json);
    pp_json_int(json, "kills", tally->kills);
    pp_json_int(json, "deaths", tally->deaths);
    pp_json_int(json, "jumps", tally->jumps);
    pp_json_int(json, "doors_opened", tally->doors_opened);
    pp_json_int(json, "swats", tally->swats);
}

bool pp_swarm_print_json(const pp_swarm_report *report)
{
    pp_json json = {0};
    pp_json_begin_object(&json, NULL);
    write_link(&json, report);
    write_play(&json, &report->tally);
    pp_json_end_line(&json);
    return pp_print_result(&json) == PP_EXIT_SUCCESS;
}
