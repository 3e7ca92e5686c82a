#include "tools/console/request.h"

#include "common/base/text.h"
#include "tools/console/words.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_REPEATS = 1000000, MOST_DEGREES = 1000000 };

typedef struct reading {
    pp_printer *printer;
    const pp_rules *rules;
    int32_t player;
    pp_request *request;
    pp_error *error;
} reading;

/// Scales a number within bounds to an integer.
static bool scaled(const json_t *value, double low, double high, double scale, int64_t *result)
{
    const double number = json_number_value(value);
    if (!json_is_number(value) || number < low || number > high) return false;
    *result = llround(number * scale);
    return true;
}

static bool whole(const json_t *value, int32_t low, int32_t high, int32_t *result)
{
    int64_t number;
    if (!scaled(value, low, high, 1, &number)) return false;
    *result = (int32_t)number;
    return (double)number == json_number_value(value);
}

static bool length(const json_t *value, pp_fixed *result)
{
    int64_t number;
    if (!scaled(value, -PP_MAX_LENGTH, PP_MAX_LENGTH, PP_ONE, &number)) return false;
    *result = (pp_fixed)number;
    return true;
}

static bool angle(const json_t *value, double most, pp_angle *result)
{
    int64_t degrees;
    if (!scaled(value, -most, most, PP_ONE, &degrees)) return false;
    *result = pp_angle_from_degrees(degrees);
    return true;
}

static bool duration(const json_t *value, int64_t *result_us)
{
    return scaled(value, 0, PP_MAX_SECONDS, PP_MICROSECONDS, result_us);
}

static bool read_unit(const reading *in, const json_t *value)
{
    const int32_t last = in->rules->squad_size - 1;
    int32_t *place = &in->request->order.place;
    if (whole(value, 0, last, place)) return true;
    for (*place = 0; *place <= last && json_is_string(value); ++*place) {
        const char *name = pp_unit_name(&in->printer->names, in->printer->view, in->player, *place);
        if (strcmp(name, json_string_value(value)) == 0) return true;
    }
    const char *first = pp_unit_name(&in->printer->names, in->printer->view, in->player, 0);
    return pp_fail(in->error, PP_INVALID,
                   "you have no such unit; give a place from 0 to %d, or a name such as \"%s\"",
                   last, pp_safe(first).text);
}

/// NULL for a `name` is the first.
static bool find_weapon(const reading *in, const char *name, int32_t *weapon)
{
    const pp_arms arms = pp_session_weapons(in->printer->session, in->request->order.place);
    if (arms.count == 0) return pp_fail(in->error, PP_INVALID, "the unit has no weapon");
    const char *names[PP_MAX_UNIT_WEAPONS + 1] = {0};
    for (int32_t n = 0; n < arms.count; n++) names[n] = in->rules->weapons[arms.weapons[n]].name;
    const char *typed = name ? name : names[0];
    int found = pp_text_choose(names, typed);
    for (int n = 0; n < arms.count; n++)
        if (strcmp(names[n], typed) == 0) found = n;
    if (found < 0)
        return pp_fail(in->error, PP_INVALID, "the unit has no weapon \"%s\"; choose %s",
                       pp_safe(typed).text, pp_text_alternatives(names).text);
    *weapon = arms.weapons[found];
    return true;
}

static bool read_weapon(const reading *in, pp_word word, const json_t *value, int32_t *weapon)
{
    if (!json_is_string(value) && !json_is_true(value)) return pp_word_fail(word, in->error);
    return find_weapon(in, json_string_value(value), weapon);
}

static bool read_nearest_enemy(const reading *in)
{
    const pp_view *view = in->printer->view;
    const int32_t team = pp_session_welcome(in->printer->session)->team;
    const pp_view_body *own = pp_printer_unit(in->printer, in->request->order.place);
    if (!own) return pp_fail(in->error, PP_INVALID, "the unit is not alive");
    int64_t least = INT64_MAX;
    for (const pp_view_body *body = view->bodies.rows;
         body < view->bodies.rows + view->bodies.count; body++) {
        const int64_t distance = pp_distance_squared(pp_plan(body->at), pp_plan(own->at));
        if (body->hp == 0 || body->team == team || body->team == PP_NONE || distance >= least)
            continue;
        least = distance;
        in->request->question.target = body->id;
    }
    return least < INT64_MAX || pp_fail(in->error, PP_INVALID, "no enemy is in sight");
}

/// Names may hold blanks, so the longest that fits is taken. Moves `*text` on to what follows.
static bool read_target(const reading *in, const char **text)
{
    pp_printer *printer = in->printer;
    size_t longest = 0;
    for (int32_t n = 0; n < printer->view->bodies.count; n++) {
        const pp_view_body *body = &printer->view->bodies.rows[n];
        const char *name = pp_body_name(&printer->names, printer->view, in->rules, body->id);
        const size_t size = name && body->hp > 0 ? strlen(name) : 0;
        if (size <= longest || strncmp(*text, name, size) != 0 || !strchr(" \t", (*text)[size]))
            continue;
        longest = size;
        in->request->question.target = body->id;
    }
    if (longest == 0)
        return pp_fail(in->error, PP_INVALID,
                       "no living unit in sight is called \"%s\"; \"view\" lists them",
                       pp_safe(*text).text);
    *text += longest + strspn(*text + longest, " \t");
    return true;
}

static bool read_shot(const reading *in, pp_word word, const json_t *value)
{
    const char *text = json_string_value(value);
    if (!text && !json_is_true(value)) return pp_word_fail(word, in->error);
    in->request->inquiry = word == PP_WORD_SHOOT ? PP_INQUIRY_SHOOT : PP_INQUIRY_CHANCE;
    in->request->question.place = in->request->order.place;
    return (text ? read_target(in, &text) : read_nearest_enemy(in)) &&
           find_weapon(in, text && *text ? text : NULL, &in->request->question.weapon);
}

static bool read_goal(const reading *in, const json_t *value)
{
    const pp_map *map = in->printer->level->map;
    pp_unit_order *order = &in->request->order;
    const size_t count = json_array_size(value);
    if (count > 3 || !whole(json_array_get(value, 0), INT32_MIN, INT32_MAX, &order->goal_i) ||
        !whole(json_array_get(value, 1), INT32_MIN, INT32_MAX, &order->goal_j) ||
        (count == 3 && !length(json_array_get(value, 2), &order->goal_z)))
        return pp_word_fail(PP_WORD_GOTO, in->error);
    if (!pp_terrain_has_tile(&in->printer->level->terrain, order->goal_i, order->goal_j))
        return pp_fail(in->error, PP_INVALID, "that tile is off the map, which is %d by %d",
                       map->width, map->height);
    order->parts |= count == 3 ? PP_ORDER_ROUTE : PP_ORDER_GOTO;
    return true;
}

static bool read_move(const json_t *value, pp_vec2 *move)
{
    if (json_array_size(value) != 2 || !length(json_array_get(value, 0), &move->x) ||
        !length(json_array_get(value, 1), &move->y))
        return false;
    *move = pp_limit2(*move, PP_ONE);
    return true;
}

/// The words whose values need no names.
static bool read_plain(pp_request *request, pp_word word, const json_t *value)
{
    switch (word) {
    case PP_WORD_MOVE: return read_move(value, &request->order.move);
    case PP_WORD_AIM: return angle(value, MOST_DEGREES, &request->order.aim);
    case PP_WORD_PITCH: return angle(value, 90, &request->order.pitch);
    case PP_WORD_REACH: return scaled(value, 1e-4, PP_MAX_LENGTH, PP_ONE, &request->reach);
    case PP_WORD_WAIT: return duration(value, &request->wait_us);
    case PP_WORD_TIME: return duration(value, &request->time_us);
    case PP_WORD_EVERY: return duration(value, &request->every_us);
    case PP_WORD_REPEAT: return whole(value, 1, MOST_REPEATS, &request->repeat);
    default: return json_is_boolean(value);
    }
}

static bool read_word(const reading *in, pp_word word, const json_t *value)
{
    static const uint32_t parts[PP_WORD_COUNT] = {
        [PP_WORD_MOVE] = PP_ORDER_MOVE,         [PP_WORD_STOP] = PP_ORDER_MOVE,
        [PP_WORD_AIM] = PP_ORDER_AIM,           [PP_WORD_PITCH] = PP_ORDER_PITCH,
        [PP_WORD_FIRE] = PP_ORDER_FIRE,         [PP_WORD_HOLD] = PP_ORDER_HOLD_FIRE,
        [PP_WORD_RELEASE] = PP_ORDER_HOLD_FIRE, [PP_WORD_JUMP] = PP_ORDER_JUMP,
        [PP_WORD_USE] = PP_ORDER_USE,           [PP_WORD_OVERWATCH] = PP_ORDER_OVERWATCH,
        [PP_WORD_END_TURN] = PP_ORDER_END_TURN};
    pp_unit_order *order = &in->request->order;
    if (word <= PP_WORD_REACH && in->player == PP_NONE)
        return pp_fail(in->error, PP_INVALID, "a spectator has no unit to command");
    if (!json_is_false(value)) order->parts |= parts[word];
    if (word >= PP_WORD_OVERWATCH && word < PP_WORD_REACH && !in->rules->has_turns)
        return pp_fail(in->error, PP_INVALID, "this match is not turn-based");
    if (json_is_true(value) && in->rules->has_turns &&
        (word == PP_WORD_REACH || word == PP_WORD_TURN)) {
        in->request->inquiry = word == PP_WORD_TURN ? PP_INQUIRY_TURN : PP_INQUIRY_REACH;
        return true;
    }
    switch (word) {
    case PP_WORD_UNIT: return read_unit(in, value);
    case PP_WORD_SEND:
    case PP_WORD_VALUE: return true;
    case PP_WORD_GOTO: return read_goal(in, value);
    case PP_WORD_FIRE: return read_weapon(in, word, value, &order->weapon);
    case PP_WORD_OVERWATCH: return read_weapon(in, word, value, &order->watch_weapon);
    case PP_WORD_CHANCE:
    case PP_WORD_SHOOT: return read_shot(in, word, value);
    case PP_WORD_HOLD: return read_weapon(in, word, value, &order->held_weapon);
    default: return read_plain(in->request, word, value) || pp_word_fail(word, in->error);
    }
}

/// A typed line has its value after the name, and a JSON line has it as a field.
static bool read_custom(const reading *in, const pp_phrase *phrase)
{
    const char *text = json_string_value(phrase->values[PP_WORD_SEND]);
    if (!text)
        return pp_word_fail(phrase->values[PP_WORD_SEND] ? PP_WORD_SEND : PP_WORD_VALUE, in->error);
    const size_t length = strcspn(text, " \t");
    char name[2 * PP_MAX_KEY];
    snprintf(name, sizeof name, "%.*s", (int)length, text);
    const json_t *field = phrase->values[PP_WORD_VALUE];
    char *dumped = field ? json_dumps(field, JSON_COMPACT | JSON_ENCODE_ANY) : NULL;
    if (field && !dumped) return pp_fail_memory(in->error);
    const char *value = dumped ? dumped : text + length + strspn(text + length, " \t");
    const bool sound = pp_entry_check(name, value, in->error);
    if (sound) memcpy(in->request->custom.name, name, strlen(name));
    if (sound) memcpy(in->request->custom.value, value, strlen(value));
    free(dumped);
    return sound;
}

static bool read_phrase(const reading *in, const pp_phrase *phrase)
{
    int32_t count = 0;
    for (pp_word word = 0; word < PP_WORD_COUNT; word++) {
        if (!phrase->values[word]) continue;
        if (!read_word(in, word, phrase->values[word])) return false;
        count++;
    }
    if ((phrase->values[PP_WORD_SEND] || phrase->values[PP_WORD_VALUE]) && !read_custom(in, phrase))
        return false;
    in->request->selects = count == 1 && phrase->values[PP_WORD_UNIT];
    in->request->ready = json_is_true(phrase->values[PP_WORD_READY]);
    in->request->unready = json_is_true(phrase->values[PP_WORD_UNREADY]);
    in->request->view = json_is_true(phrase->values[PP_WORD_VIEW]);
    in->request->help = json_is_true(phrase->values[PP_WORD_HELP]);
    in->request->quit = json_is_true(phrase->values[PP_WORD_QUIT]);
    return true;
}

bool pp_request_parse(char *line, pp_printer *printer, int32_t place, pp_request *request,
                      pp_error *error)
{
    *request = (pp_request){.order = {.place = place, .held_weapon = PP_NONE}, .repeat = 1};
    const reading in = {printer, printer->level->rules,
                        pp_session_welcome(printer->session)->player, request, error};
    pp_phrase phrase;
    const bool read = pp_phrase_parse(line, &phrase, error) && read_phrase(&in, &phrase);
    json_decref(phrase.object);
    return read;
}
