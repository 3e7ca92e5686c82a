#include "tools/replay/file.h"

#include "common/base/text.h"
#include "tools/online/loop.h"
#include "tools/output.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

enum { FIRST_PROGRESS_US = 300000, PROGRESS_INTERVAL_US = 100000 };

void pp_replay_file_hide_progress(pp_replay_file *file)
{
    if (file->shows_progress) fputs("\r\033[K", stderr);
    file->shows_progress = false;
}

int pp_with_replay(const char *path, int (*use)(pp_replay_file *file, const void *context),
                   const void *context)
{
    // Without O_NONBLOCK, a named pipe would wait for a writer before it could be refused.
    pp_replay_file file = {.path = path,
                           .next_progress_us =
                               isatty(STDERR_FILENO) ? pp_now_us() + FIRST_PROGRESS_US : INT64_MAX};
    file.fd = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    pp_error error;
    pp_replay_source source;
    if (file.fd < 0) pp_fail(&error, PP_SYSTEM, "cannot open it: %s", strerror(errno));
    const bool opened = file.fd >= 0 && pp_replay_in_file(file.fd, &source, &error) &&
                        pp_replay_open(&file.replay, source, &error);
    const int status = opened ? use(&file, context) : pp_replay_file_fail(&file, &error);
    pp_replay_file_hide_progress(&file);
    pp_replay_close(&file.replay);
    if (file.fd >= 0) close(file.fd);
    return status;
}

void pp_replay_file_show_progress(pp_replay_file *file)
{
    const pp_replay *replay = &file->replay;
    if (replay->frames_left > 0 || pp_now_us() < file->next_progress_us) return;
    file->next_progress_us = pp_now_us() + PROGRESS_INTERVAL_US;
    file->shows_progress = true;
    fprintf(stderr, "\r%3d%%  %s\033[K", (int)(100 * replay->offset / replay->source.size),
            pp_format_moment(replay->frame.ticks, replay->rules.tick_rate).text);
}

pp_replay_step pp_replay_file_next(pp_replay_file *file)
{
    const pp_replay_step step = pp_replay_next(&file->replay);
    if (pp_replay_has_stopped(step))
        pp_replay_file_hide_progress(file);
    else
        pp_replay_file_show_progress(file);
    return step;
}

int pp_replay_file_fail(pp_replay_file *file, const pp_error *error)
{
    pp_replay_file_hide_progress(file);
    fflush(stdout);
    pp_report_in(file->path, error);
    return PP_EXIT_FAILURE;
}

int pp_replay_file_conclude(pp_replay_file *file)
{
    const pp_replay *replay = &file->replay;
    pp_replay_file_hide_progress(file);
    fflush(stdout);
    if (replay->missing_ticks > 0)
        fprintf(stderr,
                "%s: %" PRIu32 " ticks are missing, the first at tick %" PRIu32
                "; the server could not write them\n",
                pp_safe(file->path).text, replay->missing_ticks, replay->first_missing_tick);
    if (replay->last_step == PP_REPLAY_UNFINISHED)
        fprintf(stderr, "%s: it is unfinished, and stops after %" PRIu32 " ticks\n",
                pp_safe(file->path).text, replay->frame.ticks);
    return replay->last_step == PP_REPLAY_DAMAGED ? pp_replay_file_fail(file, &replay->fault)
                                                  : PP_EXIT_SUCCESS;
}

const char *pp_replay_status(const pp_replay *replay)
{
    if (replay->last_step == PP_REPLAY_DAMAGED) return "damaged";
    if (replay->last_step == PP_REPLAY_UNFINISHED) return "unfinished";
    return replay->missing_ticks > 0 ? "gaps" : "complete";
}
