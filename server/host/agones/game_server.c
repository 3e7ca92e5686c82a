// Acts on what the GameServer says: its ports, its state and each allocation.
#include "server/host/agones/state.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

/// Empty if it is absent.
static const char *text_of(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

/// Numbers of 64 bits come as text, and a zero may be left out.
static int64_t number_of(const json_t *object, const char *key)
{
    const json_t *value = json_object_get(object, key);
    return json_is_integer(value) ? json_integer_value(value)
                                  : strtoll(text_of(object, key), NULL, 10);
}

static int64_t host_port(const json_t *ports, int32_t shard)
{
    char name[24];
    snprintf(name, sizeof name, "shard-%d", shard);
    for (size_t n = 0; n < json_array_size(ports); n++)
        if (strcmp(text_of(json_array_get(ports, n), "name"), name) == 0)
            return number_of(json_array_get(ports, n), "port");
    return 0;
}

static void advertise(pp_agones *self, const json_t *ports)
{
    const int32_t count = pp_shards_count(self->shards);
    for (int32_t shard = 0; shard < count; shard++) {
        const int64_t port = count == 1 && json_array_size(ports) == 1
                                 ? number_of(json_array_get(ports, 0), "port")
                                 : host_port(ports, shard);
        if (port > 0 && port <= UINT16_MAX)
            pp_shards_advertise(self->shards, shard, (uint16_t)port);
        else if (count > 1 && !self->met && json_array_size(ports) > 0)
            pp_log_write(self->def.log, PP_LOG_WARNING, "agones_port", PP_LOG_NO_FIELDS,
                         "the GameServer has no port named shard-%d, so redirects there may fail",
                         shard);
    }
}

static void take_created(void *context, const pp_answer *answer)
{
    pp_agones *self = context;
    self->creations--;
    pp_agones_forget_matches(self);
    if (answer->outcome == PP_OUTCOME_DONE || answer->outcome == PP_OUTCOME_EXISTS) return;
    pp_log_write(self->def.log, PP_LOG_WARNING, "allocation_refusal",
                 PP_LOG_FIELDS(PP_LOG_TEXT("reason", answer->reason)),
                 "an allocation got no match: %s", answer->reason);
}

static void start_match(pp_agones *self, const json_t *annotations)
{
    const char *given = text_of(annotations, "parapet/match"), *name = given[0] ? given : "default";
    pp_log_write(self->def.log, PP_LOG_INFO, "allocation",
                 PP_LOG_FIELDS(PP_LOG_TEXT("match", name)), "[%s] allocated by Agones", name);
    if (pp_shards_create(self->shards, name, text_of(annotations, "parapet/map"),
                         text_of(annotations, "parapet/rules"), (pp_reply){take_created, self}))
        self->creations++;
    pp_agones_forget_matches(self);
}

/// True if it is new. States repeat, and only this annotation tells one allocation from the next.
static bool take_stamp(pp_agones *self, const json_t *annotations)
{
    const char *stamp = text_of(annotations, "agones.dev/last-allocated");
    if (!stamp[0] || strncmp(stamp, self->last_allocated, sizeof self->last_allocated - 1) == 0)
        return false;
    snprintf(self->last_allocated, sizeof self->last_allocated, "%s", stamp);
    return true;
}

/// Agones stamps our own Allocate too, but that brings neither a new name nor a higher count.
static bool take_allocation(pp_agones *self, const json_t *annotations, const json_t *counter)
{
    const char *match = text_of(annotations, "parapet/match");
    const bool own = self->allocated_itself && number_of(counter, "count") <= self->counted &&
                     strncmp(match, self->last_match, sizeof self->last_match - 1) == 0;
    snprintf(self->last_match, sizeof self->last_match, "%s", match);
    return take_stamp(self, annotations) && !own;
}

/// Allocated counts only with an allocation: otherwise it may be older than our own Ready.
static void read_state(pp_agones *self, const char *state, bool allocated)
{
    if (self->state == PP_AGONES_SHUT_DOWN) return;
    if (strcmp(state, "Shutdown") == 0)
        self->state = PP_AGONES_SHUT_DOWN;
    else if (strcmp(state, "Allocated") == 0 && (allocated || !self->met))
        self->state = PP_AGONES_ALLOCATED;
    // In its local mode, the sidecar says Ready before it has been told.
    else if (strcmp(state, "Ready") == 0 && self->state != PP_AGONES_STARTING)
        self->state = PP_AGONES_READY;
}

static void read_counter(pp_agones *self, const json_t *counter, bool allocated)
{
    const int64_t count = number_of(counter, "count");
    self->has_counter = counter != NULL;
    if (allocated || count != self->seen_count) pp_agones_unsettle_counter(self);
    self->seen_count = count < 0 || count > INT32_MAX ? PP_AGONES_UNKNOWN : count;
    if (!self->met)
        self->counted = self->seen_count > 0 ? self->seen_count : 0;
    else if (allocated)
        self->counted++;
}

static void act_on(pp_agones *self, const json_t *status, const json_t *annotations)
{
    advertise(self, json_object_get(status, "ports"));
    const char *state = text_of(status, "state");
    const json_t *counter = json_object_get(json_object_get(status, "counters"), "matches");
    // At first sight, the annotation may be left from a match that is long over.
    const bool allocated = take_allocation(self, annotations, counter) &&
                           (self->met || strcmp(state, "Allocated") == 0);
    read_state(self, state, allocated);
    read_counter(self, counter, allocated);
    if (allocated) start_match(self, annotations);
    const bool unwanted = self->state == PP_AGONES_SHUT_DOWN ||
                          strcmp(text_of(annotations, "parapet/drain"), "true") == 0;
    if (unwanted && !pp_shards_are_draining(self->shards))
        pp_shards_drain(self->shards, self->def.drain_limit_ms);
    self->met = true;
    pp_agones_hurry(self);
}

bool pp_agones_read(pp_agones *self, const char *text, size_t size)
{
    json_t *root = json_loadb(text, size, 0, NULL);
    const json_t *result = json_object_get(root, "result"), *server = result ? result : root;
    const json_t *status = json_object_get(server, "status");
    const bool understood = json_is_object(status);
    if (understood)
        act_on(self, status,
               json_object_get(json_object_get(server, "object_meta"), "annotations"));
    json_decref(root);
    return understood;
}
