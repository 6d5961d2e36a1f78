#include "ui/pictures/picture.h"

#include <QPainter>
#include <algorithm>

#include <opencv2/core/mat.hpp>

#include "engine/base/errors.h"
#include "engine/media/image_header.h"
#include "engine/plan/preview/decoders.h"
#include "engine/vision/pixels.h"

namespace framemill::ui {
namespace {

QImage renderAtOnce(const Pixels& pixels, const Rect& region, Size size) {
    const cv::Mat matrix = size == region.size() ? pixels.read(region)
                                                 : pixels.resized(region, size)->read(Rect::covering(size));
    const QImage::Format format = matrix.channels() == 1 ? QImage::Format_Grayscale8 : QImage::Format_BGR888;
    return QImage(matrix.data, matrix.cols, matrix.rows, qsizetype(matrix.step), format)
        .convertToFormat(QImage::Format_RGB32);
}

Picture pictureOf(const media::DecodedImage& decoded, int longestSide, const std::stop_token& stop) {
    const std::shared_ptr<const Pixels>& pixels = decoded.pixels;
    const QSize size(pixels->size().width, pixels->size().height);
    const QSize shown =
        size.scaled(size.boundedTo({longestSide, longestSide}), Qt::KeepAspectRatio).expandedTo({1, 1});
    QImage image = renderRegion(*pixels, QRect({}, size), shown, stop);
    return {std::move(image), size, pixels, decoded.stretch};
}

}  // namespace

Picture loadPicture(const std::filesystem::path& file, int longestSide, const std::stop_token& stop,
                    const media::Bands& bands) {
    return pictureOf(plan::decodeApart(file, 0, bands, stop), longestSide, stop);
}

Picture loadFrame(const std::filesystem::path& file, int64_t frameNumber, int longestSide,
                  const std::stop_token& stop) {
    return pictureOf(plan::decodeApart(file, frameNumber, {}, stop), longestSide, stop);
}

QImage renderRegion(const Pixels& pixels, const QRect& region, const QSize& size,
                    const std::stop_token& stop) {
    const Rect whole{region.x(), region.y(), region.width(), region.height()};
    if (!media::isHuge(whole.size())) return renderAtOnce(pixels, whole, {size.width(), size.height()});
    // This takes many seconds, so it goes in bands, between which it can stop.
    QImage image(size, QImage::Format_RGB32);
    QPainter painter(&image);
    const int bandRows = size.height() / 16 + 1;
    const auto sourceRow = [&](int row) { return int(int64_t{row} * whole.height / size.height()); };
    for (int top = 0; top < size.height(); top += bandRows) {
        if (stop.stop_requested()) throw Stopped();
        const int bottom = std::min(top + bandRows, size.height());
        const Rect band{whole.x, whole.y + sourceRow(top), whole.width, sourceRow(bottom) - sourceRow(top)};
        painter.drawImage(0, top, renderAtOnce(pixels, band, {size.width(), bottom - top}));
    }
    painter.end();
    return image;
}

}  // namespace framemill::ui
