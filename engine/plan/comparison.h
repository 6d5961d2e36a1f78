#pragma once

// Compare settings: the same few inputs at several slice sizes and frame rates, and what each finds beside
// what the whole job would then cost. docs/reference/comparing.md has the rules.

#include <functional>
#include <map>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "engine/plan/found_objects.h"
#include "engine/plan/plan.h"
#include "engine/results/evaluation/scoring.h"

namespace framemill::plan {

/// The job with one thing changed.
struct Variant {
    Change change;
    jobs::JobSettings settings;
};

struct ComparisonRequest {
    /// Without any of these three, the planner chooses.
    std::vector<int> sliceSizes;
    std::vector<double> overlaps;
    std::vector<double> frameRates;
    /// Leaves out the variants that no advice is about.
    bool isForAdvice = false;

    /// The most images and the most videos, and the seconds from the start of each video. With 0, as much as
    /// takes about a minute.
    int files = 0;
    double videoSeconds = 0;

    /// As `framemill evaluate` takes them.
    std::filesystem::path labels;
    std::map<std::string, std::string> renames;
};

struct Outcome {
    Variant variant;
    /// Equal for settings that give the same rows.
    std::string key;
    /// Of the whole job.
    Totals cost;
    FoundObjects found;
    /// For each outcome, the positions of its objects that this one did not find.
    std::vector<std::vector<size_t>> missed;
    /// Of the labelled pictures.
    std::optional<results::evaluation::Scores> scores;
};

struct Comparison {
    /// The sample. An object's `input` is a position here.
    std::vector<SurveyedInput> inputs;
    std::filesystem::path root;
    double videoSeconds = 0;
    /// The job as it was comes first.
    std::vector<Outcome> outcomes;
    /// How many there are once it is complete.
    size_t variants = 0;
    std::vector<std::string> warnings;

    int64_t count(media::MediaKind kind) const;
    /// Those of its objects that are in videos.
    int64_t tracksOf(const Outcome& outcome) const;
    /// The position of the outcome that has these settings' rows.
    std::optional<size_t> find(const jobs::JobSettings& settings) const;
    Difference difference(size_t from, size_t to) const;
};

/// "320 px slices".
std::string describe(const Change& change);

/// Whether the job slices or has videos, and so has settings to compare.
bool canBeCompared(const Plan& plan);

/// Runs each variant in a process of its own, and tells `progress` before each. Throws as Planner::plan()
/// does, Refusal if there is nothing to compare or the labels fit no input, and Error if a process fails.
Comparison compareSettings(const Planner& planner, const jobs::JobSettings& settings,
                           const ComparisonRequest& request,
                           const std::function<void(const Comparison&)>& progress = {},
                           const std::stop_token& stop = {});

/// Gives the advice that may lose objects its measured difference, and adds `smaller_slices` if those found
/// more. It leaves alone what the comparison has not tried.
void weighAdvice(Plan& plan, const Comparison& comparison);

/// As docs/reference/comparing.md describes it.
std::string toJson(const Comparison& comparison);

}  // namespace framemill::plan
