// A view's check value: sums and products that stay within 53 bits, so that any language has it.
#pragma once

#include "common/model/view.h"

enum { PP_CHECK_MODULUS = 65521 };

/// Over every table but `own`: the part that all clients of a stream have in common.
uint32_t pp_check_shared(const pp_view *view);

/// Carries that on over the view's `own`.
uint32_t pp_check_finish(uint32_t shared, const pp_view *view);
