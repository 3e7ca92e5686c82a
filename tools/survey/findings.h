// What is wrong with a map that loads, and what may be.
#pragma once

#include "tools/opened_map.h"
#include "tools/survey/gaps.h"

typedef struct pp_finding {
    /// A fault keeps the map from being hosted. Anything else is a warning.
    bool is_fault;
    /// Starts with the place in the map, such as "spawns[2].at: ", if it has one.
    const char *message;
    /// NULL unless it is about one gap.
    const pp_gap *gap;
} pp_finding;

typedef struct pp_survey {
    const pp_opened_map *opened;
    /// Whether the rules are a file's, and so should have the props' types and the spawns' teams.
    bool has_rules;
    /// Wall ends that miss a wall by no more than this are warned of.
    pp_fixed gap;
    void (*report)(const pp_finding *finding, void *context);
    void *context;
} pp_survey;

/// In tiles.
#define PP_USUAL_GAP "0.05"

/// Reports each finding, and returns how many were faults, or -1 when out of memory.
int32_t pp_survey_run(const pp_survey *survey, pp_arena *arena);
