#include "engine/plan/variants.h"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "engine/base/errors.h"
#include "engine/plan/edits.h"
#include "engine/workflow/json.h"

namespace framemill::plan {
namespace {

constexpr int smallestSlice = 16;
/// Every frame, then from what any tracker of ours follows to what only notices.
constexpr double usualRates[] = {0, 10, 5, 2};

class VariantList {
public:
    VariantList(const Plan& plan, const InputSurvey& survey)
        : m_plan(plan), m_busiest(busiestGridOf(plan.forecast)) {
        for (const SurveyedInput& file : survey.inputs)
            if (file.input.kind == media::MediaKind::Video)
                m_fastestVideo = std::max(m_fastestVideo, file.fpsIn(plan.settings));
        add({.settings = plan.settings});
    }

    void addRequested(const ComparisonRequest& request) {
        for (const int size : request.sliceSizes) {
            if (size < smallestSlice)
                throw Refusal(fmt::format("A slice must have {} pixels or more.", smallestSlice));
            add({{Change::SliceSize, double(size)},
                 withSlicer(FieldRole::SliceWidth, FieldRole::SliceHeight, size)});
        }
        for (const double share : request.overlaps) {
            if (share < 0 || share >= 1)
                throw Refusal("An overlap must be from 0 to below 1. For 20%, write 0.2.");
            add({{Change::Overlap, share},
                 withSlicer(FieldRole::OverlapAcross, FieldRole::OverlapDown, share)});
        }
        for (const double rate : request.frameRates) {
            if (m_fastestVideo == 0)
                throw Refusal("The input has no video, so it has no frame rates to compare.");
            if (rate < 0) throw Refusal("A frame rate must be above 0, or 0 for every frame.");
            addRate(rate);
        }
    }

    void addScaledSlices(double factor) {
        const SliceGrid* grid = m_busiest.grid;
        if (!grid || (factor > 1 && grid->slices.size() == 1)) return;
        std::optional<jobs::JobSettings> scaled = withScaledSlices(m_plan.settings, *grid, factor);
        const double size = roundToInt(factor * sliceSizeOf(*grid));
        if (scaled && size >= smallestSlice) add({{Change::SliceSize, size}, std::move(*scaled)});
    }

    /// All lower ones, and the next higher.
    void addUsualRates() {
        if (m_fastestVideo == 0) return;
        const double current = effectiveRate(m_plan.settings.maxVideoFps);
        std::optional<double> higher;
        for (const double rate : usualRates)
            if (effectiveRate(rate) > current) higher = rate;
        if (higher) addRate(*higher);
        for (const double rate : usualRates)
            if (effectiveRate(rate) < current) addRate(rate);
    }

    void addAdvised() {
        for (const Advice& advice : m_plan.advice)
            if (advice.risk && advice.settings) add({*advice.risk, *advice.settings});
    }

    std::vector<Variant> take() {
        std::ranges::stable_sort(m_variants, {}, [](const Variant& variant) { return variant.change.kind; });
        return std::move(m_variants);
    }

private:
    double effectiveRate(double limit) const {
        return limit > 0 ? std::min(limit, m_fastestVideo) : m_fastestVideo;
    }

    void addRate(double rate) {
        Variant variant{{Change::FrameRate, rate}, m_plan.settings};
        variant.settings.maxVideoFps = rate;
        add(std::move(variant));
    }

    jobs::JobSettings withSlicer(FieldRole across, FieldRole down, const Value& value) const {
        bool isSet = false;
        jobs::JobSettings changed = edited(m_plan.settings, [&](Outline& outline) {
            const SliceGrid* grid = m_busiest.grid;
            isSet = grid && outline.set(grid->step, across, value) && outline.set(grid->step, down, value);
        });
        if (!isSet)
            throw Refusal(
                "The Workflow has no slicer whose size and overlap can be set. Use the template sahi, or "
                "compare "
                "frame rates.");
        return changed;
    }

    void add(Variant variant) {
        if (m_keys.insert(keyOfRows(variant.settings)).second) m_variants.push_back(std::move(variant));
    }

    const Plan& m_plan;
    BusiestGrid m_busiest;
    double m_fastestVideo = 0;
    std::set<std::string> m_keys;
    std::vector<Variant> m_variants;
};

}  // namespace

BusiestGrid busiestGridOf(const Forecast& forecast, size_t fewestSlices) {
    BusiestGrid busiest;
    int64_t most = -1;
    for (const SizeGroup& group : forecast.groups)
        for (const SliceGrid& grid : group.work.grids)
            if (const int64_t slices = group.items * std::ssize(grid.slices);
                grid.slices.size() >= fewestSlices && slices > most) {
                busiest = {&group, &grid};
                most = slices;
            }
    return busiest;
}

int sliceSizeOf(const SliceGrid& grid) {
    const Size slice = grid.slices.front().size();
    if (grid.slices.size() == 1) return std::max(slice.width, slice.height);
    return grid.counts.width > 1 ? slice.width : slice.height;
}

std::optional<jobs::JobSettings> withScaledSlices(const jobs::JobSettings& settings, const SliceGrid& grid,
                                                  double factor) {
    const Size slice = grid.slices.front().size();
    const bool isWhole = grid.slices.size() == 1;
    bool isSet = true;
    const jobs::JobSettings scaled = edited(settings, [&](Outline& outline) {
        const auto scale = [&](FieldRole role, int count, int side) {
            // A lone row or column shows the picture's size, not the step's setting.
            if (count > 1 || isWhole)
                isSet &=
                    outline.set(grid.step, role, roundToInt(factor * (isWhole ? sliceSizeOf(grid) : side)));
        };
        scale(FieldRole::SliceWidth, grid.counts.width, slice.width);
        scale(FieldRole::SliceHeight, grid.counts.height, slice.height);
    });
    return isSet ? std::optional(scaled) : std::nullopt;
}

std::string keyOfRows(const jobs::JobSettings& settings) {
    const Outline outline = outlineOf(settings);
    std::string key =
        fmt::format("{} {}\n{}", settings.maxVideoFps, settings.rawVideoFps, toJson(outline.definition()));
    for (const Outline::Parameter& parameter : outline.parameters()) key += '\n' + toJson(parameter.value);
    key += '\n' + settings.bands;
    for (const auto& [id, file] : settings.modelFiles) key += '\n' + id + '=' + file.string();
    return key;
}

std::vector<Variant> variantsOf(const Plan& plan, const InputSurvey& survey,
                                const ComparisonRequest& request) {
    VariantList list(plan, survey);
    if (!request.sliceSizes.empty() || !request.overlaps.empty() || !request.frameRates.empty()) {
        list.addRequested(request);
        return list.take();
    }
    const bool advisesLarger = std::ranges::count(plan.advice, "larger_slices", &Advice::code) > 0;
    if (!request.isForAdvice || advisesLarger) list.addScaledSlices(0.5);
    if (!request.isForAdvice) {
        list.addScaledSlices(2);
        list.addUsualRates();
    }
    list.addAdvised();
    return list.take();
}

}  // namespace framemill::plan
