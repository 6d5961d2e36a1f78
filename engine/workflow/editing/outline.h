#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/workflow/editing/workflow_draft.h"

namespace framemill::inline workflow {

/// A Workflow with the values that a job gives to its parameters, as a form shows and changes it. It needs no
/// model, and no valid values, so that the form can be used to mend them.
class Outline {
public:
    struct Step {
        std::string name;
        const BlockType* type = nullptr;
        /// As the definition has them.
        Value fields;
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
    /// Both texts are JSON. Empty if either is malformed. Each item brings its own value for `perItemInputs`.
    Outline(const BlockRegistry& blocks, std::string_view definition, std::string_view parameters,
            std::vector<std::string> perItemInputs = {});

    /// Without Roboflow's wrapper; null if the outline is empty.
    Value definition() const { return m_draft ? m_draft->bare() : Value(); }
    /// The outline must not be empty.
    const WorkflowDraft& draft() const { return m_draft.value(); }
    /// An object of the values that the job gives; null if the outline is empty.
    const Value& supplied() const { return m_supplied; }
    const std::vector<std::string>& perItemInputs() const { return m_perItemInputs; }
    /// Those of known blocks.
    const std::vector<Step>& steps() const { return m_steps; }
    const std::vector<Parameter>& parameters() const { return m_parameters; }

    /// Null if there is none.
    const Step* find(std::string_view step) const;
    /// Nothing if no field has the role, and for a value that only the running job knows.
    std::optional<Setting> settingOf(const Step& step, FieldRole role) const;

    // Each change ends the life of all steps and parameters. The outline must not be empty.
    void edit(const std::function<void(WorkflowDraft&)>& change);
    void setParameter(const std::string& name, const Value& value);
    /// Whatever the field read before. The step must have one with this role.
    void setLiteral(const std::string& step, FieldRole role, const Value& value);
    /// Sets the parameter that the field reads, or else the field. False where there is no such step (one of
    /// an inner Workflow has none) or settingOf() gives nothing.
    bool set(const std::string& step, FieldRole role, const Value& value);

private:
    void read();

    std::optional<WorkflowDraft> m_draft;
    Value m_supplied;
    std::vector<std::string> m_perItemInputs;
    std::vector<Step> m_steps;
    std::vector<Parameter> m_parameters;
};

}  // namespace framemill::inline workflow
