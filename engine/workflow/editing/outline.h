#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/jobs/job_settings.h"
#include "engine/workflow/block_type.h"

namespace framemill::plan {
struct ItemWork;
}

namespace framemill::inline workflow {

/// The picture that a step works on, after any crops and resizes, and where it lies in the input.
struct SeenPicture {
    Size size;
    /// In pixels of the input.
    PointF origin;
    /// Pixels of the input for each of its own.
    PointF scale{1, 1};

    PointF toInput(PointF point) const {
        return {origin.x + point.x * scale.x, origin.y + point.y * scale.y};
    }
    PointF fromInput(PointF point) const {
        return {(point.x - origin.x) / scale.x, (point.y - origin.y) / scale.y};
    }
};

/// What a form can offer of a job's Workflow. It needs no model, and no valid values, so that the form can be
/// used to mend them.
class Outline {
public:
    struct Step {
        std::string name;
        const BlockType* type = nullptr;
        /// As the definition has them.
        Value fields;

        /// By the type without its family and version: "image_slicer".
        bool is(std::string_view block) const;
    };

    struct Parameter {
        std::string name;
        /// The job's, or else the default.
        Value value;
    };

    /// A field's value, and the parameter that it comes from, if any.
    struct Setting {
        Value value;
        std::string parameter;
    };

    Outline() = default;
    /// Empty if the definition or the parameters are too malformed for engine/workflow/editing/edits.h.
    explicit Outline(const jobs::JobSettings& settings);

    /// Without Roboflow's wrapper; null if the outline is empty.
    const Value& definition() const { return m_definition; }
    /// Those of known blocks.
    const std::vector<Step>& steps() const { return m_steps; }
    const std::vector<Parameter>& parameters() const { return m_parameters; }

    /// Null if there is none.
    const Step* find(std::string_view step) const;
    /// Nothing for a value that only the running job knows.
    std::optional<Setting> settingOf(const Step& step, std::string_view field) const;
    /// Nothing if it has no fixed place in the input, as a dynamic crop has none. Without the `work` that a
    /// plan found for this size, also nothing after any crop or resize.
    std::optional<SeenPicture> pictureSeenBy(const Step& step, Size input, const plan::ItemWork* work) const;

private:
    void read(const jobs::JobSettings& settings);

    Value m_definition;
    std::vector<Step> m_steps;
    std::vector<Parameter> m_parameters;
};

}  // namespace framemill::inline workflow
