#include <set>

#include "engine/workflow/block.h"
#include "engine/workflow/query/python_text.h"
#include "engine/workflow/query/scope.h"
#include "engine/workflow/query/unicode.h"

namespace framemill::blocks {
namespace {

struct SwitchCase {
    Value value;
    Named<StepTarget> cases;
    bool ignoresCase = false;
    std::vector<StepTarget> defaultSteps;

    void fields(Fields& f) {
        f("value", value,
          {.help = FM_TR("block", "The value to look up, as text: True, 1, 1.0."), .required = true});
        f("cases", cases, {.help = FM_TR("block", "The step that runs for each text.")});
        f("case_insensitive", ignoresCase,
          {.help = FM_TR("block", "Treat capitals and small letters alike.")});
        f("default_next_steps", defaultSteps,
          {.help = FM_TR("block", "The steps that run if no case fits.")});
    }

    std::string keyOf(const std::string& text) const { return ignoresCase ? query::toLower(text) : text; }

    void check(const Services&) const {
        std::set<std::string> keys;
        for (const auto& [text, target] : cases)
            if (!keys.insert(keyOf(text)).second)
                throw FieldError("cases", "'" + text + "' differs from another only in capitals. Keep one.");
    }

    Gate run() {
        query::requireSize(query::sizeOf(value));
        const std::string key = keyOf(query::toText(value));
        for (const auto& [text, target] : cases)
            if (keyOf(text) == key) return {{target}};
        return {std::move(defaultSteps)};
    }
};

}  // namespace

void addSwitchCase(BlockRegistry& registry) {
    addBlock<SwitchCase>(registry, {.type = "roboflow_core/switch_case",
                                    .title = FM_TR("block", "Switch Case"),
                                    .help = FM_TR("block", "Runs one of several steps, chosen by a value."),
                                    .aliases = "SwitchCase"});
}

}  // namespace framemill::blocks
