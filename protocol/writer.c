#include "protocol/writer.h"

#include "protocol/reader.h"

#include <assert.h>
#include <msgpack.h>
#include <string.h>

static inline int append(void *context, const char *data, size_t size)
{
    pp_writer *out = context;
    if (size > 0 && out->size + size <= out->capacity) memcpy(out->data + out->size, data, size);
    out->size += size;
    return 0;
}

#define PACKER(out) (&(msgpack_packer){out, append})

void pp_write_raw(pp_writer *out, const void *data, size_t size)
{
    append(out, data, size);
}

void pp_write_int(pp_writer *out, int64_t value)
{
    assert(value >= -PP_MAX_WIRE_INT && value <= PP_MAX_WIRE_INT);
    msgpack_pack_int64(PACKER(out), value);
}

void pp_write_bool(pp_writer *out, bool value)
{
    if (value)
        msgpack_pack_true(PACKER(out));
    else
        msgpack_pack_false(PACKER(out));
}

void pp_write_nil(pp_writer *out)
{
    msgpack_pack_nil(PACKER(out));
}

void pp_write_text(pp_writer *out, const char *text)
{
    const size_t size = strlen(text);
    msgpack_pack_str(PACKER(out), size);
    append(out, text, size);
}

void pp_write_bytes(pp_writer *out, const void *data, size_t size)
{
    msgpack_pack_bin(PACKER(out), size);
    append(out, data, size);
}

void pp_write_array(pp_writer *out, size_t count)
{
    msgpack_pack_array(PACKER(out), count);
}

void pp_write_map(pp_writer *out, size_t count)
{
    msgpack_pack_map(PACKER(out), count);
}
