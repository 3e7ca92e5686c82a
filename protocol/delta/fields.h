// The table of fields: all that the encodings know of what a view and an event hold.
//
// A field's place in its layout is its bit in a mask, so fields are only ever added at the end.
// Older clients must be able to skip a new one: CONTRIBUTING.md says how.
#pragma once

#include "common/model/map.h"
#include "common/model/view_event.h"

/// How many low bits of a 16.16 value or an angle the wire leaves out.
enum {
    PP_BODY_SHIFT = 7,
    PP_SHOT_SHIFT = 11,
    PP_SPEED_SHIFT = 12,
    PP_HEADING_SHIFT = 22,
    PP_AIM_SHIFT = 24,
};

enum { PP_MAX_WIRE_FIELDS = 32 };

/// What the number that is sent for a field says.
typedef enum pp_coding {
    /// The difference from the forecast.
    PP_CODING_CHANGE,
    /// The same for an angle, the short way round.
    PP_CODING_TURN,
    /// The value itself, counted from the least that it can be.
    PP_CODING_VALUE,
    /// An id, by its place in the view's table if it is there.
    PP_CODING_BODY,
    PP_CODING_SHOT,
    /// For how many ticks the new velocity has held. It is not stored, and `dx`, `dy`, `x` and `y`
    /// follow it.
    PP_CODING_AGO,
    /// A player's name.
    PP_CODING_TEXT,
} pp_coding;

/// The values that a field can take.
typedef enum pp_field_domain {
    PP_DOMAIN_ANY,
    PP_DOMAIN_NATURAL,
    PP_DOMAIN_POSITIVE,
    PP_DOMAIN_OPTIONAL,
    PP_DOMAIN_ZERO,
    PP_DOMAIN_FLAG,
    PP_DOMAIN_LENGTH,
    PP_DOMAIN_ANGLE,
    PP_DOMAIN_PHASE,
    PP_DOMAIN_BYTE,
    /// Up to 255, and mostly few.
    PP_DOMAIN_TICKS,
    PP_DOMAIN_TURN_PHASE,
    PP_DOMAIN_PLACE,
    PP_DOMAIN_TYPE,
    /// Each of these has PP_NONE too.
    PP_DOMAIN_TEAM,
    PP_DOMAIN_PLAYER,
    PP_DOMAIN_WEAPON,
    PP_DOMAIN_WALL,
    PP_DOMAIN_ZONE,
    PP_FIELD_DOMAIN_COUNT,
} pp_field_domain;

typedef struct pp_wire_field {
    const char *name;
    uint8_t offset;
    /// A `pp_coding` and a `pp_field_domain`.
    uint8_t coding, domain;
    uint8_t shift;
    /// How many bits its usual numbers take in `packed`. A value, unless it is of ticks, takes as
    /// many as its domain needs.
    uint8_t order;
} pp_wire_field;

typedef struct pp_layout {
    const char *name;
    const pp_wire_field *fields;
    int32_t field_count;
    /// The fields that a record has unless it gives a mask.
    uint32_t usual_mask;
    pp_field_domain id_domain;
    /// Where the fields of those codings are, or PP_NONE.
    int32_t ago_field, text_field;
} pp_layout;

/// Where a field is in the layout of events. The forecast of each may use those before it.
enum {
    PP_AT_SHOT,
    PP_AT_UNIT,
    PP_AT_WEAPON,
    PP_AT_PHASE,
    PP_AT_REWIND,
    PP_AT_HEADING,
    PP_AT_WALL,
    PP_AT_SPEED,
    PP_AT_X,
    PP_AT_Y,
    PP_AT_Z,
    PP_AT_TARGET,
    PP_AT_DAMAGE,
};

const pp_layout *pp_layout_of(pp_table table);
const pp_layout *pp_event_layout(void);

/// For any kind, known or not.
uint32_t pp_event_usual_mask(int32_t kind);

typedef struct pp_range {
    int32_t low, high;
} pp_range;

/// What the codec knows of a match.
typedef struct pp_codec {
    const pp_rules *rules;
    pp_range ranges[PP_FIELD_DOMAIN_COUNT];
} pp_codec;

/// Borrows `rules`.
pp_codec pp_codec_of(const pp_map *map, const pp_rules *rules);

/// In the wire's units, as are the next two.
static inline pp_range pp_field_range(const pp_codec *codec, const pp_wire_field *field)
{
    if (field->domain == PP_DOMAIN_ANGLE)
        return (pp_range){0, (int32_t)(UINT32_MAX >> field->shift)};
    const pp_range range = codec->ranges[field->domain];
    return (pp_range){range.low >> field->shift, range.high >> field->shift};
}

static inline bool pp_field_is_number(const pp_wire_field *field)
{
    return field->coding < PP_CODING_AGO;
}

/// 0 for a field that is no number.
static inline int32_t pp_field_get(const pp_wire_field *field, const void *row)
{
    if (!pp_field_is_number(field)) return 0;
    const int32_t value = *(const int32_t *)((const char *)row + field->offset);
    return field->domain == PP_DOMAIN_ANGLE ? (int32_t)((uint32_t)value >> field->shift)
                                            : value >> field->shift;
}

static inline void pp_field_set(const pp_wire_field *field, void *row, int32_t value)
{
    if (!pp_field_is_number(field)) return;
    *(uint32_t *)((char *)row + field->offset) = (uint32_t)value << field->shift;
}

/// A bit for each field that differs between two rounded rows of one id. Of a name it compares
/// only the start.
static inline uint32_t pp_fields_differing(const pp_layout *layout, const void *a, const void *b)
{
    uint32_t mask = 0;
    for (int32_t n = 0; n < layout->field_count; n++) {
        const size_t word = layout->fields[n].offset / sizeof(int32_t);
        mask |= (uint32_t)(((const int32_t *)a)[word] != ((const int32_t *)b)[word]) << n;
    }
    return mask;
}

/// Room for a row of any table.
typedef union pp_any_row {
    int32_t id;
    pp_view_own own;
    pp_view_body body;
    pp_view_shot shot;
    pp_view_wall wall;
    pp_view_player player;
    pp_view_team team;
    pp_view_round round;
    pp_view_turn turn;
    pp_view_points points;
    pp_view_lobby lobby;
} pp_any_row;

/// What a new row is compared with: PP_NONE for each index that may be, and zero for the rest.
pp_any_row pp_row_blank(pp_table table, int32_t id);

/// Moves each field to the nearest value that the wire carries.
void pp_row_round(const pp_codec *codec, const pp_layout *layout, void *row);

/// The row's id, plus each of its checked numbers times that field's weight.
int64_t pp_row_weigh(pp_table table, const void *row, const uint16_t weights[PP_MAX_WIRE_FIELDS]);
