#pragma once

#include "engine/base/errors.h"
#include "engine/models/gpu.h"
#include "tests/support/test.h"

/// In initTestCase(), it makes ctest report the whole file as skipped.
#define SKIP_WITHOUT_GPU()                                                                    \
    if (const std::string reason =                                                            \
            ::framemill::messageOf<::framemill::models::NoGpu>(::framemill::models::openGpu); \
        !reason.empty())                                                                      \
    QSKIP(reason.c_str())
