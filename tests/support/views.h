// Views and their events, compared.
#pragma once

#include "common/model/view.h"
#include "common/model/view_event.h"

bool pp_test_same_view(const pp_view *a, const pp_view *b);

bool pp_test_same_events(pp_view_events a, pp_view_events b);
