#include "engine/plan/edits.h"

#include "engine/workflow/json.h"

namespace framemill::plan {

jobs::JobSettings edited(jobs::JobSettings settings, const std::function<void(Outline&)>& change) {
    Outline outline = outlineOf(settings);
    if (outline.definition().isNull()) return settings;
    const std::string before = toJson(outline.definition());
    change(outline);
    if (std::string after = toJson(outline.definition()); after != before)
        settings.definition = std::move(after);
    settings.parameters = toJson(outline.supplied());
    return settings;
}

}  // namespace framemill::plan
