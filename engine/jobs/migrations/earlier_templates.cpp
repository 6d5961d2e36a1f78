#include "engine/jobs/migrations/earlier_templates.h"

#include <algorithm>
#include <string_view>
#include <utility>

#include "engine/base/sha256.h"
#include "engine/blocks/templates.h"

namespace framemill::jobs {

bool isEarlierFormOfTemplate(const std::string& stored, const std::string& today) {
    constexpr std::pair<std::string_view, std::string_view> hashesByName[] = {
        {"blur-people", "b554013b4a4dd98b44fae1d95f21c8ebad5ae32a5119b2f82bda41f1a5e90db7"},
        {"count-crossings", "5a872c008abc21cc1eaeaeeb994dd5144773e6b1659cd124e72ccbee5eea65ac"},
        {"detect-and-classify", "777730b5a1ac895c7210ba8a6aa93510cc03337abc974bfc851d1f216e79978b"},
        {"detect", "2be09973372121173c61c0bc395e01c1ed7b471e0faaf6f8222efc3576d4dc4d"},
        {"sahi-segment", "f41070e2cf97961f160b34cd0dea8c1daf2df465bfb6c1e20701079a3b60f5f9"},
        {"sahi", "64032c7c07dcde9d3657153f8cc297550fedf77d0bf8ef855ab2443fcef0798b"},
        {"segment", "717b78f8d3dab3ef300d0ded72adcbc080562a38278d7a306fa2795af3903a1f"},
        {"time-in-zone", "2576f5cd321b868dc609ff2f246ca60ce72596ce725291ceb6245e0da0dfeae9"},
    };
    return std::ranges::any_of(hashesByName, [&](const auto& entry) {
        const blocks::WorkflowTemplate* current = blocks::findTemplate(entry.first);
        return current && current->definition == today && sha256(stored) == entry.second;
    });
}

}  // namespace framemill::jobs
