// Keeps in touch with the sidecar: finding it, watching it, health and the last word.
#include "server/host/agones/state.h"
#include "server/host/health.h"

#include <stdlib.h>

enum { STEP_MS = 250, RETRY_MS = 500, HEALTH_MS = 2000, FAREWELL_MS = 2000 };

static void on_step(uv_timer_t *timer);

void pp_agones_call(pp_agones *self, pp_fetch *fetch, const char *method, const char *path,
                    const char *body)
{
    pp_fetch_start(fetch, &self->web, (pp_address){{127, 0, 0, 1}, self->def.port}, method, path,
                   body);
}

void pp_agones_hurry(pp_agones *self)
{
    if (!self->web.closed) uv_timer_start(&self->timer, on_step, 0, STEP_MS);
}

void pp_agones_forget_matches(pp_agones *self)
{
    self->matches = PP_AGONES_UNKNOWN;
    self->changed_while_listing = true;
    pp_agones_hurry(self);
}

static void take_list(void *context, const pp_answer *answer)
{
    pp_agones *self = context;
    self->listing = false;
    if (answer->outcome != PP_OUTCOME_DONE) return;
    if (!self->changed_while_listing) self->matches = answer->match_count;
    pp_agones_hurry(self);
}

static void count_matches(pp_agones *self)
{
    if (self->matches != PP_AGONES_UNKNOWN || self->listing || self->creations > 0) return;
    self->changed_while_listing = false;
    self->listing = pp_shards_list(self->shards, (pp_reply){take_list, self});
}

static void on_line(void *context, const char *line, size_t size)
{
    pp_agones *self = context;
    if (!self->stopping) pp_agones_read(self, line, size);
}

static void note_contact(pp_agones *self, bool answered)
{
    if (answered)
        pp_log_write(self->def.log, PP_LOG_INFO, "agones", PP_LOG_NO_FIELDS,
                     "the Agones sidecar answers on port %u", self->def.port);
    else if (!self->missed)
        pp_log_write(self->def.log, PP_LOG_WARNING, "agones_waiting", PP_LOG_NO_FIELDS,
                     "waiting for the Agones sidecar on port %u", self->def.port);
    self->missed = !answered;
}

/// A watch may say nothing until something changes, so a plain read goes before each.
static void on_news_end(void *context, int status, const char *text, size_t size)
{
    pp_agones *self = context;
    if (self->stopping) return;
    const bool was_read = !self->news.on_line, was_away = !self->met || self->missed;
    const bool answered = was_read && status == 200 && pp_agones_read(self, text, size);
    if (was_read && (was_away || !answered)) note_contact(self, answered);
    self->news.on_line = answered ? on_line : NULL;
    self->next_news_ms = answered ? 0 : uv_now(self->timer.loop) + RETRY_MS;
}

static void on_health_end(void *context, int status, const char *text, size_t size)
{
    (void)context, (void)status, (void)text, (void)size;
}

static void keep_in_touch(pp_agones *self, uint64_t now_ms)
{
    if (!self->news.busy && now_ms >= self->next_news_ms)
        pp_agones_call(self, &self->news, "GET",
                       self->news.on_line ? "/watch/gameserver" : "/gameserver", NULL);
    if (!self->met || self->health.busy || now_ms < self->next_health_ms ||
        pp_health_stuck_shard(self->shards) >= 0)
        return;
    self->next_health_ms = now_ms + HEALTH_MS;
    pp_agones_call(self, &self->health, "POST", "/health", "{}");
}

static bool has_had_last_word(const pp_agones *self, uint64_t now_ms)
{
    return !self->met || self->missed || now_ms >= self->stop_by_ms ||
           (self->state == PP_AGONES_SHUT_DOWN && !self->errand.busy);
}

static void on_step(uv_timer_t *timer)
{
    pp_agones *self = timer->data;
    const uint64_t now_ms = uv_now(timer->loop);
    if (!self->stopping) {
        keep_in_touch(self, now_ms);
        count_matches(self);
    } else if (has_had_last_word(self, now_ms)) {
        uv_close((uv_handle_t *)timer, NULL);
        pp_web_close(&self->web);
        return;
    }
    if (self->met) pp_agones_report(self);
}

static void on_match_change(void *context, const pp_hosted_match *match)
{
    (void)match;
    pp_agones_forget_matches(context);
}

static void on_drained(void *context)
{
    pp_agones *self = context;
    self->drained = true;
    pp_agones_hurry(self);
}

static void on_stop(void *context)
{
    pp_agones *self = context;
    self->stopping = true;
    self->stop_by_ms = uv_now(self->timer.loop) + FAREWELL_MS;
    on_drained(self);
}

bool pp_agones_start(pp_agones **agones, uv_loop_t *loop, pp_shards *shards,
                     const pp_agones_def *def, pp_error *error)
{
    pp_agones *self = *agones = malloc(sizeof *self);
    if (!self) return pp_fail_memory(error);
    *self = (pp_agones){
        .def = *def,
        .shards = shards,
        .watcher = {on_match_change, on_match_change, on_drained, on_stop, .context = self},
        .news = {.on_end = on_news_end, .context = self},
        .health = {.on_end = on_health_end},
        .errand = {.on_end = pp_agones_on_errand_end, .context = self},
        .accepting = PP_AGONES_UNKNOWN,
        .matches = PP_AGONES_UNKNOWN,
    };
    uv_timer_init(loop, &self->timer);
    self->timer.data = self;
    pp_shards_watch(shards, &self->watcher);
    if (!pp_web_open(&self->web, loop, pp_fetch_protocols, self, error))
        return pp_fail_within(error, "Agones");
    pp_agones_hurry(self);
    return true;
}

void pp_agones_free(pp_agones *agones)
{
    if (agones) pp_web_free(&agones->web);
    free(agones);
}
