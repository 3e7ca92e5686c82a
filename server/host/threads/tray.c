#include "server/host/threads/state.h"

#include <stdlib.h>
#include <unistd.h>

void pp_tray_init(pp_tray *tray)
{
    pthread_mutex_init(&tray->lock, NULL);
    STAILQ_INIT(&tray->errands);
}

void pp_tray_free(pp_tray *tray)
{
    for (pp_errand *errand; (errand = pp_tray_take(tray));) pp_errand_free(errand);
    pthread_mutex_destroy(&tray->lock);
}

void pp_tray_put(pp_tray *tray, pp_errand *errand)
{
    pthread_mutex_lock(&tray->lock);
    STAILQ_INSERT_TAIL(&tray->errands, errand, in_tray);
    tray->count++;
    pthread_mutex_unlock(&tray->lock);
}

pp_errand *pp_tray_take(pp_tray *tray)
{
    // Only one thread takes, so what it has counted is still there.
    if (tray->count == 0) return NULL;
    pthread_mutex_lock(&tray->lock);
    pp_errand *errand = STAILQ_FIRST(&tray->errands);
    STAILQ_REMOVE_HEAD(&tray->errands, in_tray);
    tray->count--;
    pthread_mutex_unlock(&tray->lock);
    return errand;
}

void pp_errand_free(pp_errand *errand)
{
    if (errand->kind == PP_ERRAND_SOCKET) close(errand->socket);
    free(errand->matches);
    free(errand->players);
    free(errand);
}
