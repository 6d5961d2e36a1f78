#pragma once

#include "app/command.h"
#include "engine/results/summary/filter.h"

namespace framemill::app {

/// What the commands that work on a job's objects share.
struct ObjectOptions {
    std::string jobOrPath;
    std::filesystem::path movedInput;
    std::vector<std::string> classes;
    std::optional<double> minConfidence;
    results::objects::Filter partialFilter;

    void addJobTo(Command& command);
    void addFiltersTo(Command& command);

    std::shared_ptr<const results::ResultSet> open(const Context& context) const;
    /// Prints the set's caveats as notes.
    results::objects::ObjectSet read(const Context& context) const;
    /// Throws Refusal for a folder that the set does not have.
    results::objects::Filter filterFor(const results::objects::ObjectSet& set) const;
};

/// "10,20,30.5", or with spaces. Throws Refusal.
std::vector<double> parseNumbers(const std::string& text);

}  // namespace framemill::app
