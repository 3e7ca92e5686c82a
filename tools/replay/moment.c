#include "tools/replay/moment.h"

#include "common/base/text.h"

#include <stdlib.h>
#include <string.h>

/// Consumes digits with at most one point.
static bool take_number(const char **text, double *number)
{
    const size_t length = strspn(*text, "0123456789.");
    char *end;
    *number = strtod(*text, &end);
    const bool whole = length > 0 && end == *text + length;
    *text += length;
    return whole;
}

bool pp_parse_moment(const char *text, int32_t tick_rate, uint32_t *tick, pp_error *error)
{
    const char *at = text;
    double total, part;
    int colons = 0;
    bool sound = take_number(&at, &total);
    for (; sound && *at == ':' && colons < 2; colons++) {
        at++;
        sound = take_number(&at, &part);
        total = 60 * total + part;
    }
    const bool in_seconds = colons > 0 || *at == 's';
    if (!sound || at[*at == 's'] != '\0' || (!in_seconds && strchr(text, '.')))
        return pp_fail(
            error, PP_INVALID,
            "\"%s\" is no moment; give a tick such as 600, or a time such as 10s or 1:30",
            pp_safe(text).text);
    if (in_seconds) total = total * tick_rate + 0.5;
    *tick = total < UINT32_MAX ? (uint32_t)total : UINT32_MAX;
    return true;
}

pp_clock_text pp_format_moment(uint32_t ticks, int32_t tick_rate)
{
    const int64_t hundredths = pp_div_round((int64_t)ticks * 100, tick_rate);
    pp_clock_text clock;
    snprintf(clock.text, sizeof clock.text, "%d:%02d.%02d", (int)(hundredths / 6000),
             (int)(hundredths / 100 % 60), (int)(hundredths % 100));
    return clock;
}

bool pp_parse_span(pp_moment_span typed, int32_t tick_rate, pp_tick_span *ticks, pp_error *error)
{
    *ticks = (pp_tick_span){0, UINT32_MAX};
    if (typed.from && !pp_parse_moment(typed.from, tick_rate, &ticks->first, error))
        return pp_fail_within(error, "--from");
    if (typed.to && !pp_parse_moment(typed.to, tick_rate, &ticks->last, error))
        return pp_fail_within(error, "--to");
    return ticks->first <= ticks->last ||
           pp_fail(error, PP_INVALID, "--to is before --from; swap them");
}
