#pragma once

#include <string>

#include "engine/workflow/compiler.h"

namespace framemill {

/// Compiles a definition with the input `image`, further `inputs`, and `steps` and `outputs` (all as for
/// json(), without brackets). An output may be given as just its selector. These blocks exist, all `@v1`:
///
///     width     image -> value: the image's width; fails where that is 13
///     count     value -> value: fans out into 0, 1, ..., value - 1
///     add       a, b, [c...] -> value: their sum; null where that is negative
///     scale     image, factor -> value: width times factor; batched, with scalar settings; fails like width
///     above     value, limit, next_steps: a gate, open where value > limit
///     gather    [parent], children -> value: the children's list
///     total     value -> value: the running sum over a video
///     any_of    data -> value: the list, with its nulls
Workflow compileToy(const std::string& steps, const std::string& outputs = "", const std::string& inputs = "",
                    const CompileOptions& options = {});

const BlockRegistry& toyBlocks();

}  // namespace framemill
