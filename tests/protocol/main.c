// record-vector SCENE plain|packed TICKS VIEW_EVERY MAP RULES
//
// Prints a protocol vector, less its first line. vectors.py has the scenes.
#include "tests/protocol/recording.h"

#include <stdlib.h>
#include <string.h>

int main(int count, char **arguments)
{
    if (count != 7) return 2;
    pp_recording recording = {.scene = arguments[1],
                              .encoding = strcmp(arguments[2], "packed") == 0 ? PP_ENCODING_PACKED
                                                                              : PP_ENCODING_PLAIN,
                              .ticks = (int32_t)strtol(arguments[3], NULL, 10),
                              .view_every = (int32_t)strtol(arguments[4], NULL, 10),
                              .map = arguments[5],
                              .rules = arguments[6]};
    if (strcmp(recording.scene, "busy") == 0)
        pp_record_busy(&recording);
    else if (strcmp(recording.scene, "extremes") == 0)
        pp_record_extremes(&recording);
    else if (strcmp(recording.scene, "later") == 0)
        pp_record_later(&recording);
    else
        pp_record_match(&recording);
    pp_json_free(&recording.line);
    return 0;
}
