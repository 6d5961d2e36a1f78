#pragma once

// What the blocks share whose model needs no training, and is chosen by its version.

#include <string>
#include <vector>

#include "engine/blocks/models/model_fields.h"

namespace framemill::blocks {

struct VersionedModel {
    /// What precedes the version in the model's id.
    std::string_view prefix;
    /// As FieldOptions::choices.
    std::string_view versions;
    models::Task task;
    std::string version;
    Image image;

    void declareImage(Fields& f);
    void declareVersion(Fields& f, const char* name = "version");
    std::string id() const { return std::string(prefix) + version; }
    /// Throws FieldError.
    void check(const Services& services) const { requireTask(services, "version", id(), task); }
    const models::Model& load(const Call& call) const { return call.services().models->load(id()); }
};

/// A list of texts, or one text with commas between them. None is blank, and there are 1 to 1,000.
struct TextList {
    std::vector<std::string> texts;

    struct Conversion {
        static constexpr TypeTraits traits = Codec<std::vector<std::string>>::traits;
        static TextList decode(const Value& value);
        static Value encode(TextList list) {
            return Codec<std::vector<std::string>>::encode(std::move(list.texts));
        }
    };
};

/// With the tokenizer of a Python process. `call` must outlive the result.
models::Texts textsFor(Call& call, std::vector<std::string> texts);
/// Sets that Python up. Throws StepError and Stopped.
void prepareTokenizer(const Preparation& preparation);

}  // namespace framemill::blocks
