#include "engine/results/export/exported_objects.h"

#include <algorithm>

#include "engine/results/export/export_run.h"

namespace framemill::results {

ExportedObjects readExportedObjects(ExportRun& run) {
    const ResultFilter& wanted = run.filter();
    Wording say(run.request().language);
    objects::Setup setup = objects::readSetup(run.results().outputFolder());
    if (!wanted.output.empty()) setup.output = wanted.output;
    if (wanted.minConfidence > 0) setup.minConfidence = wanted.minConfidence;
    // The run outlives the set, so the pointer owns nothing.
    const std::shared_ptr<const ResultSet> borrowed(std::shared_ptr<void>(), &run.results());
    ExportedObjects exported{
        objects::ObjectReader().read(borrowed, {.setup = setup, .stop = run.stop()}), {}, std::move(say)};
    for (const std::string& name : wanted.classes) {
        const auto merged = setup.mergedClasses.find(name);
        if (merged != setup.mergedClasses.end() && merged->second != name)
            throw Refusal("The class '" + name + "' counts as '" + merged->second + "'. Choose that.");
        exported.filter.classes.insert(name);
    }
    for (const objects::Caveat& caveat : exported.set.caveats) run.note(caveat.text());
    return exported;
}

}  // namespace framemill::results
