#include "engine/workflow/block.h"

namespace framemill::blocks {
namespace {

/// Something that `first` carries and `second` does not; "" if there is nothing.
std::string surplus(const Detection& first, const Detection& second) {
    if (first.mask && !second.mask) return "masks";
    if (first.keypoints && !second.keypoints) return "keypoints";
    if (first.trackerId && !second.trackerId) return "tracker ids";
    if (first.provenance && !second.provenance) return "an image size";
    for (const Attachment& attached : first.attachments)
        if (!second.attachment(attached.name)) return attached.name;
    return "";
}

struct DetectionsCombine {
    /// A chain of these steps could otherwise double its rows without end.
    static constexpr size_t maxRows = 1'000'000;

    Detections first;
    Detections second;

    void fields(Fields& f) {
        f("prediction_one", first, {.help = FM_TR("block", "The objects that come first.")});
        f("prediction_two", second, {.help = FM_TR("block", "The objects to add after them.")});
    }

    struct Output {
        Detections predictions;
        void fields(Fields& f) {
            f("predictions", predictions, {.help = FM_TR("block", "The objects of both.")});
        }
    };

    Output run() {
        if (!first.empty() && !second.empty())
            for (const std::string& data : {surplus(first[0], second[0]), surplus(second[0], first[0])})
                if (!data.empty())
                    throw StepError(
                        "only one of the two sets has " + data +
                        ". Combine sets of the same kind, or use Detections Consensus with one vote.");
        if (first.size() + second.size() > maxRows)
            throw StepError("the two sets hold more than " + std::to_string(maxRows) +
                            " objects. Filter them first.");
        if (first.empty() && second.empty()) return {};  // without a size
        first.insert(first.end(), std::move_iterator(second.begin()), std::move_iterator(second.end()));
        return {std::move(first)};
    }
};

}  // namespace

void addDetectionsCombine(BlockRegistry& registry) {
    addBlock<DetectionsCombine>(registry, {.type = "roboflow_core/detections_combine",
                                           .title = FM_TR("block", "Detections Combine"),
                                           .help = FM_TR("block", "Puts two sets of objects into one.")});
}

}  // namespace framemill::blocks
