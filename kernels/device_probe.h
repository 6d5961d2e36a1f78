#pragma once

namespace framemill {

/// Whether this build holds kernels for the current device's generation.
bool hasKernelsForDevice();

}  // namespace framemill
