// The shards' side: sinks that copy chunks into a bounded queue.
#include "server/host/archive/state.h"

#include <stdlib.h>
#include <string.h>

static const char too_slow[] = "the disk is too slow, and the queue is full";

static void push(pp_archive *archive, pp_parcel *parcel)
{
    uv_mutex_lock(&archive->lock);
    *(archive->first ? &archive->last->next : &archive->first) = parcel;
    archive->last = parcel;
    archive->counters.queued_bytes += (int64_t)pp_parcel_bytes(&parcel->chunk);
    uv_cond_signal(&archive->wake);
    uv_mutex_unlock(&archive->lock);
}

static bool has_room(pp_archive *archive)
{
    return (size_t)pp_archive_count(archive).queued_bytes < archive->def.max_queued_bytes;
}

static pp_parcel *wrap(pp_archive_file *file, const pp_chunk *chunk)
{
    pp_parcel *parcel = malloc(pp_parcel_bytes(chunk));
    if (!parcel) return NULL;
    *parcel = (pp_parcel){NULL, file, *chunk};
    uint8_t *bytes = (uint8_t *)(parcel + 1);
    for (int n = 0; n < PP_CHUNK_PARTS; n++) {
        const pp_bytes part = chunk->parts[n];
        if (part.size > 0) memcpy(bytes, part.data, part.size);
        parcel->chunk.parts[n].data = bytes;
        bytes += part.size;
    }
    return parcel;
}

static void drop(pp_archive_file *file, const pp_chunk *chunk, bool useless)
{
    pp_archive *archive = file->archive;
    uv_mutex_lock(&archive->lock);
    archive->counters.lost_ticks += chunk->tick_count;
    if (!useless)
        pp_archive_note_fault(archive, &archive->counters.overflows, file->name.text, too_slow);
    uv_mutex_unlock(&archive->lock);
}

static void take(void *context, const pp_chunk *chunk)
{
    pp_archive_file *file = context;
    if (chunk->kind == PP_CHUNK_END) {
        file->end = (pp_parcel){NULL, file, *chunk};
        push(file->archive, &file->end);
        return;
    }
    const bool useless = file->dropping && chunk->kind == PP_CHUNK_TICKS;
    const bool wanted = chunk->kind == PP_CHUNK_HEADER || (!useless && has_room(file->archive));
    pp_parcel *parcel = wanted ? wrap(file, chunk) : NULL;
    file->dropping = !parcel;
    if (parcel)
        push(file->archive, parcel);
    else
        drop(file, chunk, useless);
}

pp_chunk_sink pp_archive_sink(pp_archive *archive, const pp_replay_name *name, int fd, off_t size)
{
    pp_archive_file *file = has_room(archive) ? malloc(sizeof *file) : NULL;
    uv_mutex_lock(&archive->lock);
    archive->counters.files_started += file != NULL;
    if (!file)
        pp_archive_note_fault(archive, &archive->counters.unrecorded_matches, name->text, too_slow);
    uv_mutex_unlock(&archive->lock);
    if (!file) return (pp_chunk_sink){0};
    *file = (pp_archive_file){.archive = archive, .name = *name, .fd = fd, .size = size};
    return (pp_chunk_sink){take, file};
}

static pp_chunk_sink open_file(void *context, pp_replay_header *header, const pp_log *log)
{
    const pp_replay_name name = pp_replay_name_new(&header->started);
    const pp_chunk_sink sink = pp_archive_sink(context, &name, -1, 0);
    if (sink.take)
        pp_log_write(
            log, PP_LOG_INFO, "replay_start",
            PP_LOG_FIELDS(PP_LOG_TEXT("match", header->match), PP_LOG_TEXT("file", name.text)),
            "[%s] recording to %s/%s", header->match, ((pp_archive *)context)->def.folder,
            name.text);
    return sink;
}

pp_replay_store pp_archive_store(pp_archive *archive)
{
    return (pp_replay_store){open_file, archive};
}
