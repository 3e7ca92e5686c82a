// How things in a match are named.
#pragma once

#include <stdint.h>

/// An index that names nothing: no team, player, wall, weapon, zone or modifier.
enum { PP_NONE = -1 };

/// A body: its slot in the low 12 bits, and above them how often that slot has been filled. An id
/// that outlives its body names no other.
typedef uint32_t pp_id;

enum { PP_NO_BODY = 0, PP_ID_SLOT_BITS = 12 };

static inline int32_t pp_id_slot(pp_id id)
{
    return (int32_t)(id & ((1U << PP_ID_SLOT_BITS) - 1));
}
