#include "tools/import/tiled/cells.h"

#include "common/base/text.h"
#include "tools/import/base64.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

static void check_count(pp_tiled_reader *in, size_t found, size_t count)
{
    if (found < count)
        pp_tiled_fail(in, PP_TRUNCATED,
                      "the data is cut short: it has %zu of the layer's %zu cells", found, count);
    if (found > count)
        pp_tiled_fail(in, PP_OVER_LIMIT, "the data holds more than the layer's %zu cells", count);
}

/// Some exporters write a flipped cell as a negative number.
static uint32_t cell_of(pp_tiled_reader *in, double number, size_t n)
{
    if (number >= INT32_MIN && number <= UINT32_MAX && number == (double)(int64_t)number)
        return (uint32_t)(int64_t)number;
    return pp_tiled_fail(in, PP_INVALID,
                         "cell %zu is no tile's number; give a whole number of 32 bits", n);
}

static void read_array(pp_tiled_reader *in, const json_t *data, uint32_t *cells, size_t count)
{
    check_count(in, json_array_size(data), count);
    for (size_t n = 0; n < count && !in->failed; n++) {
        const json_t *value = json_array_get(data, n);
        const char *text = json_string_value(value);
        const double number = text ? pp_tiled_scan(in, &text, "data") : json_number_value(value);
        const bool is_number = text ? *text == '\0' : json_is_number(value);
        cells[n] = cell_of(in, is_number ? number : NAN, n);
    }
}

static void read_csv(pp_tiled_reader *in, const char *text, uint32_t *cells, size_t count)
{
    size_t n = 0;
    for (; !in->failed && *(text += strspn(text, ", \t\r\n")) && n < count; n++)
        cells[n] = cell_of(in, pp_tiled_scan(in, &text, "data"), n);
    check_count(in, n + (*text != '\0'), count);
}

typedef struct span {
    unsigned char *bytes;
    size_t size;
} span;

// Each returns how many bytes it made. None writes past `to`, which is what defeats a bomb.

static size_t unpack_deflate(pp_tiled_reader *in, span from, span to)
{
    enum { ZLIB_OR_GZIP = MAX_WBITS + 32 };
    z_stream stream = {.next_in = from.bytes,
                       .avail_in = (uInt)from.size,
                       .next_out = to.bytes,
                       .avail_out = (uInt)to.size};
    if (inflateInit2(&stream, ZLIB_OR_GZIP) != Z_OK)
        return pp_tiled_fail(in, PP_NO_MEMORY, "out of memory");
    if (inflate(&stream, Z_FINISH) != Z_STREAM_END && stream.avail_out > 0)
        pp_tiled_fail(in, PP_INVALID, "the compressed data is damaged: %s",
                      stream.msg ? stream.msg : "it is cut short");
    inflateEnd(&stream);
    return to.size - stream.avail_out;
}

static size_t unpack_zstd(pp_tiled_reader *in, span from, span to)
{
    const size_t size = ZSTD_decompress(to.bytes, to.size, from.bytes, from.size);
    if (!ZSTD_isError(size)) return size;
    if (ZSTD_getErrorCode(size) == ZSTD_error_dstSize_tooSmall) return to.size;
    return pp_tiled_fail(in, PP_INVALID, "the compressed data is damaged or cut short: %s",
                         ZSTD_getErrorName(size));
}

static size_t unpack(pp_tiled_reader *in, const char *compression, span from, span to)
{
    static const char *const methods[] = {"zlib", "gzip", "zstd", "", NULL};
    const int method = pp_text_choose(methods, compression);
    if (method < 0)
        return pp_tiled_fail(in, PP_INVALID,
                             "compression: \"%s\" is unknown; use zlib, gzip, zstd or none",
                             pp_safe(compression).text);
    if (*compression) return (method == 2 ? unpack_zstd : unpack_deflate)(in, from, to);
    const size_t size = from.size < to.size ? from.size : to.size;
    memcpy(to.bytes, from.bytes, size);
    return size;
}

/// `cells` has room for one too many, which shows that there are.
static void read_base64(pp_tiled_reader *in, const char *text, const char *compression,
                        uint32_t *cells, size_t count)
{
    span packed = {malloc(strlen(text) + 1), 0};
    const span plain = {(unsigned char *)cells, 4 * (count + 1)};
    if (!packed.bytes)
        pp_tiled_fail(in, PP_NO_MEMORY, "out of memory");
    else if ((packed.size = pp_base64_decode(text, packed.bytes)) == 0)
        pp_tiled_fail(in, PP_INVALID, "the data is empty, or not base64");
    else
        check_count(in, unpack(in, compression, packed, plain) / 4, count);
    free(packed.bytes);
    for (size_t n = 0; n < count && !in->failed; n++) {
        const unsigned char *bytes = plain.bytes + 4 * n;
        cells[n] = bytes[0] | bytes[1] << 8 | bytes[2] << 16 | (uint32_t)bytes[3] << 24;
    }
}

uint32_t *pp_tiled_cells(pp_tiled_reader *in, const json_t *layer, const json_t *data, size_t count)
{
    if (!pp_tiled_spend(in, (int64_t)count)) return NULL;
    uint32_t *cells = calloc(count + 1, sizeof *cells);
    const char *text = json_string_value(data), *encoding = pp_tiled_text(layer, "encoding");
    if (!cells)
        pp_tiled_fail(in, PP_NO_MEMORY, "out of memory");
    else if (!text)
        read_array(in, data, cells, count);
    else if (pp_text_equal_folded(encoding, "base64"))
        read_base64(in, text, pp_tiled_text(layer, "compression"), cells, count);
    else if (!*encoding || pp_text_equal_folded(encoding, "csv"))
        read_csv(in, text, cells, count);
    else
        pp_tiled_fail(in, PP_INVALID, "encoding: \"%s\" is unknown; use csv or base64",
                      pp_safe(encoding).text);
    if (!in->failed) return cells;
    free(cells);
    return NULL;
}
