#include "protocol/delta/budget.h"

#include <stdlib.h>

/// A rank is a distance in half tiles. What has no place ranks as one of these.
enum { RANK_FIRST = 0, RANK_PLACELESS = 8, RANK_FAR = 255, RANK_COUNT };

/// One id of one table. A NULL row is an absent one.
typedef struct pp_choice {
    const void *forecast, *sent, *whole, *chosen;
    pp_table table;
    int32_t cost_bits, rank;
} choice;

typedef struct spending {
    const pp_budget_task *task;
    int32_t spent_bits;
} spending;

void pp_budget_scratch_free(pp_budget_scratch *scratch)
{
    free(scratch->choices);
    free(scratch->by_rank);
    *scratch = (pp_budget_scratch){0};
}

static bool reserve(pp_budget_scratch *scratch, const pp_budget_task *task)
{
    int32_t most = 1;
    for (pp_table table = 0; table < PP_TABLE_COUNT; table++)
        most += task->forecast->tables[table].count + task->sent->tables[table].count +
                task->whole->tables[table].count;
    scratch->count = 0;
    if (most <= scratch->capacity) return true;
    pp_budget_scratch_free(scratch);
    most += most / 4;
    scratch->choices = calloc(most, sizeof *scratch->choices);
    scratch->by_rank = calloc(most, sizeof *scratch->by_rank);
    if (scratch->choices && scratch->by_rank) scratch->capacity = most;
    return scratch->capacity > 0;
}

static int32_t rank_at(const pp_budget *budget, pp_vec3 at)
{
    int64_t rank = RANK_FAR;
    for (int32_t n = 0; n < budget->focus_count; n++) {
        const int64_t dx = pp_abs64((int64_t)at.x - budget->focus[n].x);
        const int64_t dy = pp_abs64((int64_t)at.y - budget->focus[n].y);
        rank = pp_min64(rank, 1 + (pp_max64(dx, dy) + pp_min64(dx, dy) / 2) / PP_HALF);
    }
    return (int32_t)rank;
}

/// Removals go first: they are cheap, and what is gone must not pile up at the client.
static int32_t rank_of(const pp_budget *budget, const pp_rules *rules, const choice *row)
{
    if (!row->whole) return RANK_FIRST;
    switch (row->table) {
    case PP_TABLE_BODIES: return rank_at(budget, ((const pp_view_body *)row->whole)->at);
    case PP_TABLE_SHOTS: return rank_at(budget, pp_view_shot_at(row->whole, rules));
    case PP_TABLE_WALLS:
    case PP_TABLE_POINTS:
    case PP_TABLE_LOBBY:
    case PP_TABLE_PLAYERS: return RANK_PLACELESS;
    default: return RANK_FIRST;
    }
}

/// Lines up the three views' rows by id.
static void list_table(pp_budget_scratch *scratch, const pp_budget_task *task, pp_table table)
{
    enum { VIEWS = 3 };
    const pp_view *views[VIEWS] = {task->forecast, task->sent, task->whole};
    for (int32_t next[VIEWS] = {0};;) {
        const void *rows[VIEWS] = {0};
        int64_t id = INT64_MAX;
        for (int n = 0; n < VIEWS; n++) {
            if (next[n] < views[n]->tables[table].count)
                rows[n] = pp_view_row(views[n], table, next[n]);
            if (rows[n]) id = pp_min64(id, pp_row_id(rows[n]));
        }
        if (id == INT64_MAX) return;
        for (int n = 0; n < VIEWS; n++) {
            if (rows[n] && pp_row_id(rows[n]) != id) rows[n] = NULL;
            next[n] += rows[n] != NULL;
        }
        scratch->choices[scratch->count++] = (choice){.forecast = rows[0],
                                                      .sent = rows[1],
                                                      .whole = rows[2],
                                                      .chosen = rows[0],
                                                      .table = table};
    }
}

static void sort_by_rank(pp_budget_scratch *scratch, const pp_budget *budget, const pp_rules *rules)
{
    int32_t starts[RANK_COUNT + 1] = {0};
    for (choice *row = scratch->choices; row < scratch->choices + scratch->count; row++) {
        row->rank = rank_of(budget, rules, row);
        starts[row->rank + 1]++;
    }
    for (int rank = 1; rank < RANK_COUNT; rank++) starts[rank] += starts[rank - 1];
    for (int32_t n = 0; n < scratch->count; n++)
        scratch->by_rank[starts[scratch->choices[n].rank]++] = n;
}

/// Chooses a version of a row, unless that would take the spending past `limit_bits`.
static bool buy(spending *purse, choice *row, const void *version, int32_t limit_bits)
{
    if (row->chosen == version) return true;
    const pp_budget_task *task = purse->task;
    const pp_table_delta delta = {task->codec, row->table, task->forecast, task->age_ticks};
    const int32_t cost_bits = pp_row_cost(task->encoding, &delta, row->forecast, version);
    const int32_t more_bits = cost_bits - row->cost_bits;
    if (more_bits > 0 && purse->spent_bits + more_bits > limit_bits) return false;
    purse->spent_bits += more_bits;
    row->cost_bits = cost_bits;
    row->chosen = version;
    return true;
}

static choice *ranked(const pp_budget_scratch *scratch, int32_t n)
{
    return &scratch->choices[scratch->by_rank[n]];
}

/// Brings rows up to date, nearest first, until they take `share_bits` in all. Returns how many.
static int32_t buy_nearest(spending *purse, const pp_budget_scratch *scratch, int32_t share_bits)
{
    int32_t n = 0;
    for (; n < scratch->count && share_bits > 0 && ranked(scratch, n)->rank < RANK_FAR; n++) {
        choice *row = ranked(scratch, n);
        if (!buy(purse, row, row->whole, purse->task->room_bits)) break;
        share_bits -= row->cost_bits;
    }
    return n;
}

/// A body that the client lacks matters more than one that is out of date.
static void buy_newcomers(spending *purse, const pp_budget_scratch *scratch, int32_t limit_bits)
{
    for (int32_t n = 0; n < scratch->count; n++) {
        choice *row = ranked(scratch, n);
        if (row->table == PP_TABLE_BODIES && !row->chosen &&
            !buy(purse, row, row->whole, limit_bits))
            return;
    }
}

static void buy_in_turn(spending *purse, const pp_budget_scratch *scratch, int32_t limit_bits,
                        int32_t *turn)
{
    for (int32_t n = 0; n < scratch->count; n++, ++*turn) {
        *turn %= scratch->count;
        choice *row = &scratch->choices[*turn];
        if (!buy(purse, row, row->whole, limit_bits)) return;
    }
}

/// Far rows leave an eighth of the room free, so that near ones can grow without undoing them.
static void spend(pp_budget *budget, const pp_budget_task *task, const pp_budget_scratch *scratch)
{
    const int32_t room_bits = task->room_bits, eighth = room_bits / 8;
    spending purse = {task, 0};
    for (int32_t n = buy_nearest(&purse, scratch, eighth); n < scratch->count; n++)
        buy(&purse, ranked(scratch, n), ranked(scratch, n)->sent, room_bits);
    buy_nearest(&purse, scratch, 3 * eighth);
    buy_newcomers(&purse, scratch, room_bits - eighth);
    buy_in_turn(&purse, scratch, room_bits - eighth, &budget->turn);
}

bool pp_budget_choose(pp_budget *budget, const pp_budget_task *task, pp_budget_scratch *scratch,
                      pp_view *result)
{
    if (!reserve(scratch, task)) return false;
    const int32_t units = pp_min(task->whole->own.count, PP_MAX_SQUAD);
    if (units > 0) budget->focus_count = units;
    for (int32_t n = 0; n < units; n++) budget->focus[n] = pp_plan(task->whole->own.rows[n].at);

    for (pp_table table = 0; table < PP_TABLE_COUNT; table++) list_table(scratch, task, table);
    sort_by_rank(scratch, budget, task->codec->rules);
    spend(budget, task, scratch);

    pp_view_clear(result, task->whole->tick);
    for (const choice *row = scratch->choices; row < scratch->choices + scratch->count; row++)
        if (row->chosen && !pp_view_add(result, row->table, row->chosen)) return false;
    return true;
}
