#pragma once

#include <stop_token>
#include <string>
#include <vector>

#include "engine/base/ids.h"
#include "engine/vision/image.h"

namespace framemill::models {
class ModelSource;
}

namespace framemill::inline workflow {

class BlockState;
class StepRun;

/// What a job provides to its blocks.
struct Services {
    /// Null while a definition is only being validated.
    models::ModelSource* models = nullptr;
    bool allowNetwork = false;
    /// The user has agreed to run the Workflow's own code.
    bool allowPython = false;
};

/// One run of a block, for one image, slice or crop. It is a block's only source of ids, chance and time,
/// which keeps results independent of workers, batches and clocks.
class Call {
public:
    struct Context {
        const Services* services;
        const std::stop_token* stop;
        const std::string* stepName;
        int version;
        const Image* input;
        std::vector<std::string>* notes;
        const StepRun* stepRun = nullptr;
        int element = 0;
        BlockState* state = nullptr;
        bool* isCrowded = nullptr;
    };

    Call(const Context& context, Seed seed) : m_context(context), m_seed(seed) {}

    const Services& services() const { return *m_context.services; }
    const std::stop_token& stop() const { return *m_context.stop; }
    const std::string& stepName() const { return *m_context.stepName; }
    /// The number after `@v` in the block's type.
    int version() const { return m_context.version; }
    /// The Workflow's input image. Its video() is the clock, and its address identifies the item in a batch.
    const Image& input() const { return *m_context.input; }

    // For custom blocks, which learn only here where they stand in the Workflow.
    const StepRun& stepRun() const { return *m_context.stepRun; }
    int element() const { return m_context.element; }
    BlockState* state() const { return m_context.state; }

    /// A new UUID, the same in every run of the job.
    std::string newId() { return m_seed.with(m_drawn++).uuid(); }
    uint64_t randomBits() { return m_seed.with(m_drawn++).bits(); }

    /// For Image::withMovedPixels(), if the step's picture is no view of the input.
    Transform newPicture() const {
        return Transform::unknown("the step '" + stepName() + "' makes a new picture.");
    }

    /// Tells the user something about this step. The job shows each text once.
    void note(const std::string& text) const {
        m_context.notes->push_back("Step '" + *m_context.stepName + "': " + text);
    }
    /// A note that the step had no room for all that it found. The input's counts are then lower bounds.
    void noteCrowding(const std::string& text) const {
        note(text);
        if (m_context.isCrowded) *m_context.isCrowded = true;
    }

private:
    Context m_context;
    Seed m_seed;
    uint64_t m_drawn = 0;
};

}  // namespace framemill::inline workflow
