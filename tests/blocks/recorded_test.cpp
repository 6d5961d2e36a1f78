// Compares blocks with what Roboflow's packages answered. See recorded/README.md.

#include <cmath>

#include <opencv2/imgcodecs.hpp>

#include "engine/base/files.h"
#include "engine/base/text.h"
#include "engine/vision/mask_outline.h"
#include "engine/vision/opencv.h"
#include "tests/support/block_runner.h"
#include "tests/support/test.h"

using namespace framemill;
using namespace framemill::blocks;

namespace {

template <class T>
T memberOr(const Value& object, const char* key, const T& otherwise) {
    return object.find(key) ? Codec<T>::decode(*object.find(key)) : otherwise;
}

std::vector<double> numbers(const Value& list) {
    return Codec<std::vector<double>>::decode(list);
}

std::string classNameOf(int64_t id) {
    return "c" + std::to_string(id);
}

Image patternImage(Point size) {
    cv::Mat pixels(size.y, size.x, CV_8UC3);
    for (int y = 0; y < size.y; ++y)
        for (int x = 0; x < size.x; ++x)
            pixels.at<cv::Vec3b>(y, x) = {uchar(x), uchar(y), uchar((x + y) / 2)};
    return imageOf(pixels);
}

void setColumn(Detection& row, const std::string& name, const Value& value, Size imageSize) {
    if (name == "class") {
        row.className = value.asString();
    } else if (name == "detection_id") {
        row.id = value.asString();
    } else if (name == "mask") {
        row.mask = fillPolygon(Codec<Polygon>::decode(value), imageSize);
    } else if (name == "keypoints") {
        row.keypoints.emplace();
        for (const auto& point : Codec<std::vector<std::vector<double>>>::decode(value))
            row.keypoints->push_back({int(row.keypoints->size()), "point", point[2], {point[0], point[1]}});
    } else {
        row.attach(name, value.asNumber());
    }
}

Detections detectionsOf(const Value& recorded, const Image& image) {
    Detections rows;
    for (const Value& entry : recorded.find("$rows")->asList()) {
        const std::vector<double> n = numbers(entry);
        Detection row{{n[0], n[1], n[2], n[3]}, n[4], int64_t(n[5]), classNameOf(int64_t(n[5]))};
        if (n.size() > 6) row.trackerId = int64_t(n[6]);
        for (const auto& [name, column] : recorded.asObject())
            if (name != "$rows") setColumn(row, name, column.asList().at(rows.size()), image.size());
        rows.push_back(std::move(row));
    }
    return foundOn(image, std::move(rows));
}

Classification classificationOf(const Value& recorded, const Image& image) {
    Classification result{.multiLabel = recorded.find("predicted") != nullptr};
    for (const PointF score : Codec<std::vector<PointF>>::decode(*recorded.find("$classes")))
        result.scores.push_back({int(score.x), classNameOf(int(score.x)), score.y});
    for (const int id : memberOr<std::vector<int>>(recorded, "predicted", {}))
        result.predictedClasses.push_back(classNameOf(id));
    result.provenance = image.cropped({0, 0, 1, 1}, recorded.find("parent")->asString()).provenance();
    return result;
}

cv::Mat readPicture(const Value& name) {
    return cv::imread(testData("blocks/recorded/pictures") / name.asString(), cv::IMREAD_UNCHANGED);
}

Image imageFromFile(const Value& recorded) {
    const Image whole = imageOf(readPicture(*recorded.find("$file")));
    const auto part = memberOr<std::vector<int>>(recorded, "part", {});
    return part.empty() ? whole : whole.cropped({part[0], part[1], part[2], part[3]}, "part");
}

Value inputOf(const Value& recorded, const Image& image) {
    if (recorded.is(Value::Type::String) && recorded.asString() == "$image") return image;
    if (recorded.is(Value::Type::String) && recorded.asString() == "$metadata") return image.video();
    if (recorded.find("$file")) return imageFromFile(recorded);
    if (recorded.find("$rows")) return detectionsOf(recorded, image);
    if (recorded.find("$classes")) return classificationOf(recorded, image);
    if (!recorded.is(Value::Type::List)) return recorded;
    Value::List list;
    for (const Value& element : recorded.asList()) list.push_back(inputOf(element, image));
    return list;
}

Value columnOf(const Detection& row, const std::string& name) {
    if (name == "box") return Value::List{row.box.x1, row.box.y1, row.box.x2, row.box.y2};
    if (name == "confidence") return row.confidence;
    if (name == "class") return row.className;
    if (name == "class_id") return row.classId;
    if (name == "tracker_id") return row.trackerId ? Value(*row.trackerId) : Value();
    if (name == "row") return row.id.starts_with("row") ? Value(std::stoi(row.id.substr(3))) : Value();
    if (name == "parent_id") return row.provenance ? Value(row.provenance->parent.id) : Value();
    if (name == "mask" && row.mask) {
        const Rect bounds = row.mask->tightBounds();
        return Value::List{bounds.x, bounds.y, bounds.width, bounds.height, row.mask->area()};
    }
    if (name == "keypoints" && row.keypoints) {
        Value::List points;
        for (const Keypoint& point : *row.keypoints)
            points.emplace_back(Value::List{point.position.x, point.position.y, point.confidence});
        return points;
    }
    const auto encode = []<class T>(const T& data) { return Codec<T>::encode(data); };
    return row.attachment(name) ? std::visit(encode, *row.attachment(name)) : Value();
}

Value columnsOf(const Detections& rows, const Value& wanted) {
    Value::Object columns;
    for (const auto& [name, expected] : wanted.asObject()) {
        Value::List column;
        for (const Detection& row : rows) column.push_back(columnOf(row, name));
        columns.emplace_back(name, std::move(column));
    }
    return columns;
}

Value summaryOf(const Image& image) {
    const cv::Mat pixels = image.readBgr();
    const int width = pixels.cols / 2, height = pixels.rows / 2;
    Value::List summary{pixels.cols, pixels.rows};
    for (const int y : {0, height})
        for (const int x : {0, width})
            summary.emplace_back(cv::sum(cv::mean(pixels(cv::Rect(x, y, width, height))))[0] / 3);
    return summary;
}

std::string pictureDifference(const Image& actual, const Value& recorded) {
    const cv::Mat expected = readPicture(*recorded.find("$picture")), pixels = actual.read();
    if (pixels.size() != expected.size() || pixels.channels() != expected.channels() ||
        actual.channels() != expected.channels())
        return " has another size or depth than " + show(recorded);
    cv::Mat distance, isClose;
    cv::absdiff(pixels, expected, distance);
    cv::inRange(distance, cv::Scalar::all(0), cv::Scalar::all(memberOr(recorded, "levels", 0)), isClose);
    const int wrong = cv::countNonZero(~isClose);
    if (wrong <= memberOr(recorded, "spare", 0)) return "";
    return " has " + show(wrong) + " pixels up to " + show(cv::norm(distance, cv::NORM_INF)) +
           " levels off " + show(recorded);
}

/// Where and how the two differ; "" if they agree.
std::string difference(const Value& actual, const Value& expected, double tolerance) {
    using enum Value::Type;
    if (const Value* columns = expected.find("$columns"); columns && actual.is(Detections))
        return difference(columnsOf(actual.asDetections(), *columns), *columns, tolerance);
    if (actual.is(Classification)) return difference(parseJson(toJson(actual)), expected, tolerance);
    if (expected.find("$picture") && actual.is(Image)) return pictureDifference(actual.asImage(), expected);
    if (const Value* summary = expected.find("$pixels"); summary && actual.is(Image))
        return difference(summaryOf(actual.asImage()), *summary, 0.1);
    if (actual.isNumber() && expected.isNumber() &&
        std::abs(actual.asNumber() - expected.asNumber()) <= tolerance)
        return "";
    std::string found;
    if (actual.is(Object) && expected.is(Object) && !expected.asObject().empty()) {
        for (const auto& [name, member] : expected.asObject()) {
            found = actual.find(name) ? difference(*actual.find(name), member, tolerance) : " is missing";
            if (!found.empty()) return "." + name + found;
        }
    } else if (actual.is(List) && expected.is(List) && actual.asList().size() == expected.asList().size()) {
        for (size_t i = 0; i < actual.asList().size(); ++i) {
            found = difference(actual.asList()[i], expected.asList()[i], tolerance);
            if (!found.empty()) return "[" + std::to_string(i) + "]" + found;
        }
    } else if (show(actual) != show(expected)) {
        found = " is " + show(actual) + ", not " + show(expected);
    }
    return found;
}

std::string firstDifference(const Value& recorded) {
    BlockRunner block(recorded.find("block")->asString(), show(*recorded.find("settings")));
    const Image still = patternImage(memberOr<Point>(recorded, "size", {256, 192}));
    for (const Value& call : recorded.find("calls")->asList()) {
        const int frame = memberOr(call, "frame", 1);
        const Image image = asFrame(still, frame, memberOr(recorded, "fps", 30.0));
        Value::Object data;
        for (const auto& [name, value] : call.find("in")->asObject())
            data.emplace_back(name, inputOf(value, image));
        Value outputs;
        std::string found = messageOf<StepError>([&] { outputs = block.run(data); });
        if (call.find("fails"))
            found = found.empty() ? "it should have failed" : "";
        else if (found.empty())
            found = difference(outputs, *call.find("out"), memberOr(recorded, "tolerance", 1e-4));
        if (!found.empty()) return "frame " + std::to_string(frame) + ": " + found;
    }
    return "";
}

}  // namespace

class RecordedTest : public QObject {
    Q_OBJECT
private slots:
    void blockAnswersAsRoboflowDoes_data() {
        QTest::addColumn<QByteArray>("recorded");
        for (const auto& file : std::filesystem::directory_iterator(testData("blocks/recorded"))) {
            if (file.path().extension() != ".jsonl") continue;
            int number = 0;
            for (const std::string& line : split(trimmed(readFile(file.path())), '\n'))
                QTest::addRow("%s:%d", file.path().stem().c_str(), ++number)
                    << QByteArray::fromStdString(line);
        }
    }

    void blockAnswersAsRoboflowDoes() {
        QFETCH(QByteArray, recorded);
        const std::string found = firstDifference(parseJson(recorded.toStdString()));
        QVERIFY2(found.empty(), found.c_str());
    }
};

FRAMEMILL_TEST(RecordedTest)
#include "recorded_test.moc"
