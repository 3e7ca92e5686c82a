// Whether a body can get from the centre of one storey to the centre of the next.
#pragma once

#include "common/space/motion.h"

typedef enum pp_passage { PP_PASSAGE_NONE, PP_PASSAGE_WALK, PP_PASSAGE_JUMP } pp_passage;

/// For solids in tiles that share an edge. Other bodies do not count.
pp_passage pp_passage_between(const pp_mover *mover, const pp_solid *from, const pp_solid *to);

/// Visits the solids of the four tiles beside one.
typedef struct pp_neighbours {
    const pp_terrain *terrain;
    const pp_solid *centre, *solid;
    int side;
} pp_neighbours;

static inline pp_neighbours pp_neighbours_of(const pp_terrain *terrain, const pp_solid *centre)
{
    return (pp_neighbours){.terrain = terrain, .centre = centre};
}

/// The next one, or NULL.
const pp_solid *pp_neighbours_next(pp_neighbours *neighbours);
