#pragma once

// Reading predictions from what a model wrote. Each reader gives nothing for an answer that it cannot read.

#include <optional>
#include <string>
#include <vector>

#include "engine/workflow/block.h"

namespace framemill::blocks {

/// How a model gives a box. In the order of boxFormatChoices.
enum class BoxFormat {
    NamedShares,
    Thousandths,
    ThousandthsYFirst,
    Pixels,
    Percent,
    NamedThousandths,
    UpTo999
};
constexpr std::string_view boxFormatChoices =
    "named_normalized|xyxy_0_1000|yxyx_0_1000|xyxy_absolute|xyxy_percent|named_0_1000|xyxy_0_999";

/// What becomes of an answer of which some entries hold no box. Each of Roboflow's readers has its way.
enum class BadEntries { SpoilAll, AreSkipped, SpoilIfAll };

/// What a model was asked about.
struct Subject {
    const Image& image;
    const std::vector<std::string>& classes;
    /// The size at which the model saw the image, for answers in pixels.
    Size shown;

    /// -1 for a class that is not listed.
    int idOf(const std::string& name) const;
};

std::optional<Detections> boxesInAnswer(const std::string& answer, const Subject& subject, BoxFormat format,
                                        BadEntries badEntries, Call& call);
/// From polygons in pixels.
std::optional<Detections> masksInAnswer(const std::string& answer, const Subject& subject, Call& call);
/// `task` is a `task_type` of Florence-2.
std::optional<Detections> boxesOfFlorence(const std::string& answer, const Subject& subject,
                                          std::string_view task, Call& call);
std::optional<Classification> classesInAnswer(const std::string& answer, const Subject& subject,
                                              const std::string& inferenceId);

// Who asks for pixels and who reads them must agree on the size that was sent.
/// No larger than `size`, in the same proportions.
Size withLongSideUpTo(Size size, int most);
Size sizeShownToOpenAi(Size size);
Size sizeShownToClaude(Size size);

/// The outputs of all blocks that read an answer.
struct ReadAnswer {
    bool isUnreadable = false;
    Value predictions;
    std::string inferenceId;

    void declare(Fields& f, Kinds kinds);

    /// Tells the user if there is nothing.
    template <class T>
    void take(std::optional<T> found, const Call& call) {
        isUnreadable = !found;
        if (found)
            predictions = std::move(*found);
        else
            call.note("an answer could not be read, so its predictions are null.");
    }
};

}  // namespace framemill::blocks
