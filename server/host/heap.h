// How the server's heap is tuned.
#pragma once

/// A match takes room for its worst case and touches little of it. Pages fresh from the kernel cost
/// nothing until they are touched, but spare heap has to be cleared by hand.
void pp_prefer_fresh_pages(void);
