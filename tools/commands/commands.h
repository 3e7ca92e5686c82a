// The commands of `parapet`, each defined in the file of its name.
#pragma once

#include "common/cli/cli.h"
