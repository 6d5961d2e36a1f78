#include <algorithm>

#include <fmt/format.h>

#include "engine/base/text.h"
#include "engine/blocks/models/model_fields.h"
#include "engine/blocks/sahi/overview.h"
#include "engine/vision/mask_pieces.h"
#include "engine/vision/mosaic.h"

namespace framemill::blocks {
namespace {

/// Before version 4, Roboflow sends a mask as its longest outer contour: holes fill, other pieces vanish,
/// and a speck loses its detection.
bool passThroughPolygon(Detection& row, Size imageSize) {
    const std::vector<MaskPiece> pieces = piecesOf(*row.mask);
    const auto longest =
        std::ranges::max_element(pieces, {}, [](const MaskPiece& piece) { return piece.outline.size(); });
    if (longest == pieces.end() || longest->outline.size() < 3) return false;
    row.mask = longest->filled.clipped(Rect::covering(imageSize));
    return true;
}

/// Roboflow checks these, and its default back end then makes no use of them.
struct IdleSettings {
    std::optional<int> maxCandidates = 3000;
    std::string maskDecodeMode = "accurate";
    double tradeoffFactor = 0;

    void declare(Fields& f, models::Task task) {
        constexpr std::string_view help = FM_TR("block", "Has no effect, as in Roboflow's default back end.");
        f("max_candidates", maxCandidates, {.help = help, .min = 1});
        if (task != models::Task::Segmentation) return;
        f("mask_decode_mode", maskDecodeMode, {.help = help, .choices = "accurate|tradeoff|fast"});
        f("tradeoff_factor", tradeoffFactor, {.help = help, .min = 0, .max = 1});
        f.ignore("enforce_dense_masks_in_inference_models");
    }
};

template <models::Task task>
struct DetectionModel {
    ModelFields model;
    std::optional<std::vector<std::string>> classFilter;
    double iouThreshold = 0.3;
    int maxDetections = 300;
    std::optional<bool> classAgnostic = false;
    double keypointConfidence = 0;
    IdleSettings idle;

    void fields(Fields& f) {
        model.declare(f, task != models::Task::Keypoints);
        f("class_filter", classFilter,
          {.help = FM_TR("block", "The names of the classes to keep; empty for all."),
           .role = FieldRole::ClassFilter});
        f("iou_threshold", iouThreshold,
          {.help =
               FM_TR("block", "Of two boxes that overlap more than this, only the more confident one stays."),
           .min = 0,
           .max = 1});
        f("max_detections", maxDetections,
          {.help = FM_TR("block", "The most objects to keep in one image or slice."), .min = 1});
        f("class_agnostic_nms", classAgnostic,
          {.help = FM_TR("block", "Compare overlapping boxes of different classes too.")});
        if (task == models::Task::Keypoints)
            f("keypoint_confidence", keypointConfidence,
              {.help = FM_TR("block", "Keypoints that score lower are left out."), .min = 0, .max = 1});
        idle.declare(f, task);
    }

    struct Output {
        Detections predictions;
        ModelOutputs common;

        void fields(Fields& f) {
            const Kinds masks = f.version() >= 4 ? kind::runLengthMasks | kind::masks : kind::masks;
            const Kinds kinds = task == models::Task::Detection   ? kind::boxes
                                : task == models::Task::Keypoints ? kind::keypoints
                                                                  : masks;
            f("predictions", predictions,
              {.help = FM_TR("block", "The objects found, most confident first."), .kinds = kinds});
            common.declare(f);
        }
    };

    void check(const Services& services) const { model.check(services, task); }

    static std::vector<Output> runBatch(std::span<DetectionModel* const> blocks, std::span<Call> calls) {
        const Call& call = calls.front();
        models::ModelSource& models = *call.services().models;
        const auto canShareCall = [&](const DetectionModel& first, const DetectionModel& other) {
            return first.model.modelId == other.model.modelId &&
                   first.options(call, 0) == other.options(call, 0) &&
                   first.model.confidenceMode == other.model.confidenceMode;
        };
        std::vector<Output> outputs;
        forEachRun(blocks, canShareCall, [&](size_t first, size_t count) {
            const DetectionModel& settings = *blocks[first];
            const models::ModelInfo& info = models.describe(settings.model.modelId);
            settings.noteUnknownClasses(info, calls[first]);
            const models::DetectOptions options = settings.options(call, info.defaultConfidence);
            const models::Model& loaded = models.load(settings.model.modelId);
            const auto detect = [&](std::span<const Image> views) {
                return loaded.detect(views, options, call.stop());
            };
            for (Detections& rows : findInViews(imagesOf(blocks.subspan(first, count)), detect)) {
                const size_t next = outputs.size();
                blocks[next]->noteLimit(int(rows.size()), info, calls[next]);
                outputs.push_back(blocks[next]->finish(std::move(rows), calls[next]));
            }
        });
        return outputs;
    }

    models::DetectOptions options(const Call& call, double defaultConfidence) const {
        return {float(model.threshold(call.version(), defaultConfidence)), float(iouThreshold), maxDetections,
                classAgnostic.value_or(false)};
    }

    void noteUnknownClasses(const models::ModelInfo& info, const Call& call) const {
        if (!classFilter || info.classNames.empty()) return;
        for (const std::string& name : *classFilter)
            if (std::ranges::find(info.classNames, name) == info.classNames.end())
                call.note(fmt::format("the model has no class '{}', which class_filter names.{}", name,
                                      didYouMean(name, info.classNames)));
    }

    void noteLimit(int found, const models::ModelInfo& info, const Call& call) const {
        // The slices find the rest.
        if (isOverview(*model.image.provenance())) return;
        if (std::ranges::binary_search(info.fullLists, found))
            call.noteCrowding(
                "an image or slice filled the network's own list of objects, so objects may be missing. Use "
                "smaller slices, or export the model with a longer list.");
        else if (found == maxDetections && !info.keepsWholeList)
            call.noteCrowding(
                fmt::format("an image or slice reached max_detections ({}), so objects may be missing. Raise "
                            "it to keep them all.",
                            maxDetections));
    }

    Output finish(Detections rows, Call& call) const {
        Output output{.common = {call.newId(), model.modelId}};
        for (Detection& row : rows) {
            if (!isWanted(row) || !shapeForBlock(row, call.version())) continue;
            row.id = call.newId();
            row.provenance = model.image.provenance();
            output.predictions.push_back(std::move(row));
        }
        output.predictions.recordSearchOf(*model.image.provenance());
        return output;
    }

    bool isWanted(const Detection& row) const {
        return !classFilter || classFilter->empty() ||
               std::ranges::find(*classFilter, row.className) != classFilter->end();
    }

    /// Leaves the row with what this block gives. False if the row is dropped.
    bool shapeForBlock(Detection& row, int version) const {
        if (task == models::Task::Segmentation)
            return version >= 4 || passThroughPolygon(row, model.image.size());
        row.mask.reset();
        if (task == models::Task::Detection)
            row.keypoints.reset();
        else
            std::erase_if(*row.keypoints, [&](const Keypoint& point) {
                return point.confidence < keypointConfidence || point.confidence == 0;
            });
        return true;
    }
};

}  // namespace

void addDetectionModels(BlockRegistry& registry) {
    addBlock<DetectionModel<models::Task::Detection>>(
        registry, {.type = "roboflow_core/roboflow_object_detection_model",
                   .lastVersion = 3,
                   .title = FM_TR("block", "Object Detection Model"),
                   .help = FM_TR("block", "Finds objects and gives a box for each."),
                   .aliases = "RoboflowObjectDetectionModel|ObjectDetectionModel",
                   .hasScalarSettings = true});
    addBlock<DetectionModel<models::Task::Segmentation>>(
        registry, {.type = "roboflow_core/roboflow_instance_segmentation_model",
                   .lastVersion = 4,
                   .title = FM_TR("block", "Instance Segmentation Model"),
                   .help = FM_TR("block", "Finds objects and gives a box and an outline for each."),
                   .aliases = "RoboflowInstanceSegmentationModel|InstanceSegmentationModel",
                   .hasScalarSettings = true});
    addBlock<DetectionModel<models::Task::Keypoints>>(
        registry, {.type = "roboflow_core/roboflow_keypoint_detection_model",
                   .lastVersion = 3,
                   .title = FM_TR("block", "Keypoint Detection Model"),
                   .help = FM_TR("block", "Finds objects and the points of each one's skeleton."),
                   .aliases = "RoboflowKeypointDetectionModel|KeypointsDetectionModel",
                   .hasScalarSettings = true});
}

}  // namespace framemill::blocks
