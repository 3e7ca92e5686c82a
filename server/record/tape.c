#include "server/record/tape.h"

static void take(void *context, const pp_chunk *chunk)
{
    pp_tape *tape = context;
    if (!pp_chunk_pack(&tape->packer, chunk, &tape->bytes)) tape->bytes.failed = true;
}

pp_chunk_sink pp_tape_sink(pp_tape *tape)
{
    return (pp_chunk_sink){take, tape};
}

void pp_tape_free(pp_tape *tape)
{
    pp_buffer_free(&tape->bytes);
    pp_packer_free(&tape->packer);
}
