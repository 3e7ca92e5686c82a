// The replay folder, on a disk that fills up or stalls.
#include "server/host/archive/state.h"
#include "tests/replays/takes.h"
#include "tests/scenes/busy.h"

#include <criterion/criterion.h>
#include <errno.h>
#include <fcntl.h>
#include <sodium.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <uv.h>

static char folder[] = "/tmp/parapet-archive-XXXXXX";
static atomic_bool full, stalled;
static pp_archive *archive;
static pp_error error;
static char warning[512];

static void keep_warning(void *context, const pp_log_entry *entry)
{
    (void)context;
    snprintf(warning, sizeof warning, "%s", entry->message);
}

static const pp_log warnings = {keep_warning, NULL, PP_LOG_WARNING};

/// When full, it still takes one byte of each file's next chunk.
static ssize_t write_unreliably(void *context, int fd, const void *bytes, size_t size, off_t offset)
{
    static bool took_some;
    (void)context;
    while (stalled) uv_sleep(1);
    if (!full) return pwrite(fd, bytes, size, offset);
    took_some = !took_some;
    errno = ENOSPC;
    return took_some ? pwrite(fd, bytes, 1, offset) : -1;
}

static void make_folder(void)
{
    cr_assert(sodium_init() >= 0 && mkdtemp(folder));
}

static void remove_folder(void)
{
    const int fd = open(folder, O_RDONLY);
    pp_folder_prune(fd, 1, 0);
    close(fd);
    rmdir(folder);
}

TestSuite(archive, .timeout = 200, .init = make_folder, .fini = remove_folder);

static void open_archive(size_t max_queued_bytes)
{
    pp_archive_def def = pp_default_archive_def();
    def.folder = folder;
    def.write = write_unreliably;
    def.max_queued_bytes = max_queued_bytes;
    archive = pp_archive_open(&def, &error);
    cr_assert_not_null(archive, "%s", error.message);
}

typedef struct match {
    pp_stage *stage;
    pp_recorder *recorder;
} match;

static match start_match(void)
{
    match self = {pp_busy_create(1, PP_MOVEMENT_FREE), NULL};
    const pp_replay_store store = pp_archive_store(archive);
    const pp_chunk_sink sink = store.open(store.context, &(pp_replay_header){0}, &warnings);
    self.recorder = pp_take_start(self.stage, sink);
    return self;
}

static void play(const match *self, int32_t ticks)
{
    for (int32_t n = 0; n < ticks; n++) {
        pp_busy_step(self->stage);
        pp_take_add(self->recorder, self->stage);
    }
}

static void end_match(const match *self)
{
    pp_recorder_finish(self->recorder);
    pp_stage_destroy(self->stage);
}

static void wait_for_disk(void)
{
    while (pp_archive_count(archive).queued_bytes > 0) uv_sleep(1);
}

/// Of the file that is `index` from the oldest, among `expected_count`.
static pp_verdict verify_file(size_t index, size_t expected_count)
{
    const int folder_fd = open(folder, O_RDONLY);
    pp_buffer list = {0}, bytes = {0};
    size_t count;
    const pp_folder_entry *entries = pp_folder_list(folder_fd, &list, &count);
    cr_assert_eq(count, expected_count);
    const int fd = pp_folder_claim(folder_fd, &entries[index].name, O_RDONLY);
    const size_t size = (size_t)entries[index].size;
    cr_assert(pp_buffer_reserve(&bytes, size) && read(fd, bytes.data, size) == (ssize_t)size);
    const pp_verdict verdict = pp_take_verify((pp_bytes){bytes.data, size});
    cr_assert(verdict.sound && verdict.finished, "%s", verdict.error.message);
    pp_buffer_free(&list);
    pp_buffer_free(&bytes);
    close(fd);
    close(folder_fd);
    return verdict;
}

static void assert_one_gap(int32_t ticks, const char *reason)
{
    wait_for_disk();
    const pp_archive_counters counters = pp_archive_count(archive);
    pp_archive_close(archive, &warnings);
    cr_assert(strstr(warning, reason) && strstr(warning, folder), "%s", warning);
    const pp_verdict verdict = verify_file(0, 1);
    cr_assert(counters.lost_ticks > 0 && verdict.checked_ticks >= 100);
    cr_assert_eq(verdict.checked_ticks + counters.lost_ticks, ticks);
    cr_assert_geq(verdict.missing_ticks, counters.lost_ticks);
}

Test(archive, a_full_disk_is_counted_and_recording_goes_on_when_it_clears)
{
    for (int32_t ticks_with_room = 200; ticks_with_room >= 0; ticks_with_room -= 200) {
        pp_folder_prune(open(folder, O_RDONLY), 1, 0);
        open_archive(SIZE_MAX);
        full = ticks_with_room == 0;
        const match game = start_match();
        play(&game, ticks_with_room);
        wait_for_disk();
        full = true;
        play(&game, 700 - ticks_with_room);
        wait_for_disk();
        full = false;
        play(&game, 700);
        end_match(&game);
        cr_assert_gt(pp_archive_count(archive).write_errors, 0);
        assert_one_gap(1400, strerror(ENOSPC));
    }
}

Test(archive, a_stalled_disk_holds_up_no_tick_and_costs_bounded_memory)
{
    enum { LIMIT = 100 * 1000, LARGEST_CHUNK = 100 * 1000 };
    open_archive(LIMIT);
    stalled = true;
    const match game = start_match();
    play(&game, 3500);
    const pp_replay_store store = pp_archive_store(archive);
    cr_assert_null(store.open(store.context, &(pp_replay_header){0}, &warnings).take);
    const pp_archive_counters counters = pp_archive_count(archive);
    stalled = false;
    cr_assert(counters.overflows > 0 && counters.unrecorded_matches == 1);
    cr_assert_lt(counters.queued_bytes, LIMIT + LARGEST_CHUNK);
    for (int n = 0; n < 30; n++) {
        wait_for_disk();
        play(&game, 10);
    }
    end_match(&game);
    assert_one_gap(3800, "too slow");
}

static void run_shard(void *context)
{
    play(context, 300);
    end_match(context);
}

Test(archive, several_threads_record_into_one_folder)
{
    enum { SHARDS = 4 };
    open_archive(SIZE_MAX);
    match games[SHARDS];
    uv_thread_t threads[SHARDS];
    for (int n = 0; n < SHARDS; n++) {
        games[n] = start_match();
        cr_assert_eq(uv_thread_create(&threads[n], run_shard, &games[n]), 0);
    }
    for (int n = 0; n < SHARDS; n++) uv_thread_join(&threads[n]);
    pp_archive_close(archive, &warnings);
    for (size_t n = 0; n < SHARDS; n++) cr_assert_eq(verify_file(n, SHARDS).checked_ticks, 300);
}

static int synced_files, synced_folders, sync_fault;

/// It holds the writer up until the archive is closing, so that the rest meet the deadline.
static int sync_at_closing(void *context, int fd)
{
    (void)context;
    for (bool closing = false; !closing; uv_sleep(1)) {
        uv_mutex_lock(&archive->lock);
        closing = archive->closing;
        uv_mutex_unlock(&archive->lock);
    }
    synced_folders += fd == archive->folder_fd;
    synced_files += fd != archive->folder_fd && pp_archive_count(archive).queued_bytes == 0;
    errno = sync_fault;
    return sync_fault ? -1 : 0;
}

static void end_three_matches_and_close(int32_t closing_sync_ms)
{
    pp_archive_def def = pp_default_archive_def();
    def.folder = folder;
    def.write = write_unreliably;
    def.sync = sync_at_closing;
    def.closing_sync_ms = closing_sync_ms;
    archive = pp_archive_open(&def, &error);
    stalled = true;
    for (int n = 0; n < 3; n++) {
        const match game = start_match();
        play(&game, 5);
        end_match(&game);
    }
    stalled = false;
    pp_archive_close(archive, &warnings);
    for (size_t n = 0; n < 3; n++) cr_assert_eq(verify_file(n, 3).checked_ticks, 5);
}

Test(archive, ended_files_are_synced_with_their_folder_once_nothing_waits_to_be_written)
{
    end_three_matches_and_close(INT32_MAX);
    cr_assert(synced_files == 3 && synced_folders == 3);
    cr_assert_str_empty(warning);
}

Test(archive, closing_writes_everything_but_syncs_only_until_its_deadline)
{
    end_three_matches_and_close(0);
    cr_assert_leq(synced_files, 1);
}

Test(archive, a_sync_that_fails_is_reported)
{
    sync_fault = EIO;
    end_three_matches_and_close(INT32_MAX);
    cr_assert_not_null(strstr(warning, strerror(EIO)), "%s", warning);
}

static int make_file(int folder_fd, const char *name, time_t age)
{
    const int fd = openat(folder_fd, name, O_WRONLY | O_CREAT, 0600);
    const struct timespec times[2] = {{time(NULL) - age, 0}, {time(NULL) - age, 0}};
    cr_assert(ftruncate(fd, 1000) == 0 && futimens(fd, times) == 0);
    return close(fd);
}

Test(archive, the_caps_delete_the_oldest_but_no_live_file_and_no_strangers)
{
    const pp_replay_name names[] = {{"20200101-000000.000-00000000000a.ppr"},
                                    {"20200102-000000.000-00000000000b.ppr"},
                                    {"20200103-000000.000-00000000000c.ppr"},
                                    {"20200104-000000.000-00000000000d.ppr"}};
    const int fd = open(folder, O_RDONLY);
    for (int n = 0; n < 4; n++) make_file(fd, names[n].text, 4000 - 1000 * n);
    make_file(fd, "final.ppr", 9000);
    const int live = pp_folder_claim(fd, &names[0], O_RDONLY);
    cr_assert_eq(pp_folder_prune(fd, 0, 0), 0);
    cr_assert_eq(pp_folder_prune(fd, 3000, 0), 1);
    cr_assert_neq(faccessat(fd, names[1].text, F_OK, 0), 0);
    cr_assert_eq(pp_folder_prune(fd, 0, 1500), 1);
    cr_assert(faccessat(fd, names[0].text, F_OK, 0) == 0 &&
              faccessat(fd, names[3].text, F_OK, 0) == 0);
    cr_assert_eq(unlinkat(fd, "final.ppr", 0), 0);
    close(live);
    close(fd);
}
