#include <dlfcn.h>
#include <opencv2/core/mat.hpp>

#include "engine/base/os/shared_library.h"
#include "engine/blocks/classical/image_filter.h"
#include "engine/blocks/classical/qr_reader.h"

namespace framemill::blocks {
namespace {

using Reader = decltype(&framemillReadQrCodes);

/// The module is installed beside this library. Throws StepError.
Reader reader() {
    static const Reader loaded = [] {
        const auto path = libraryFolderOf(reinterpret_cast<void*>(&reader)) / "libframemill_qr.so";
        void* module = dlopen(path.c_str(), RTLD_LAZY);
        void* function = module ? dlsym(module, "framemillReadQrCodes") : nullptr;
        if (!function)
            throw StepError(std::string("the QR reader did not load: ") + dlerror() +
                            ". Install Framemill again.");
        return reinterpret_cast<Reader>(function);
    }();
    return loaded;
}

struct QrCodeDetector {
    Image image;

    void fields(Fields& f) {
        f("images", image, {.help = FM_TR("block", "The image to search."), .alias = "image"});
    }
    void check(const Services&) const { reader(); }

    struct Output {
        Detections predictions;
        void fields(Fields& f) {
            f("predictions", predictions,
              {.help = FM_TR("block", "A box on each code, with its text as `data`."), .kinds = kind::codes});
        }
    };

    Output run(Call& call) const {
        std::vector<QrCode> codes;
        reader()(readIsolated(image), codes);
        Detections rows;
        for (QrCode& code : codes) {
            rows.push_back({code.diagonal, 1, 0, "qr_code", call.newId(), image.provenance()});
            rows.back().attach("data", std::move(code.text));
        }
        return {std::move(rows)};
    }
};

}  // namespace

void addQrCodeDetector(BlockRegistry& registry) {
    addBlock<QrCodeDetector>(registry, {.type = "roboflow_core/qr_code_detector",
                                        .title = FM_TR("block", "QR Code Detection"),
                                        .help = FM_TR("block", "Finds and reads QR codes."),
                                        .aliases = "QRCodeDetector|QRCodeDetection"});
}

}  // namespace framemill::blocks
