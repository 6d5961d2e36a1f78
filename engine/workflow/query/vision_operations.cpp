#include <algorithm>

#include "engine/base/text.h"
#include "engine/media/image_encoder.h"
#include "engine/workflow/query/operations.h"

namespace framemill::query {
namespace {

template <class Subject>
struct ValueProperty {
    const char* name;
    Value (*of)(const Subject&);
};

using Result = const Classification&;

Value topClass(Result result) {
    if (!result.multiLabel) return result.top().className;
    return Value::List(result.predictedClasses.begin(), result.predictedClasses.end());
}

Value topConfidence(Result result) {
    if (!result.multiLabel) return result.top().confidence;
    Value::List confidences;
    for (const std::string& name : result.predictedClasses)
        if (const auto score = std::ranges::find(result.scores, name, &ClassScore::className);
            score != result.scores.end())
            confidences.emplace_back(score->confidence);
    return confidences;
}

Value highestConfidence(Result result) {
    Value top = topConfidence(result);
    if (!result.multiLabel) return top;
    double highest = 0;
    for (const Value& confidence : top.asList()) highest = std::max(highest, confidence.asNumber());
    return highest;
}

template <auto member>
Value ofAllClasses(Result result) {
    Value::List values;
    for (const ClassScore& score : result.scores) values.emplace_back(score.*member);
    return values;
}

constexpr ValueProperty<Classification> classificationProperties[] = {
    {"top_class", topClass},
    {"top_class_confidence", topConfidence},
    {"top_class_confidence_single", highestConfidence},
    {"all_classes", ofAllClasses<&ClassScore::className>},
    {"all_confidences", ofAllClasses<&ClassScore::confidence>},
};

constexpr ValueProperty<Size> imageProperties[] = {
    {"width", [](const Size& size) { return Value(size.width); }},
    {"height", [](const Size& size) { return Value(size.height); }},
    {"size", [](const Size& size) { return Value(size.area()); }},
    {"aspect_ratio", [](const Size& size) { return Value(double(size.width) / size.height); }},
};

using Video = const VideoMetadata&;

constexpr ValueProperty<VideoMetadata> frameProperties[] = {
    {"frame_number", [](Video video) { return Value(video.frameNumber); }},
    {"frame_timestamp", [](Video video) { return Value(Timestamp{video.timestamp}); }},
    {"seconds_since_start", [](Video video) { return Value(double(video.frameNumber - 1) / video.fps); }},
};

Operation classificationProperty(const Node& node) {
    return [of = node["property_name"].lookUp(classificationProperties).of](const Value& value, Scope&) {
        return of(value.asClassification());
    };
}

Operation imageProperty(const Node& node) {
    return [of = node["property_name"].lookUp(imageProperties).of](const Value& value, Scope&) {
        return of(value.asImage().size());
    };
}

Operation frameProperty(const Node& node) {
    return [of = node["property_name"].lookUp(frameProperties).of](const Value& value, Scope&) {
        return of(value.asImage().video());
    };
}

constexpr int defaultQuality = 95;

std::string toJpeg(const Image& image, int quality, Scope& scope) {
    constexpr int64_t pixelsPerUnit = 8;
    scope.spend(image.size().area() / pixelsPerUnit);
    return media::encodeImage(image, media::ImageFormat::Jpeg, quality);
}

Operation imageToJpeg(const Node& node) {
    const Node level = node.member("compression_level", defaultQuality);
    if (level.asInteger() < 1 || level.asInteger() > 100) level.fail("expected a quality from 1 to 100.");
    return [quality = int(level.asInteger())](const Value& value, Scope& scope) {
        return Bytes{toJpeg(value.asImage(), quality, scope)};
    };
}

Operation imageToBase64(const Node&) {
    return [](const Value& value, Scope& scope) {
        return toBase64(toJpeg(value.asImage(), defaultQuality, scope));
    };
}

constexpr OperationType visionTypes[] = {
    {"ClassificationPropertyExtract", classificationProperty},
    {"ExtractImageProperty", imageProperty},
    {"ExtractFrameMetadata", frameProperty},
    {"ConvertImageToJPEG", imageToJpeg},
    {"ConvertImageToBase64", imageToBase64},
};

}  // namespace

std::span<const OperationType> visionOperations() {
    return visionTypes;
}

}  // namespace framemill::query
