#include "engine/results/migrations/described_positions.h"

#include <algorithm>

#include "engine/base/errors.h"
#include "engine/base/files.h"
#include "engine/blocks/transform/crop_rect.h"
#include "engine/blocks/transform/perspective_correction.h"
#include "engine/blocks/transform/rotation.h"
#include "engine/results/transform_record.h"
#include "engine/workflow/json.h"

namespace framemill::results {
namespace {

/// No output has this name.
constexpr std::string_view everyOutput = "*";

template <class T>
T memberOf(const Value& object, std::string_view name) {
    const Value* member = object.find(name);
    return Codec<T>::decode(member ? *member : Value());
}

/// An input, taken through the changes that a Workflow made. Throws StepError for a damaged description.
class Replay {
public:
    Replay(Size input, const Value& description) : m_sizes{input} {
        for (const Value& change : memberOf<Value::List>(description, "changes")) apply(change);
        if (memberOf<bool>(description, "has_crop_offsets"))
            m_toRow = m_toRow.then(Transform::shift(m_offset));
    }

    Transform toInput() const { return m_toRow.inverse(); }
    bool passesThrough(Size size) const { return std::ranges::count(m_sizes, size) > 0; }

private:
    void apply(const Value& change) {
        const auto type = memberOf<std::string>(change, "type");
        const auto whole = [&](const char* name) { return memberOf<int>(change, name); };
        const auto share = [&](const char* name) { return memberOf<double>(change, name); };
        if (type.ends_with("/absolute_static_crop")) {
            cut(blocks::absoluteCrop(size(), {whole("x_center"), whole("y_center")},
                                     {whole("width"), whole("height")}));
        } else if (type.ends_with("/relative_statoic_crop")) {
            cut(blocks::relativeCrop(size(), {share("x_center"), share("y_center")}, share("width"),
                                     share("height")));
        } else if (type.ends_with("/perspective_correction")) {
            warp(
                blocks::straighteningOf(memberOf<blocks::Polygons<PointF>>(change, "perspective_polygons"),
                                        {whole("transformed_rect_width"), whole("transformed_rect_height")}));
        } else {
            preprocess(change);
        }
    }

    void preprocess(const Value& change) {
        const auto task = memberOf<std::string>(change, "task_type");
        const auto given = [&](const char* name) { return memberOf<std::optional<int>>(change, name); };
        if (task == "resize") {
            const Size to = blocks::resizedSize(size(), given("width"), given("height"));
            move(Transform::stretch(size(), to), to);
        } else if (task == "flip") {
            const auto flip = memberOf<std::string>(change, "flip_type");
            move(Transform::mirror(size(), flip != "vertical", flip != "horizontal"), size());
        } else if (const int degrees = given("rotation_degrees").value_or(0); degrees != 0) {
            warp(blocks::rotationOf(size(), degrees));
        }
    }

    void cut(const Rect& rect) {
        m_offset = m_offset + rect.origin();
        move(Transform::shift(-rect.origin()), rect.size());
    }

    void warp(const blocks::Warp& warp) { move(Transform::ofPixelCenters(warp.matrix), warp.size); }

    void move(const Transform& change, Size to) {
        blocks::requireFeasible(to);
        m_toRow = m_toRow.then(change);
        m_sizes.push_back(to);
    }

    Size size() const { return m_sizes.back(); }

    std::vector<Size> m_sizes;
    Transform m_toRow;
    Point m_offset;
};

std::optional<Transform> replayed(const Value& description, Size rowSize, Size input) try {
    const Replay replay(input, description);
    if (rowSize.area() > 0 && !replay.passesThrough(rowSize)) return std::nullopt;
    return replay.toInput();
} catch (const StepError&) {
    return std::nullopt;
}

}  // namespace

Value coordinatesIn(const std::filesystem::path& report) try {
    constexpr size_t mostMebibytes = 256;
    const JsonDocument document(readFile(report, mostMebibytes), JsonAuthor::Framemill);
    const Json coordinates = document.root()["coordinates"];
    return coordinates.isObject() ? valueFromJson(coordinates) : Value();
} catch (const InputError&) {
    return {};
}

Value coordinatesWithoutReport(std::string_view definition) {
    const auto uses = [&](std::string_view block) {
        return definition.find(block) != std::string_view::npos;
    };
    if (!uses("/image_preprocessing@") && !uses("/perspective_correction@") &&
        !uses("/camera-calibration@") && !uses("/auto_rotate_on_edges@") && !uses("/stitch_images@"))
        return Value::Object();
    const Value lost =
        Value::Object{{"unknown", "the job's job.json was lost. Run the job again with --overwrite."}};
    return Value::Object{{std::string(everyOutput), lost}};
}

const Value* DescribedPositions::descriptionOf(const ResultOutput& output) const {
    if (output.placing != Placing::None) return nullptr;
    const Value* own = findByOutput(m_coordinates, output.name);
    return own ? own : m_coordinates.find(everyOutput);
}

void DescribedPositions::dropUnknown(ResultOutput& output) const {
    const Value* description = descriptionOf(output);
    const Value* reason = description ? description->find("unknown") : nullptr;
    if (!reason || !reason->is(Value::Type::String)) return;
    for (Prediction& found : output.predictions) output.place(found, Transform::unknown(reason->asString()));
    if (output.placing == Placing::Impossible) output.imageSize = {};
}

bool DescribedPositions::needsInputSize(const ResultOutput& output) const {
    return !output.isClassification && !output.predictions.empty() && descriptionOf(output);
}

bool DescribedPositions::coversInput(const ResultOutput& output) const {
    const Value* description = descriptionOf(output);
    return !description || isStretched(*description);
}

bool DescribedPositions::fit(ResultOutput& output, std::optional<Size> input) const {
    if (!needsInputSize(output) || (coversInput(output) && output.imageSize.area() > 0)) {
        if (input) output.scaleTo(*input);
        return true;
    }
    const std::optional<Transform> toInput =
        input ? replayed(*descriptionOf(output), output.imageSize, *input) : std::nullopt;
    output.imageSize = toInput ? *input : Size();
    output.placing = toInput ? Placing::Moved : Placing::Impossible;
    for (Prediction& found : output.predictions)
        toInput ? output.place(found, *toInput) : found.dropPosition();
    return toInput || !input;
}

}  // namespace framemill::results
