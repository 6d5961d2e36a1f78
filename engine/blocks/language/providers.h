#pragma once

// The table of Roboflow's blocks for hosted language models.

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/blocks/language/answers.h"

namespace framemill::blocks {

/// Who takes the requests. Each spells a few settings its own way.
enum class Service { OpenAi, Google, Anthropic, XAi, OpenRouter };

/// Where it takes chat completions.
std::string_view addressOf(Service service);

/// The outputs that a block has beside `output` and `classes`.
namespace extra {
constexpr unsigned none = 0, tokens = 1, thinking = 2, predictions = 4, all = 7;
}

/// Some versions of a block, and their defaults.
struct Edition {
    int firstVersion = 1;
    int lastVersion = 1;
    /// Empty if the Workflow must name one.
    std::string_view model;
    std::optional<int> maxTokens;
    unsigned extras = extra::none;
    BoxFormat boxes = BoxFormat::NamedShares;
    std::optional<double> temperature;
    /// Empty for the model's own.
    std::string_view reasoningEffort;
};

struct Provider {
    std::string_view type;
    std::string_view title;
    Service service = Service::OpenRouter;
    std::vector<Edition> editions;
    /// What OpenRouter's ids have around a model's name.
    std::string_view idPrefix;
    std::string_view idSuffix;
    const char* modelField = "model_version";
    /// The block can also load the model itself, which Framemill does not.
    bool hasBackends = false;

    /// The service's id for a name in Roboflow's menus. Other names stay.
    std::string idOf(const std::string& model) const;
};

std::span<const Provider> providers();

// What some models cannot do, by their id.
bool mustReason(std::string_view id);
/// Later ones take neither a temperature nor a budget for thinking.
bool isEarlyClaude(std::string_view id);
/// They place boxes better in fractions than in pixels.
bool isEarlyGpt5(std::string_view id);

}  // namespace framemill::blocks
