#include "engine/results/objects/objects.h"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/results/locator.h"

namespace framemill::results::objects {

int64_t Site::daysOfEffort() const {
    return hasDate(first) ? int64_t(last / 86400) - int64_t(first / 86400) + 1 : 0;
}

Caveat Caveat::ofIdleClocks(const std::vector<std::string>& scopes) {
    return {Kind::IdleClocks, std::ssize(scopes), fmt::format("{}", fmt::join(scopes, ", "))};
}

std::string Caveat::text(const Wording& say) const {
    switch (kind) {
    case Kind::EditedRows:
        return say(FM_TR("report",
                         "results.jsonl has been edited, so these may not be the job's numbers. Run the job "
                         "again to have it restored."));
    case Kind::JobIncomplete:
        return say(FM_TR("report", "The job has inputs left. This is what it has done so far."));
    case Kind::Failures:
        return say(FM_TR("report", "The job had %1 failure(s): see failures.jsonl. What failed has no rows."),
                   count);
    case Kind::DoubtfulInputs:
        return say(FM_TR("report",
                         "%1 input(s) could not be seen properly, being cut off, blank or skipped, so more "
                         "may be there."),
                   count);
    case Kind::UnreadableLines: return say(FM_TR("report", "%1 damaged row(s) could not be counted."), count);
    case Kind::UnreadableInputs:
        return say(FM_TR("report",
                         "%1 input(s) could not be read, so times and positions are missing. If the files "
                         "have moved, say where with --input."),
                   count);
    case Kind::UntrackedVideos:
        return say(
            FM_TR(
                "report",
                "In %1 video(s) nothing has a tracker id, so only the most that one frame shows is counted. "
                "To count each object that passes, use a Workflow with a tracker, such as count-crossings."),
            count);
    case Kind::VideosWithoutPaths:
        return say(
            FM_TR("report",
                  "In %1 video(s) no track spans two frames, so none crosses a line. Add the tracker's "
                  "detections to the Workflow's outputs."),
            count);
    case Kind::UnplacedObjects:
        return say(FM_TR("report",
                         "%1 object(s) without a position went uncounted, since an area of interest is set."),
                   count);
    case Kind::IdleCorrections:
        return say(
            FM_TR("report", "%1 correction(s) of files that have changed or have no rows went unused."),
            count);
    case Kind::ShapesBeyondRows:
        return say(
            FM_TR("report",
                  "%1 line(s) or zone(s) cannot be counted in full, since the job kept only the objects "
                  "inside its own zone. Run it again with the tracker's detections as the output "
                  "all_tracks, as the template time-in-zone has them."),
            count);
    case Kind::VideosWithoutShapes:
        return say(FM_TR("report",
                         "No line or zone is drawn for %1 video(s), so no crossing or entry is counted "
                         "there: %2. Draw one for them too."),
                   count, inputs);
    case Kind::TimesFromUtc:
        return say(FM_TR("report",
                         "The times of %1 video(s) are stored in UTC, and are shown in this computer's time "
                         "zone. If the camera stood in another, set its clock."),
                   count);
    case Kind::TimesWithoutZone:
        return say(FM_TR("report",
                         "The times of %1 video(s) are shown as stored, and may be local time or UTC. Check "
                         "one, and set the camera's clock if it is off."),
                   count);
    case Kind::IdleClocks:
        return say(FM_TR("report", "%1 clock(s) matched no file, and went unused: %2."), count, inputs);
    case Kind::CrowdedInputs:
        return say(FM_TR("report",
                         "%1 file(s) had more objects than could be listed, so there may be more: %2. Use "
                         "smaller slices, or raise max_detections if that was the limit."),
                   count, inputs);
    case Kind::CopiedInputs:
        return say(FM_TR("report",
                         "In %1 file(s) with the same contents as another, objects count again: %2. To count "
                         "them once, remove the copies and run the job again with --overwrite, which keeps "
                         "your corrections."),
                   count, inputs);
    case Kind::UnplacedPhotos:
        return say(FM_TR("report",
                         "In %1 photo(s) from a moving camera, objects have no place on the ground, so one "
                         "that several photos show counts in each: %2. To count it once, run the job on an "
                         "orthomosaic of the photos."),
                   count, inputs);
    case Kind::StackedMaps:
        return say(
            FM_TR("report",
                  "%1 map(s) cover the same ground and may be different surveys or bands, so an object "
                  "counts in each: %2. Put each survey in a folder of its own, or give the mosaics of "
                  "one flight the same date in their names."),
            count, inputs);
    case Kind::MergedOnMaps:
        return say(FM_TR("report",
                         "%1 object(s) in overlapping maps counted once, since these are taken for one "
                         "survey: %2. To count maps apart, put them in folders of their own."),
                   count, inputs);
    }
    return {};
}

const std::string& ObjectSet::nameOf(const Passage& passage) const {
    return passage.kind == Passage::Kind::Zone ? (*setup.zones)[passage.shape].name
                                               : (*setup.lines)[passage.shape].name;
}

std::string ObjectSet::directionOf(const Passage& passage) const {
    if (passage.kind == Passage::Kind::Zone) return {};
    const Line& line = (*setup.lines)[passage.shape];
    return passage.kind == Passage::Kind::In ? line.inName : line.outName;
}

std::optional<std::pair<Passage, Passage>> ObjectSet::movementOf(const Object& object) const {
    const Passage *first = nullptr, *last = nullptr;
    for (const Passage& passage : passagesOf(object))
        if (passage.kind != Passage::Kind::Zone) (first ? last : first) = &passage;
    if (!last || first->shape == last->shape) return std::nullopt;
    return std::pair(*first, *last);
}

std::optional<int32_t> ObjectSet::findInput(std::string_view name) const {
    const auto found = std::ranges::lower_bound(
        inputs, name, {}, [](const auto& input) { return std::string_view(input->name); });
    if (found == inputs.end() || (*found)->name != name) return std::nullopt;
    return int32_t(found - inputs.begin());
}

std::string timeText(double time) {
    if (std::isnan(time)) return {};
    const auto seconds = int64_t(std::clamp(time, 0.0, 1e11));
    if (hasDate(time)) return clockText(seconds);
    return fmt::format("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
}

std::string keyText(uint64_t key) {
    // The letter keeps a spreadsheet from reading it as a number.
    return fmt::format("o{:012x}", key >> 16);
}

}  // namespace framemill::results::objects
