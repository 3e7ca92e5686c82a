// Tells Agones what is true: the label, the counter and the state.
#include "server/host/agones/state.h"
#include "server/host/health.h"

#include <inttypes.h>
#include <stdio.h>

enum { RETRY_MS = 500, SETTLE_MS = 5000, SHOWN_BYTES = 200 };

static void send_errand(pp_agones *self, pp_agones_errand kind, const char *method,
                        const char *path, const char *body)
{
    self->errand_kind = kind;
    self->errand_path = path;
    pp_agones_call(self, &self->errand, method, path, body);
}

static bool report_label(pp_agones *self)
{
    const int accepting = !self->drained && !pp_health_why_unready(self->shards);
    if (accepting == self->accepting) return false;
    self->accepting = accepting;
    send_errand(self, PP_AGONES_ERRAND_LABEL, "PUT", "/metadata/label",
                accepting ? "{\"key\":\"accepting\",\"value\":\"true\"}"
                          : "{\"key\":\"accepting\",\"value\":\"false\"}");
    return true;
}

void pp_agones_unsettle_counter(pp_agones *self)
{
    self->counter_settles_ms = uv_now(self->timer.loop) + SETTLE_MS;
}

/// It sends differences, since setting the count would wipe out an allocation that is on its way.
static bool report_counter(pp_agones *self)
{
    if (!self->has_counter || self->matches == PP_AGONES_UNKNOWN) return false;
    // This mends what was missed: two allocations seen as one, or a request that got no answer.
    if (self->seen_count != PP_AGONES_UNKNOWN &&
        uv_now(self->timer.loop) >= self->counter_settles_ms)
        self->counted = self->seen_count;
    if (self->counted == self->matches) return false;

    char body[48];
    snprintf(body, sizeof body, "{\"countDiff\":%" PRId64 "}", self->matches - self->counted);
    self->counted = self->matches;
    pp_agones_unsettle_counter(self);
    self->seen_count = PP_AGONES_UNKNOWN;
    send_errand(self, PP_AGONES_ERRAND_COUNTER, "PATCH", "/v1beta1/counters/matches", body);
    return true;
}

/// Agones may delete a Ready server at any time, and never scales an Allocated one down.
static pp_agones_state true_state(const pp_agones *self)
{
    if (self->drained || self->state == PP_AGONES_SHUT_DOWN) return PP_AGONES_SHUT_DOWN;
    if (self->matches == PP_AGONES_UNKNOWN) return self->state;
    if (self->matches > 0 && self->state != PP_AGONES_STARTING) return PP_AGONES_ALLOCATED;
    return pp_shards_are_draining(self->shards) ? self->state : PP_AGONES_READY;
}

static void report_state(pp_agones *self)
{
    static const char *const paths[] = {[PP_AGONES_READY] = "/ready",
                                        [PP_AGONES_ALLOCATED] = "/allocate",
                                        [PP_AGONES_SHUT_DOWN] = "/shutdown"};
    const pp_agones_state state = true_state(self);
    if (state == self->state) return;
    self->state_before_errand = self->state;
    self->state = state;
    self->allocated_itself = state == PP_AGONES_ALLOCATED;
    send_errand(self, PP_AGONES_ERRAND_STATE, "POST", paths[state], "{}");
}

void pp_agones_report(pp_agones *self)
{
    if (self->errand.busy || self->missed || uv_now(self->timer.loop) < self->next_errand_ms)
        return;
    if (!report_label(self) && !report_counter(self)) report_state(self);
}

/// A change to the counter is never sent twice: it was out of range, or it may have been applied.
static void take_back(pp_agones *self)
{
    if (self->errand_kind == PP_AGONES_ERRAND_COUNTER) return;
    if (self->errand_kind == PP_AGONES_ERRAND_LABEL) self->accepting = PP_AGONES_UNKNOWN;
    if (self->errand_kind == PP_AGONES_ERRAND_STATE) self->state = self->state_before_errand;
    self->next_errand_ms = uv_now(self->timer.loop) + RETRY_MS;
}

void pp_agones_on_errand_end(void *context, int status, const char *text, size_t size)
{
    pp_agones *self = context;
    pp_agones_hurry(self);
    if (status == 200) return;
    take_back(self);
    if (status == 0) return;
    pp_log_write(
        self->def.log, PP_LOG_WARNING, "agones_refusal",
        PP_LOG_FIELDS(PP_LOG_TEXT("path", self->errand_path), PP_LOG_NUMBER("status", status)),
        "Agones answered %s with %d: %.*s", self->errand_path, status,
        size < SHOWN_BYTES ? (int)size : SHOWN_BYTES, text);
}
