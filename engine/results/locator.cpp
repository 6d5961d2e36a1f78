#include "engine/results/locator.h"

#include "engine/workflow/value.h"

namespace framemill::results {

void Locator::turnTo(const ResultRow& row) {
    m_timestamp = row.timestamp;
    if (m_input == row.input) return;
    m_input = row.input;
    m_capture = {};
    m_map.reset();
    bool isReadable = false;
    try {
        const std::filesystem::path file = m_run.fileOf(row.input);
        m_capture =
            media::readCaptureInfo(file, row.frame ? media::MediaKind::Video : media::MediaKind::Image);
        isReadable = true;
        if (!row.frame) readMap(file);
    } catch (const InputError& error) {
        m_run.countUnreadable(error);
    }
    setTime(row, isReadable);
    if (m_capture.lacksHemisphere)
        m_run.countLack(row.input, "GPS degrees without a hemisphere, so no position",
                        "ExifTool can add the tags GPSLatitudeRef and GPSLongitudeRef.");
}

void Locator::setTime(const ResultRow& row, bool isReadable) {
    if (!m_clocks) m_clocks.emplace(m_run);
    if (row.frame) {
        const VideoSpan& span = m_clocks->videos().at(row.input);
        m_start = span.start;
        m_capture.time.reset();
        if (span.isKnown) m_capture.time = {span.start / CameraClocks::second, span.offsetMinutes};
    } else {
        m_capture.time = m_clocks->timeOfPhoto(row.input, m_capture.time);
        m_start = m_capture.time ? m_capture.time->seconds * CameraClocks::second : 0;
    }
    if (isReadable && !m_capture.time)
        m_run.countLack(
            row.input, "no capture time",
            "To give one, set the clock of a photo, or of a folder of videos, to its start (--clock).");
}

void Locator::readMap(const std::filesystem::path& file) {
    const std::optional<media::Georeference> map = media::readGeoreference(file);
    if (!map) return;
    if (map->epsg == 0)
        return m_run.note(
            file.string() +
            " has a coordinate system without an EPSG code, so its objects are not placed. Convert "
            "it with `gdalwarp -t_srs EPSG:4326`, and run the job on the result.");
    m_projections.try_emplace(map->epsg, map->epsg);
    m_map = map;
}

std::string Locator::timeText() const {
    return m_capture.time ? clockText((m_start + microsecondsOf(m_timestamp)) / CameraClocks::second) : "";
}

std::optional<PointF> Locator::place(PointF point, const ResultOutput& output) const {
    if (output.imageSize.area() > 0)
        point = {point.x * m_map->size.width / output.imageSize.width,
                 point.y * m_map->size.height / output.imageSize.height};
    return m_projections.at(m_map->epsg).toLongitudeAndLatitude(m_map->toMap(point));
}

std::string clockText(int64_t seconds) {
    std::string text = toIsoText({seconds * 1'000'000});
    return text.replace(text.find('T'), 1, " ").substr(0, text.find('+'));
}

}  // namespace framemill::results
