#include "tests/bench/peers/colyseus.h"

#include <jansson.h>
#include <stdio.h>

bool pp_colyseus_measure(pp_costs *costs, int32_t matches)
{
    char command[sizeof PP_COLYSEUS + 64];
    snprintf(command, sizeof command, "node '" PP_COLYSEUS "/load.js' %d %d", matches,
             PP_COST_SECONDS);
    FILE *out = popen(command, "r"); // NOLINT(cert-env33-c): the command is our own.
    if (!out) return false;
    json_t *result = json_loadf(out, 0, NULL), *samples = NULL;
    const bool sound =
        pclose(out) == 0 && json_unpack(result, "{so sF sF sF}", "cpuUs", &samples, "memoryKb",
                                        &costs->memory_kb[costs->round_count++], "updateRate",
                                        &costs->update_rate, "inputRate", &costs->input_rate) == 0;
    for (size_t n = 0; sound && n < PP_COST_SECONDS; n++)
        costs->cpu_us[costs->sample_count++] = json_number_value(json_array_get(samples, n));
    json_decref(result);
    return sound;
}
