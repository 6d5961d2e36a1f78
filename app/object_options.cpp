#include "app/object_options.h"

#include <algorithm>

#include "app/interruption.h"
#include "app/terminal.h"
#include "engine/base/text.h"
#include "engine/jobs/job_details.h"

namespace framemill::app {

namespace objects = results::objects;

void ObjectOptions::addJobTo(Command& command) {
    command.option("job", jobOrPath, "A job's id, or its output folder.").shownAs("JOB_OR_OUT").required();
    command.option("--input", movedInput, "Where the job's input is now, if it has moved.").shownAs("PATH");
}

void ObjectOptions::addFiltersTo(Command& command) {
    command.option("--class", classes, "Keep this class only. May repeat.").shownAs("NAME");
    command.option("--folder", partialFilter.folder, "Keep only the inputs in this subfolder.")
        .shownAs("FOLDER");
    command.option("--name", partialFilter.name, "Keep only the inputs whose paths contain this text.")
        .shownAs("TEXT");
    command.custom("--from", "TIME", "Leave out everything before this time, such as 2024-05-01.",
                   [this](const std::string& text) { partialFilter.from = objects::parseTime(text, false); });
    command.custom("--until", "TIME",
                   "Leave out everything after this time. A date alone includes that whole day.",
                   [this](const std::string& text) { partialFilter.until = objects::parseTime(text, true); });
    command
        .option("--min-confidence", minConfidence,
                "Leave out objects below this confidence (0 to 1), unless you have confirmed them.")
        .shownAs("C");
    command
        .option("--max-confidence", partialFilter.maxConfidence, "Leave out objects above this confidence.")
        .shownAs("C");
}

std::shared_ptr<const results::ResultSet> ObjectOptions::open(const Context& context) const {
    return std::make_shared<results::ResultSet>(jobs::openResults(context.dataFolder, jobOrPath, movedInput));
}

objects::ObjectSet ObjectOptions::read(const Context& context) const {
    const auto rows = open(context);
    objects::Setup setup = objects::readSetup(rows->outputFolder());
    setup.minConfidence = minConfidence.value_or(setup.minConfidence);
    const Interruption interruption;
    objects::ObjectSet set =
        objects::ObjectReader().read(rows, {.setup = setup, .stop = interruption.token()});
    for (const objects::Caveat& caveat : set.caveats) printError("Note: " + caveat.text());
    return set;
}

objects::Filter ObjectOptions::filterFor(const objects::ObjectSet& set) const {
    objects::Filter filter = partialFilter;
    filter.classes = {classes.begin(), classes.end()};
    for (const std::string& name : classes)
        if (std::ranges::count(set.classNames, name) == 0)
            printError("Note: No object has the class '" + name + "'." + didYouMean(name, set.classNames));
    const auto isKept = [&](const auto& input) { return objects::liesIn(input->name, filter.folder); };
    if (!filter.folder.empty() && std::ranges::none_of(set.inputs, isKept))
        throw Refusal("No row is of the folder '" + filter.folder + "'. Name one below the job's input.");
    return filter;
}

std::vector<double> parseNumbers(const std::string& text) {
    std::string spaced = text;
    std::ranges::replace(spaced, ',', ' ');
    std::vector<double> numbers;
    for (const std::string& word : split(spaced, ' '))
        if (!word.empty()) parseValue(word, numbers);
    return numbers;
}

}  // namespace framemill::app
