#include "engine/workflow/snapshot.h"

#include <opencv2/core/mat.hpp>

#include "engine/base/errors.h"
#include "engine/vision/pixels.h"
#include "engine/workflow/json.h"

namespace framemill::inline workflow {
namespace {

constexpr uint8_t formatVersion = 1;

// Each record lists its members once, for the writer and the reader alike.
// clang-format off
void members(auto& io, Origin& origin) { io(origin.id, origin.offset, origin.size); }
void members(auto& io, Provenance& record) { io(record.imageSize, record.parent, record.root); }
void members(auto& io, Keypoint& point) { io(point.classId, point.className, point.confidence, point.position); }
void members(auto& io, Attachment& attached) { io(attached.name, attached.data); }
void members(auto& io, ClassScore& score) { io(score.classId, score.className, score.confidence); }
void members(auto& io, std::pair<std::string, Value>& member) { io(member.first, member.second); }
// clang-format on
void members(auto& io, VideoMetadata& video) {
    io(video.identifier, video.frameNumber, video.fps, video.timestamp, video.fromVideoFile);
}
void members(auto& io, Classification& result) {
    io(result.multiLabel, result.scores, result.predictedClasses, result.inferenceId, result.provenance);
}
void members(auto& io, Detection& row) {
    io(row.box, row.confidence, row.classId, row.className, row.id, row.provenance, row.mask, row.keypoints,
       row.trackerId, row.attachments);
}

/// Numbers and geometry: stored as they lie in memory.
template <class T>
concept Plain = std::is_trivially_copyable_v<T> && !requires(T value) { value.has_value(); };

class Writer {
public:
    std::string bytes;

    void operator()(const auto&... values) { (write(values), ...); }

private:
    template <class T>
    void write(const T& value) {
        if constexpr (Plain<T>)
            bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
        else
            members(*this, const_cast<T&>(value));
    }
    template <class T>
    void write(const std::vector<T>& list) {
        write(uint64_t{list.size()});
        for (const T& element : list) write(element);
    }
    template <class T>
    void write(const std::optional<T>& value) {
        write(value.has_value());
        if (value) write(*value);
    }
    void write(const std::shared_ptr<const Provenance>& record) {
        write(record ? std::optional(*record) : std::nullopt);
    }
    void write(const std::string& text) {
        write(uint64_t{text.size()});
        bytes += text;
    }
    void write(const Attachment::Data& data) {
        write(uint8_t(data.index()));
        std::visit([&](const auto& held) { write(held); }, data);
    }
    void write(const Mask& mask) {
        std::vector<uint32_t> words;
        for (int y = mask.bounds().y; y < mask.bounds().bottom(); ++y)
            words.insert(words.end(), mask.row(y).begin(), mask.row(y).end());
        (*this)(mask.bounds(), words);
    }
    void write(const Image& image) {
        const cv::Mat matrix = image.read().clone();
        (*this)(*image.provenance(), image.video(), matrix.channels(),
                std::string(matrix.datastart, matrix.dataend));
    }
    void write(const Value& value) {
        using enum Value::Type;
        write(uint8_t(value.type()));
        switch (value.type()) {
        case Null: return;
        case Boolean: return write(value.asBoolean());
        case Integer: return write(value.asInteger());
        case Float: return write(value.asNumber());
        case String: return write(value.asString());
        case List: return write(value.asList());
        case Object: return write(value.asObject());
        case Image: return write(value.asImage());
        case VideoMetadata: return write(value.asVideoMetadata());
        case Detections: return write(value.asDetections());
        case Detection: return write(value.asDetection());
        case Classification: return write(value.asClassification());
        case Timestamp: return write(value.asTimestamp());
        case Bytes: return write(value.asBytes().data);
        }
    }
};

class Reader {
public:
    explicit Reader(std::string_view bytes) : m_rest(bytes) {}

    void operator()(auto&... values) { (read(values), ...); }

    template <class T>
    T next() {
        T value{};
        read(value);
        return value;
    }
    static void require(bool isSound) {
        if (!isSound) throw StepError("it is damaged.");
    }

private:
    std::string_view take(size_t count) {
        require(count <= m_rest.size());
        return std::exchange(m_rest, m_rest.substr(count)).substr(0, count);
    }

    template <class T>
    void read(T& value) {
        if constexpr (Plain<T>)
            take(sizeof value).copy(reinterpret_cast<char*>(&value), sizeof value);
        else
            members(*this, value);
    }
    template <class T>
    void read(std::vector<T>& list) {
        for (auto count = next<uint64_t>(); count > 0; --count) list.push_back(next<T>());
    }
    template <class T>
    void read(std::optional<T>& value) {
        if (next<bool>()) value = next<T>();
    }
    void read(bool& flag) { flag = next<uint8_t>() != 0; }
    void read(std::shared_ptr<const Provenance>& record) {
        if (next<bool>()) record = std::make_shared<const Provenance>(next<Provenance>());
    }
    void read(std::string& text) { text = take(next<uint64_t>()); }
    void read(Attachment::Data& data) {
        switch (next<uint8_t>()) {
        case 0: data = next<double>(); break;
        case 1: data = next<std::string>(); break;
        case 2: data = next<PointF>(); break;
        case 3: data = next<Polygon>(); break;
        default: require(false);
        }
    }
    void read(Mask& mask) {
        const auto bounds = next<Rect>();
        auto words = next<std::vector<uint32_t>>();
        require(std::ssize(words) == int64_t{Mask::wordsPerRow(bounds.width)} * bounds.height);
        mask = Mask(bounds, std::move(words));
    }
    void read(Image& image) {
        const auto provenance = next<Provenance>();
        const auto video = next<VideoMetadata>();
        const int channels = next<int>();
        auto pixels = next<std::string>();
        const Size size = provenance.imageSize;
        require((channels == 1 || channels == 3) && size.width > 0 &&
                std::ssize(pixels) == size.area() * channels);
        image = Image(hostPixels(cv::Mat(size.height, size.width, CV_8UC(channels), pixels.data()).clone()),
                      provenance, video);
    }
    void read(Value& value) {
        require(++m_depth <= 2 * maxJsonDepth);
        value = nextOfType(Value::Type(next<uint8_t>()));
        --m_depth;
    }
    Value nextOfType(Value::Type type) {
        switch (type) {
        case Value::Type::Null: return {};
        case Value::Type::Boolean: return next<bool>();
        case Value::Type::Integer: return next<int64_t>();
        case Value::Type::Float: return next<double>();
        case Value::Type::String: return next<std::string>();
        case Value::Type::List: return next<Value::List>();
        case Value::Type::Object: return next<Value::Object>();
        case Value::Type::Image: return next<Image>();
        case Value::Type::VideoMetadata: return next<VideoMetadata>();
        case Value::Type::Detections: return next<Detections>();
        case Value::Type::Detection: return next<Detection>();
        case Value::Type::Classification: return next<Classification>();
        case Value::Type::Timestamp: return next<Timestamp>();
        case Value::Type::Bytes: return Bytes{next<std::string>()};
        }
        throw StepError("it is damaged.");
    }

    std::string_view m_rest;
    size_t m_depth = 0;
};

}  // namespace

std::string takeSnapshot(const Value& value) {
    Writer writer;
    writer(formatVersion, value);
    return std::move(writer.bytes);
}

Value restoreSnapshot(std::string_view bytes) {
    Reader reader(bytes);
    if (reader.next<uint8_t>() != formatVersion) throw StepError("a later release of Framemill wrote it.");
    return reader.next<Value>();
}

}  // namespace framemill::inline workflow
