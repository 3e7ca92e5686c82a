#include "common/model/command.h"

#include <string.h>

/// A ruling's name need not be terminated.
static size_t copy_name(char *to, size_t room, const pp_ruling *ruling)
{
    size_t size = 0;
    for (; size < room && size < PP_MAX_PLAYER_NAME && ruling->name[size]; size++)
        to[size] = ruling->name[size];
    to[size] = '\0';
    return size;
}

pp_entry pp_entry_of_rulings(const pp_ruling *rulings, int32_t count, pp_ruled_entry *storage)
{
    copy_name(storage->key, sizeof storage->key - 1, rulings);
    storage->value[0] = '\0';
    size_t size = 0;
    for (int32_t n = 1; n < count && rulings[n].kind == PP_RULING_TEXT; n++)
        size += copy_name(storage->value + size, sizeof storage->value - 1 - size, &rulings[n]);
    return (pp_entry){storage->key, rulings->team, storage->value};
}

static size_t name_part(pp_ruling *ruling, const char *text)
{
    const size_t size = (size_t)pp_min64((int64_t)strlen(text), PP_MAX_PLAYER_NAME);
    memcpy(ruling->name, text, size);
    return size;
}

int32_t pp_rulings_of_entry(pp_entry entry, pp_ruling rulings[PP_MAX_ENTRY_RULINGS])
{
    rulings[0] = (pp_ruling){.kind = PP_RULING_PUBLISH, .team = entry.team};
    name_part(&rulings[0], entry.key);
    int32_t count = 1;
    for (const char *rest = entry.value; *rest && count < PP_MAX_ENTRY_RULINGS; count++) {
        rulings[count] = (pp_ruling){.kind = PP_RULING_TEXT};
        rest += name_part(&rulings[count], rest);
    }
    return count;
}
