// A rule of Windows that Linux does not have, held here since no test runs there.
#include "protocol/link/link.h"

#include <criterion/criterion.h>

static int started;

int __wrap_enet_initialize(void);
int __wrap_enet_initialize(void)
{
    started++;
    return 0;
}

void __wrap_enet_deinitialize(void);
void __wrap_enet_deinitialize(void)
{
    started--;
}

int __real_enet_address_set_host(void *address, const char *name);
int __wrap_enet_address_set_host(void *address, const char *name);
int __wrap_enet_address_set_host(void *address, const char *name)
{
    // As on a system with no /etc/hosts.
    if (name[0] > '9') return -1;
    return started > 0 ? __real_enet_address_set_host(address, name) : -1;
}

Test(sockets, a_name_is_looked_up_only_while_they_are_started)
{
    pp_address address;
    pp_error error;
    cr_assert(pp_address_resolve("localhost", 7777, &address, &error), "%s", error.message);
    cr_assert(address.host[0] == 127 && started == 0);
}
