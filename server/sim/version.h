// Which results the simulation gives.
#pragma once

/// Raise it with any change to what a step does or to the saved world, then run
/// tests/compat/pin.sh. A replay verifies and resumes only under the version that recorded it.
enum { PP_SIMULATION_VERSION = 1 };
