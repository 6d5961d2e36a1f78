#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/blocks/language/answers.h"

namespace framemill::blocks {

/// The fields that say what a provider's block asks, and the prompt that they make.
struct Question {
    enum class Task {
        Unconstrained,
        Ocr,
        Answer,
        Caption,
        DetailedCaption,
        Classify,
        ClassifyMany,
        Structure,
        Detect,
        Segment,
    };

    Task task = Task::Unconstrained;
    std::optional<std::string> prompt;
    std::optional<std::vector<std::string>> classes;
    /// What the answer calls the classes, if those are descriptions.
    std::optional<std::vector<std::string>> labels;
    std::optional<Named<std::string>> structure;

    void declare(Fields& f, bool canSegment);
    /// Throws FieldError for what the task lacks.
    void check() const;

    /// The names that an answer should use.
    std::vector<std::string> classNames() const;
    /// Asks for what the readers of answers.h read. `shown` is the size of the picture that goes with it.
    std::string text(BoxFormat format, Size shown) const;
};

/// Asks for a JSON object whose members are described by `structure`.
std::string structurePrompt(const Named<std::string>& structure);

}  // namespace framemill::blocks
