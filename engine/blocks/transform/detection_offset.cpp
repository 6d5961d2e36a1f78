#include <algorithm>
#include <cmath>

#include "engine/workflow/block.h"

namespace framemill::blocks {
namespace {

struct DetectionOffset {
    enum class Units { Pixels, Percent };

    Detections predictions;
    int extraWidth = 0;
    int extraHeight = 0;
    Units units = Units::Pixels;

    void fields(Fields& f) {
        f("predictions", predictions, {.help = FM_TR("block", "The objects whose boxes should grow.")});
        f("offset_width", extraWidth,
          {.help = FM_TR("block", "How much wider a box becomes, half on each side."),
           .alias = "offset_x",
           .required = true,
           .min = 1});
        f("offset_height", extraHeight,
          {.help = FM_TR("block", "How much taller a box becomes, half on each side."),
           .alias = "offset_y",
           .required = true,
           .min = 1});
        f("units", units,
          {.help = FM_TR("block", "Whether the amounts are pixels, or percent of the box's size."),
           .supply = Supply::Literal,
           .choices = "Pixels|Percent (%)"});
    }

    struct Output {
        Detections predictions;
        void fields(Fields& f) {
            f("predictions", predictions,
              {.help = FM_TR("block", "The objects with larger boxes, within the image.")});
        }
    };

    double margin(double side, int extra) const {
        return std::trunc(units == Units::Pixels ? extra / 2.0 : side * extra / 200);
    }

    Output run(Call& call) {
        for (Detection& row : predictions) {
            if (!row.provenance)
                throw StepError(
                    "merged detections do not know their image's size. Put this step before the merge.");
            const auto [width, height] = row.provenance->imageSize;
            const double x = margin(row.box.width(), extraWidth), y = margin(row.box.height(), extraHeight);
            row.box = {std::max(row.box.x1 - x, 0.0), std::max(row.box.y1 - y, 0.0),
                       std::min<double>(row.box.x2 + x, width), std::min<double>(row.box.y2 + y, height)};
            // Roboflow makes the grown box a child of the original.
            auto provenance = std::make_shared<Provenance>(*row.provenance);
            provenance->parent.id = std::exchange(row.id, call.newId());
            row.provenance = std::move(provenance);
        }
        return {std::move(predictions)};
    }
};

}  // namespace

void addDetectionOffset(BlockRegistry& registry) {
    addBlock<DetectionOffset>(
        registry,
        {.type = "roboflow_core/detection_offset",
         .title = FM_TR("block", "Detection Offset"),
         .help = FM_TR("block", "Makes boxes larger, so that a crop shows some of an object's surroundings."),
         .aliases = "DetectionOffset",
         .hasScalarSettings = true});
}

}  // namespace framemill::blocks
