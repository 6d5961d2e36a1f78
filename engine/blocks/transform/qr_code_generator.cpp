#include <opencv2/core.hpp>

#include "engine/blocks/drawing/scalar.h"
#include "engine/blocks/transform/qr_symbol.h"
#include "engine/vision/pixels.h"
#include "engine/workflow/block.h"

namespace framemill::blocks {
namespace {

constexpr int pixelsPerModule = 10;

struct QrCodeGenerator {
    std::string text;
    QrCorrection correction = QrCorrection::Medium;
    int border = 4;
    Color dark = Color::fromHex(0x000000);
    Color light = Color::fromHex(0xFFFFFF);

    void fields(Fields& f) {
        f("text", text, {.help = FM_TR("block", "What the code says."), .required = true});
        f("error_correct", correction,
          {.help = FM_TR("block", "How much of the code may be damaged. More makes it larger."),
           .choices = "Low (~7% word recovery / highest data capacity)|Medium (~15% word recovery)|"
                      "Quartile (~25% word recovery)|High (~30% word recovery / lowest data capacity)"});
        f("border", border,
          {.help = FM_TR("block", "The margin, in squares of 10 pixels."), .min = 0, .max = 100});
        f("fill_color", dark,
          {.help = FM_TR("block", "The colour of the squares, such as BLACK or #102080.")});
        f("back_color", light, {.help = FM_TR("block", "The colour behind them.")});
    }

    struct Output {
        Image code;
        void fields(Fields& f) { f("qr_code", code, {.help = FM_TR("block", "The code, as an image.")}); }
    };

    cv::Mat draw(const cv::Mat& modules, int side) const {
        cv::Mat pixels(side, side, CV_8UC3, toCv(light));
        for (int y = 0; y < modules.rows; ++y)
            for (int x = 0; x < modules.cols; ++x) {
                const cv::Point corner = cv::Point(border + x, border + y) * pixelsPerModule;
                if (modules.at<uint8_t>(y, x) != 0)
                    pixels(cv::Rect(corner, cv::Size(pixelsPerModule, pixelsPerModule))) = toCv(dark);
            }
        return pixels;
    }

    Output run(Call& call) const {
        const cv::Mat modules = qrSymbol(text, correction);
        const int side = (modules.rows + 2 * border) * pixelsPerModule;
        auto pixels = deferredPixels({side, side}, 3, [*this, modules, side] { return draw(modules, side); });
        return {Image(pixels, "qr_code." + call.newId()).withMovedPixels(pixels, call.newPicture())};
    }
};

}  // namespace

void addQrCodeGenerator(BlockRegistry& registry) {
    addBlock<QrCodeGenerator>(registry, {.type = "roboflow_core/qr_code_generator",
                                         .title = FM_TR("block", "QR Code Generator"),
                                         .help = FM_TR("block", "Makes a QR code from a text."),
                                         .aliases = "QRCodeGenerator"});
}

}  // namespace framemill::blocks
