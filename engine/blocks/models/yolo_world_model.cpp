#include <algorithm>

#include <fmt/format.h>

#include "engine/blocks/models/versioned_model.h"
#include "engine/blocks/sahi/overview.h"
#include "engine/vision/mosaic.h"
#include "engine/vision/overlap_filter.h"

namespace framemill::blocks {
namespace {

struct YoloWorld {
    /// Ultralytics' own suppression, which comes before Roboflow's.
    static constexpr double firstIouThreshold = 0.7;

    VersionedModel model{"yolo_world/", "v2-s|v2-m|v2-l|v2-x|s|m|l|x", models::Task::FindingByName, "v2-s"};
    TextList names;
    double confidence = 0.005;
    /// Roboflow has these two values, but no fields for them.
    double iouThreshold = 0.3;
    int maxDetections = 300;

    void fields(Fields& f) {
        model.declareImage(f);
        f("class_names", names,
          {.help = FM_TR("block", "The names of the things to find, in English."), .required = true});
        model.declareVersion(f);
        f("confidence", confidence,
          {.help = FM_TR("block", "Results that score lower are left out."),
           .min = 0,
           .max = 1,
           .role = FieldRole::Confidence,
           .takesNull = true});
        f("iou_threshold", iouThreshold,
          {.help =
               FM_TR("block", "Of two boxes that overlap more than this, only the more confident one stays."),
           .min = 0,
           .max = 1});
        f("max_detections", maxDetections,
          {.help = FM_TR("block", "The most objects to keep in one image or slice."), .min = 1});
    }

    struct Output {
        Detections predictions;
        void fields(Fields& f) {
            f("predictions", predictions,
              {.help = FM_TR("block", "The objects found, most confident first."), .kinds = kind::boxes});
        }
    };

    void check(const Services& services) const {
        if (!model.version.starts_with("v2-"))
            throw FieldError(
                "version", fmt::format("'{0}' is of YOLO-World's first generation, which Framemill does not "
                                       "run. Use 'v2-{0}', its successor of the same size.",
                                       model.version));
        model.check(services);
    }
    static void prepare(const Preparation& preparation) { prepareTokenizer(preparation); }

    models::DetectOptions options() const {
        return {float(confidence), float(std::max(firstIouThreshold, iouThreshold)), maxDetections};
    }

    static std::vector<Output> runBatch(std::span<YoloWorld* const> blocks, std::span<Call> calls) {
        const auto canShareCall = [](const YoloWorld& first, const YoloWorld& other) {
            return first.model.version == other.model.version && first.names.texts == other.names.texts &&
                   first.options() == other.options();
        };
        std::vector<Output> outputs;
        forEachRun(blocks, canShareCall, [&](size_t first, size_t count) {
            const YoloWorld& settings = *blocks[first];
            Call& call = calls[first];
            const auto find = [&](std::span<const Image> views) {
                return settings.model.load(call).find(views, textsFor(call, settings.names.texts),
                                                      settings.options(), call.stop());
            };
            for (Detections& rows : findInViews(imagesOf(blocks.subspan(first, count)), find))
                outputs.push_back(blocks[outputs.size()]->finish(std::move(rows), calls[outputs.size()]));
        });
        return outputs;
    }

    Output finish(Detections rows, Call& call) const {
        if (std::ssize(rows) == maxDetections && !isOverview(*model.image.provenance()))
            call.noteCrowding(
                fmt::format("an image or slice reached max_detections ({}), so objects may be missing. Raise "
                            "it, or the confidence.",
                            maxDetections));
        // These lie wholly in the padding.
        std::erase_if(rows, [](const Detection& row) { return row.box.area() <= 0; });
        rows = suppressOverlaps(std::move(rows), iouThreshold);
        for (Detection& row : rows) {
            row.id = call.newId();
            row.provenance = model.image.provenance();
        }
        rows.recordSearchOf(*model.image.provenance());
        return {std::move(rows)};
    }
};

}  // namespace

void addYoloWorldModel(BlockRegistry& registry) {
    addBlock<YoloWorld>(registry,
                        {.type = "roboflow_core/yolo_world_model",
                         .title = FM_TR("block", "Find by Name (YOLO-World)"),
                         .help = FM_TR("block", "Finds the things whose names you type, without training."),
                         .aliases = "YoloWorldModel|YoloWorld",
                         .hasScalarSettings = true});
}

}  // namespace framemill::blocks
