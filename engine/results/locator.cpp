#include "engine/results/locator.h"

#include "engine/results/input_header.h"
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
        m_capture = captureOf(m_run.results(), row.input, row.kind());
        isReadable = true;
        if (!row.frame) readMap(row.input);
    } catch (const InputError& error) {
        if (error.cause() == Cause::UnknownMap)
            m_run.note(error.what());
        else
            m_run.countUnreadable(error);
    }
    setTime(row, isReadable);
    if (m_capture.lacksHemisphere)
        m_run.countLack(row.input, "GPS degrees without a hemisphere, so no position",
                        "ExifTool can add the tags GPSLatitudeRef and GPSLongitudeRef.");
}

/// A file that is gone is missed only if it was a map.
void Locator::readMap(const std::string& input) try {
    m_map = media::readGeoreference(m_run.results().seenFileOf(input));
} catch (const InputError& error) {
    const std::optional<InputHeader> recorded = decodeHeader(m_run.results().recordedHeaderOf(input));
    if (error.cause() == Cause::UnknownMap || !recorded || recorded->ground.isMap()) throw;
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
        m_run.countLack(row.input, "no capture time",
                        "To give one, set the clock of a photo, or of a folder of videos, to its start "
                        "(counting --clock).");
}

std::string Locator::timeText() const {
    return m_capture.time ? clockText((m_start + microsecondsOf(m_timestamp)) / CameraClocks::second) : "";
}

std::optional<PointF> Locator::place(PointF point, const ResultOutput& output) const {
    if (output.imageSize.area() > 0)
        point = {point.x * m_map->size().width / output.imageSize.width,
                 point.y * m_map->size().height / output.imageSize.height};
    return m_map->toLongitudeAndLatitude(point);
}

std::string clockText(int64_t seconds) {
    std::string text = toIsoText({seconds * 1'000'000});
    return text.replace(text.find('T'), 1, " ").substr(0, text.find('+'));
}

}  // namespace framemill::results
