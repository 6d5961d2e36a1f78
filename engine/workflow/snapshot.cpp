#include "engine/workflow/snapshot.h"

#include <functional>

#include <opencv2/core/mat.hpp>

#include "engine/base/errors.h"
#include "engine/base/serialiser.h"
#include "engine/vision/pixels.h"
#include "engine/workflow/json.h"

namespace framemill::inline workflow {
namespace {

constexpr uint8_t formatVersion = 2;

struct Snapshot {
    Value value;
};

class SnapshotFormat : public BinarySerialiser<SnapshotFormat> {
public:
    [[noreturn]] static void throwDamaged() { throw StepError("it is damaged."); }

    void members(Snapshot& snapshot) {
        transfer(m_version);
        if (m_version == 0 || m_version > formatVersion)
            throw StepError("a later release of Framemill wrote it.");
        transfer(snapshot.value);
    }

    void members(Origin& origin) { transfer(origin.id, origin.offset, origin.size); }
    void members(Attachment& attached) { transfer(attached.name, attached.data); }
    void members(ClassScore& score) { transfer(score.classId, score.className, score.confidence); }
    void members(Bytes& bytes) { transfer(bytes.data); }
    void members(Transform& transform) {
        for (double& number : transform.matrix) transfer(number);
        transfer(transform.obstacle, transform.varies);
    }
    void members(Provenance& record) {
        transfer(record.imageSize, record.parent, record.root);
        if (m_version > 1)
            transfer(record.toInput);
        else
            record.toInput = Transform::unrecorded();
    }
    void members(Keypoint& point) {
        transfer(point.classId, point.className, point.confidence, point.position);
    }
    void members(VideoMetadata& video) {
        transfer(video.identifier, video.frameNumber, video.fps, video.timestamp, video.fromVideoFile);
        if (m_version > 1) transfer(video.totalFrames);
    }
    void members(Detections& rows) {
        transfer(static_cast<std::vector<Detection>&>(rows));
        if (m_version > 1) transfer(rows.ownSize, rows.rootSize);
    }
    void members(Classification& result) {
        transfer(result.multiLabel, result.scores, result.predictedClasses, result.inferenceId,
                 result.provenance);
    }
    void members(Detection& row) {
        transfer(row.box, row.confidence, row.classId, row.className, row.id, row.provenance, row.mask,
                 row.keypoints, row.trackerId, row.attachments);
        if (m_version > 1)
            transfer(row.ownToInput);
        else
            row.setToInput(Transform::unrecorded());
    }

    template <class Record>
    void members(std::shared_ptr<const Record>& record) {
        if (!isReading()) return write(record ? std::optional(*record) : std::nullopt);
        if (read<bool>()) record = std::make_shared<const Record>(read<Record>());
    }

    void members(Attachment::Data& data) {
        if (isReading()) {
            const Attachment::Data kinds[] = {0.0, std::string(), PointF(), Polygon()};
            const auto index = read<uint8_t>();
            require(index < std::size(kinds));
            data = kinds[index];
        } else {
            write(uint8_t(data.index()));
        }
        std::visit([this](auto& held) { transfer(held); }, data);
    }

    void members(Mask& mask) {
        Rect bounds = mask.bounds();
        std::vector<uint32_t> words;
        for (int y = bounds.y; y < bounds.bottom(); ++y)
            words.insert(words.end(), mask.row(y).begin(), mask.row(y).end());
        transfer(bounds, words);
        require(std::ssize(words) == int64_t{Mask::wordsPerRow(bounds.width)} * bounds.height);
        if (isReading()) mask = Mask(bounds, std::move(words));
    }

    void members(Image& image) { isReading() ? readImage(image) : writeImage(image); }

    void members(Value& value) {
        Value::Type type = value.type();
        transferAs<uint8_t>(type);
        require(++m_depth <= 2 * maxJsonDepth || !isReading());
        transferOfType(type, value);
        --m_depth;
    }

private:
    void writeImage(const Image& image) {
        const cv::Mat matrix = image.read().clone();
        write(*image.provenance());
        write(image.video());
        write(matrix.channels());
        write(std::string(matrix.datastart, matrix.dataend));
    }

    void readImage(Image& image) {
        const auto provenance = read<Provenance>();
        const auto video = read<VideoMetadata>();
        const int channels = read<int>();
        auto pixels = read<std::string>();
        const Size size = provenance.imageSize;
        require((channels == 1 || channels == 3) && size.width > 0 &&
                std::ssize(pixels) == size.area() * channels);
        image = Image(hostPixels(cv::Mat(size.height, size.width, CV_8UC(channels), pixels.data()).clone()),
                      provenance, video);
    }

    template <class Held>
    void transferHeld(Value& value, Held (Value::*held)() const) {
        if (!isReading()) return write(std::invoke(held, value));
        value = read<std::remove_cvref_t<Held>>();
    }

    void transferOfType(Value::Type type, Value& value) {
        using enum Value::Type;
        switch (type) {
        case Null: return;
        case Boolean: return transferHeld(value, &Value::asBoolean);
        case Integer: return transferHeld(value, &Value::asInteger);
        case Float: return transferHeld(value, &Value::asNumber);
        case String: return transferHeld(value, &Value::asString);
        case List: return transferHeld(value, &Value::asList);
        case Object: return transferHeld(value, &Value::asObject);
        case Image: return transferHeld(value, &Value::asImage);
        case VideoMetadata: return transferHeld(value, &Value::asVideoMetadata);
        case Detections: return transferHeld(value, &Value::asDetections);
        case Detection: return transferHeld(value, &Value::asDetection);
        case Classification: return transferHeld(value, &Value::asClassification);
        case Timestamp: return transferHeld(value, &Value::asTimestamp);
        case Bytes: return transferHeld(value, &Value::asBytes);
        }
        throwDamaged();
    }

    uint8_t m_version = formatVersion;
    size_t m_depth = 0;
};

}  // namespace

std::string takeSnapshot(const Value& value) {
    return SnapshotFormat::encode(Snapshot{value});
}

Value restoreSnapshot(std::string_view bytes) {
    return SnapshotFormat::decode<Snapshot>(bytes).value;
}

}  // namespace framemill::inline workflow
