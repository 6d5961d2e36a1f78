#include "ui/pictures/picture.h"

#include <QPainter>
#include <algorithm>

#include <opencv2/core/mat.hpp>

#include "engine/base/errors.h"
#include "engine/media/image_decoder.h"
#include "engine/media/image_header.h"
#include "engine/media/input_listing.h"
#include "engine/media/video_reader.h"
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

Picture pictureOf(std::shared_ptr<const Pixels> pixels, int longestSide, const std::stop_token& stop) {
    const QSize size(pixels->size().width, pixels->size().height);
    const QSize shown =
        size.scaled(size.boundedTo({longestSide, longestSide}), Qt::KeepAspectRatio).expandedTo({1, 1});
    QImage image = renderRegion(*pixels, QRect({}, size), shown, stop);
    return {std::move(image), size, std::move(pixels)};
}

}  // namespace

Picture loadPicture(const std::filesystem::path& file, int longestSide, const std::stop_token& stop,
                    const media::Bands& bands) {
    if (media::mediaKindOf(file.filename().native()) == media::MediaKind::Video)
        return VideoPictures(file).load(0, longestSide, stop);
    const media::DecodedImage decoded = media::ImageDecoder(nullptr, bands).decode({&file, 1}).front();
    if (decoded.error) throw InputError(*decoded.error);
    Picture picture = pictureOf(decoded.pixels, longestSide, stop);
    picture.stretch = decoded.stretch;
    return picture;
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

VideoPictures::VideoPictures(std::filesystem::path file) : m_file(std::move(file)) {}

VideoPictures::~VideoPictures() = default;

Picture VideoPictures::load(int64_t frameNumber, int longestSide, const std::stop_token& stop) {
    // Going on for a few frames is cheaper than starting again at a key frame.
    constexpr int64_t longestSkip = 32;
    const std::lock_guard lock(m_mutex);
    if (!m_reader || m_readerStop.stop_requested() || frameNumber < m_nextFrame ||
        frameNumber > m_nextFrame + longestSkip)
        seek(frameNumber, stop);
    const std::stop_callback forward(stop, [this] { m_readerStop.request_stop(); });
    // A reader that throws is of no more use.
    std::unique_ptr<media::VideoReader> reader = std::move(m_reader);
    std::optional<media::VideoFrame> frame = reader->next();
    while (frame && frame->index < frameNumber) frame = reader->next();
    if (!frame || frame->index != frameNumber)
        throw InputError(Cause::Undecodable, m_file.string() + " has no frame " +
                                                 std::to_string(frameNumber) +
                                                 ". It may have been changed or replaced.");
    m_reader = std::move(reader);
    m_nextFrame = frameNumber + 1;
    return pictureOf(frame->pixels, longestSide, stop);
}

void VideoPictures::seek(int64_t frameNumber, const std::stop_token& stop) {
    m_reader.reset();
    if (frameNumber > 0 && !m_index) m_index = std::make_shared<media::VideoIndex>(m_file, stop);
    m_readerStop = {};
    m_reader = std::make_unique<media::VideoReader>(
        m_file, media::VideoReadOptions{
                    .range = {.first = frameNumber}, .index = m_index, .stop = m_readerStop.get_token()});
}

}  // namespace framemill::ui
