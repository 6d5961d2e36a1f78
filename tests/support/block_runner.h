#pragma once

#include <memory>
#include <string>
#include <vector>

#include "engine/base/errors.h"
#include "engine/workflow/block_type.h"
#include "engine/workflow/json.h"

namespace framemill {

/// Parses JSON written with single quotes, which needs no escapes in C++. A backtick stands for an
/// apostrophe.
Value json(std::string text);
/// The reverse, for comparing: compact, with single quotes.
std::string show(const Value& value);

/// A Workflow input named "image" over `pixels`, which nobody may write to afterwards.
Image imageOf(const cv::Mat& pixels);
/// A black one.
Image blankImage(Size size);
/// `image` as a frame of a video file, numbered from 1.
Image asFrame(const Image& image, int frameNumber, double fps = 30);

/// Gives the rows ids ("row0", ...) where they have none, and the provenance of `image`.
Detections foundOn(const Image& image, Detections rows);

/// Runs one block by itself, with the checks that a Workflow would make.
class BlockRunner {
public:
    /// `type` needs no "roboflow_core/"; `settings` as for json(). Throws StepError if a setting is refused.
    explicit BlockRunner(const std::string& type, const std::string& settings = "{}",
                         const Services& services = {});

    /// One call with `data` for the remaining fields. Gives an object of the outputs; for a block that fans
    /// out, a list of those; for a gate, the list of open steps. Between calls the state passes through a
    /// snapshot, so every test of a stateful block also tests saving and restoring. Throws StepError.
    Value run(const Value::Object& data);
    /// The same where the Workflow's input, which is the clock, is not the first image in `data`.
    Value run(const Value::Object& data, const Image& input);
    /// One output of run().
    Value run(const Value::Object& data, const std::string& output);

    size_t bytesOfState() const { return m_savedState.size(); }
    const std::vector<std::string>& notes() const { return m_notes; }

private:
    void assign(const Value::Object& values, Block& block) const;

    const BlockType* m_type;
    Services m_services;
    std::unique_ptr<Block> m_block;
    std::string m_savedState;
    std::vector<std::string> m_notes;
    uint64_t m_calls = 0;
};

}  // namespace framemill
