#include "engine/models/heads/trial.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <opencv2/core/mat.hpp>

#include "engine/models/heads/model_outputs.h"
#include "engine/models/heads/model_settings.h"
#include "engine/models/networks/network.h"
#include "engine/models/networks/network_batch.h"
#include "engine/vision/pixels.h"

namespace framemill::models {
namespace {

/// Leaves room for the rounding of FP16 and of quantised outputs.
constexpr float greatestProbability = 1.01F;

[[noreturn]] void refuseLayout(const ModelSpec& spec, const std::string& finding) {
    throw MissingSetting(spec, {.key = "layout",
                                .problem = fmt::format("cannot have the layout '{}', since it gives {}",
                                                       layoutName(spec.layout), finding),
                                .choices = layoutNames()});
}

void forEachValue(const MatrixView& matrix, const auto& visit) {
    for (int row = 0; row < matrix.rows; ++row)
        for (int column = 0; column < matrix.columns; ++column) visit(matrix.at(0, row, column));
}

void checkTrialScores(const ModelSpec& spec, const DetectionHead& head) {
    const bool areLogits = head.scoring == Scoring::SigmoidOfEveryClass ||
                           head.scoring == Scoring::SoftmaxWithBackground ||
                           head.scoring == Scoring::SigmoidTimesObjectness;
    if (areLogits) return;
    // Some lists are filled up with -1.
    const float least = head.scoring == Scoring::Listed ? -1 : 1 - greatestProbability;
    for (const MatrixView& scores : {head.scores, head.objectness})
        forEachValue(scores, [&](float score) {
            if (score < least || score > greatestProbability)
                refuseLayout(spec, fmt::format("a score of {:.3g}", score));
        });
    forEachValue(head.labels, [&](float label) {
        if (label != std::round(label)) refuseLayout(spec, fmt::format("a class of {:.3g}", label));
    });
}

void checkTrialBoxes(const ModelSpec& spec, const DetectionHead& head) {
    const MatrixView& boxes = head.boxes;
    float greatest = 0;
    int likely = 0, inverted = 0, proper = 0;
    forEachValue(boxes, [&](float value) { greatest = std::max(greatest, value); });
    for (int row = 0; row < boxes.rows; ++row) {
        const int index = row * head.candidatesPerRow();
        const Candidate box = decodeCandidate(head, 0, index, 0, 0);
        proper += box.x2 > box.x1 && box.y2 > box.y1 ? 1 : 0;
        // Training leaves the boxes of the background free to be anything.
        if (!scoreCandidate(head, 0, index, 0.25F).passes) continue;
        ++likely;
        inverted += box.x2 < box.x1 || box.y2 < box.y1 ? 1 : 0;
    }
    constexpr float greatestFraction = 4, greatestInCells = 30;
    if (head.boxCoding == BoxCoding::YoloxGrid) {
        if (greatest > greatestInCells) refuseLayout(spec, "boxes that are decoded already");
    } else if (head.boxCoding == BoxCoding::Corners && inverted > likely / 2) {
        refuseLayout(spec, "boxes that are no pairs of corners");
    } else if (head.isNormalized && greatest > greatestFraction) {
        refuseLayout(spec, "boxes in pixels");
    } else if (!head.isNormalized && greatest < greatestFraction && proper > std::max(boxes.rows / 2, 10)) {
        throw MissingSetting(spec,
                             {.key = "normalized_boxes",
                              .problem = fmt::format("gives boxes as fractions of its input, and the layout "
                                                     "'{}' has them in pixels",
                                                     layoutName(spec.layout)),
                              .choices = {"true"}});
    }
}

/// Squares of several colours on grey.
cv::Mat trialPicture(Size size) {
    cv::Mat picture(size.height, size.width, CV_8UC3, cv::Scalar::all(114));
    for (int i = 0; i < 3; ++i) {
        const cv::Rect square(size.width * i / 3, size.height * i / 3, size.width / 4, size.height / 4);
        if (!square.empty())
            picture(square) = cv::Scalar(i == 0 ? 230 : 20, i == 1 ? 230 : 20, i == 2 ? 230 : 20);
    }
    return picture;
}

}  // namespace

void tryOnPicture(const ModelSpec& spec, const Network& network) {
    const Size size = spec.info.inputSize;
    const Image image(hostPixels(trialPicture(size)), "trial");
    NetworkInputs item;
    item.emplace(spec.network.inputs.front().name, PlacedPicture{&image, {0, 0, size.width, size.height}});
    const auto check = [&](NetworkBatch& batch, size_t) {
        std::vector<std::vector<float>> values(batch.outputs.size());
        std::vector<OutputTensor> onHost;
        for (size_t i = 0; i < values.size(); ++i) {
            const Tensor output = batch.copyOutput(i).front();
            values[i] = output.values();
            // That fails each image, with a message of its own.
            if (!std::ranges::all_of(values[i], [](float value) { return isFinite(value); })) return;
            onHost.push_back(OutputTensor::contiguous(values[i].data(), false, output.shape()));
        }
        const DetectionHead head = interpretDetector(spec, onHost, batch.suppressionLeft.has_value()).head;
        checkTrialScores(spec, head);
        checkTrialBoxes(spec, head);
    };
    network.forEachBatch({&item, 1}, check, {});
}

void requirePossibleScore(const ModelSpec& spec, float score) {
    if (score > greatestProbability) refuseLayout(spec, fmt::format("a score of {:.3g}", score));
}

}  // namespace framemill::models
