#include "engine/blocks/python/python_process.h"
#include "engine/workflow/block.h"

namespace framemill::blocks {
namespace {

struct BarcodeDetector {
    Image image;

    void fields(Fields& f) {
        f("images", image, {.help = FM_TR("block", "The image to search."), .alias = "image"});
    }
    static void prepare(const Preparation& preparation) {
        PythonProcess(preparation.isStopped).tell("require_module", "zxingcpp", preparation.isStopped);
    }

    struct Output {
        Detections predictions;
        void fields(Fields& f) {
            f("predictions", predictions,
              {.help = FM_TR("block", "A box on each code, with its text as `data`."), .kinds = kind::codes});
        }
    };

    Output run(Call& call) const {
        const Value codes = leasePython(call)->ask("bar_codes", image, call);
        Detections rows;
        for (const Value& code : codes.asList()) {
            const Value::List& parts = code.asList();
            // From the code's own first corner to its last, so a turned one has a negative size, as in
            // Roboflow.
            const Box box{parts.at(0).asNumber(), parts.at(1).asNumber(), parts.at(2).asNumber(),
                          parts.at(3).asNumber()};
            rows.push_back({box, 1, 0, "barcode", call.newId(), image.provenance()});
            rows.back().attach("data", parts.at(4).asString());
        }
        rows.recordSearchOf(*image.provenance());
        return {std::move(rows)};
    }
};

}  // namespace

void addBarcodeDetector(BlockRegistry& registry) {
    addBlock<BarcodeDetector>(registry, {.type = "roboflow_core/barcode_detector",
                                         .title = FM_TR("block", "Barcode Detection"),
                                         .help = FM_TR("block", "Finds and reads bar codes and QR codes."),
                                         .aliases = "BarcodeDetector|BarcodeDetection",
                                         .runsPython = true});
}

}  // namespace framemill::blocks
