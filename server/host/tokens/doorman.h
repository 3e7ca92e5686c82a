// Admits the clients whose tokens a key has signed.
#pragma once

#include "server/core/entrant.h"
#include "server/host/tokens/key.h"

/// It borrows `key` and changes nothing, so all shards may share it.
pp_doorman pp_doorman_with(const pp_signing_key *key);
