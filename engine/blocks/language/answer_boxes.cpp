#include <algorithm>
#include <array>

#include "engine/base/md5.h"
#include "engine/blocks/language/answer_json.h"
#include "engine/blocks/language/answers.h"
#include "engine/vision/mask_outline.h"
#include "engine/workflow/editing/json_values.h"
#include "engine/workflow/query/python_text.h"

namespace framemill::blocks {
namespace {

/// Left, top, right and bottom.
using Edges = std::array<double, 4>;

/// Empty unless `list` is a list of nothing but numbers. It may be null.
std::vector<double> numbersIn(const Value* list) {
    if (!list || !list->is(Value::Type::List)) return {};
    std::vector<double> numbers;
    for (const Value& element : list->asList()) {
        const std::optional<double> number = numberIn(&element);
        if (!number) return {};
        numbers.push_back(*number);
    }
    return numbers;
}

std::optional<Edges> listedEdges(const Value& entry) {
    for (const char* key : {"box_2d", "bbox_2d"})
        if (const std::vector<double> list = numbersIn(entry.find(key)); list.size() == 4)
            return Edges{list[0], list[1], list[2], list[3]};
    return std::nullopt;
}

std::optional<Edges> namedEdges(const Value& entry) {
    constexpr std::array keys{"x_min", "y_min", "x_max", "y_max"};
    Edges edges{};
    for (size_t i = 0; i < keys.size(); ++i) {
        const std::optional<double> number = numberIn(entry.find(keys[i]));
        if (!number) return std::nullopt;
        edges[i] = *number;
    }
    return edges;
}

/// The numbers that stand for the whole width and height.
Size scaleOf(BoxFormat format, Size shown) {
    switch (format) {
    case BoxFormat::NamedShares: return {1, 1};
    case BoxFormat::Pixels: return shown;
    case BoxFormat::Percent: return {100, 100};
    case BoxFormat::UpTo999: return {999, 999};
    default: return {1000, 1000};
    }
}

std::optional<Box> boxIn(const Value& entry, const Subject& subject, BoxFormat format, BadEntries reader) {
    if ((format == BoxFormat::Pixels || format == BoxFormat::ThousandthsYFirst) && !listedEdges(entry))
        format = BoxFormat::NamedShares;  // as the first versions of those providers' blocks ask
    const bool isNamed = format == BoxFormat::NamedShares || format == BoxFormat::NamedThousandths;
    const std::optional<Edges> given = isNamed ? namedEdges(entry) : listedEdges(entry);
    if (!given) return std::nullopt;
    Edges edges = *given;
    if (format == BoxFormat::ThousandthsYFirst) edges = {edges[1], edges[0], edges[3], edges[2]};

    // Roboflow's oldest readers let a box leave the picture, and divide first, which decides ties.
    const bool dividesFirst = reader == BadEntries::SpoilAll && format != BoxFormat::Pixels;
    const bool mayLeave = dividesFirst && format != BoxFormat::Percent;
    const Size scale = scaleOf(format, subject.shown), size = subject.image.size();
    for (size_t i = 0; i < edges.size(); ++i) {
        const double whole = i % 2 == 0 ? scale.width : scale.height;
        const double pixels = i % 2 == 0 ? size.width : size.height;
        const double edge = mayLeave ? edges[i] : std::clamp(edges[i], 0.0, whole);
        edges[i] = roundToInt(dividesFirst ? edge / whole * pixels : edge * (pixels / whole));
    }
    if (reader == BadEntries::SpoilIfAll)
        edges = {std::min(edges[0], edges[2]), std::min(edges[1], edges[3]), std::max(edges[0], edges[2]),
                 std::max(edges[1], edges[3])};
    return Box(edges[0], edges[1], edges[2], edges[3]);
}

/// A list, an object that holds one, or a lone entry.
std::optional<Value::List> entriesIn(const std::string& answer) {
    const Value json = jsonInAnswer(answer);
    if (json.is(Value::Type::List)) return json.asList();
    for (const char* key : {"detections", "segmentations"})
        if (const Value* list = json.find(key); list && list->is(Value::Type::List)) return list->asList();
    if (listedEdges(json) || namedEdges(json) || json.find("polygon")) return Value::List{json};
    return std::nullopt;
}

Detection rowFor(const Box& box, const std::string& name, const Subject& subject, Call& call) {
    return {box, 1, subject.idOf(name), name, call.newId(), subject.image.provenance()};
}

std::string nameIn(const Value& entry) {
    return labelIn(entry, {"class_name", "label", "class", "description"}).value_or("unknown");
}

std::optional<Detections> finished(Detections rows, size_t entries, BadEntries badEntries,
                                   const Subject& subject, const Call& call) {
    if (rows.size() < entries) {
        if (badEntries == BadEntries::SpoilAll || (badEntries == BadEntries::SpoilIfAll && rows.empty()))
            return std::nullopt;
        call.note("some objects of an answer have no readable place, and are left out.");
    }
    if (rows.empty()) rows.ownSize = subject.image.size();
    rows.recordSearchOf(*subject.image.provenance());
    return rows;
}

/// Points as [x, y] or as {"x", "y"}, or their numbers in one list.
std::vector<double> outlineIn(const Value& entry) {
    for (const char* key : {"polygon", "segmentation", "points", "mask"}) {
        Value::List flat;
        for (const Value& point : listMember(entry, key)) {
            if (point.is(Value::Type::List) && point.asList().size() == 2)
                flat.insert(flat.end(), point.asList().begin(), point.asList().end());
            else if (point.find("x") && point.find("y"))
                flat.insert(flat.end(), {*point.find("x"), *point.find("y")});
            else
                flat.push_back(point);
        }
        const Value list = std::move(flat);
        if (std::vector<double> numbers = numbersIn(&list); numbers.size() >= 6 && numbers.size() % 2 == 0)
            return numbers;
    }
    return {};
}

std::optional<Mask> maskIn(const Value& entry, const Subject& subject) {
    const auto toPixel = [](double place, int shown, int pixels) {
        return std::clamp(roundToInt(place * pixels / shown), 0, pixels - 1);
    };
    const std::vector<double> numbers = outlineIn(entry);
    const Size size = subject.image.size();
    if (numbers.empty()) return std::nullopt;
    Polygon outline;
    for (size_t i = 0; i < numbers.size(); i += 2)
        outline.push_back({toPixel(numbers[i], subject.shown.width, size.width),
                           toPixel(numbers[i + 1], subject.shown.height, size.height)});
    const Mask mask = fillPolygon(outline, size);
    return std::min(mask.bounds().width, mask.bounds().height) > 1 ? std::optional(mask) : std::nullopt;
}

int64_t idFromName(const std::string& name) {
    constexpr size_t digits = 9;
    return std::stoll(md5(name).substr(0, digits), nullptr, 16) % 10'000;
}

/// Florence-2 gives the four corners of a text, which may be turned.
void placeByCorners(Detection& row, const std::vector<double>& numbers) {
    std::vector<PointF> corners;
    for (size_t i = 0; i < numbers.size(); i += 2) corners.push_back({numbers[i], numbers[i + 1]});
    const auto [left, right] = std::ranges::minmax(corners, {}, &PointF::x);
    const auto [top, bottom] = std::ranges::minmax(corners, {}, &PointF::y);
    row.box = Box(left.x, top.y, right.x, bottom.y);
}

}  // namespace

std::optional<Detections> boxesInAnswer(const std::string& answer, const Subject& subject, BoxFormat format,
                                        BadEntries badEntries, Call& call) {
    const std::optional<Value::List> entries = entriesIn(answer);
    if (!entries) return std::nullopt;
    // Roboflow does not trust the confidences of the models that answer so.
    const bool hasConfidences = format != BoxFormat::Thousandths && format != BoxFormat::NamedThousandths &&
                                format != BoxFormat::UpTo999;
    Detections rows;
    for (const Value& entry : *entries) {
        const std::optional<Box> box = boxIn(entry, subject, format, badEntries);
        if (!box) continue;
        rows.push_back(rowFor(*box, nameIn(entry), subject, call));
        if (hasConfidences)
            rows.back().confidence = std::clamp(numberIn(entry.find("confidence")).value_or(1), 0.0, 1.0);
    }
    return finished(std::move(rows), entries->size(), badEntries, subject, call);
}

std::optional<Detections> masksInAnswer(const std::string& answer, const Subject& subject, Call& call) {
    const std::optional<Value::List> entries = entriesIn(answer);
    if (!entries) return std::nullopt;
    Detections rows;
    int64_t spanned = 0;
    for (const Value& entry : *entries) {
        std::optional<Mask> mask = maskIn(entry, subject);
        if (!mask) continue;
        spanned += mask->bounds().size().area();
        if (spanned > int64_t{1} << 32)
            throw StepError(
                "the outlines of an answer span more than 2^32 pixels. Slice or shrink the picture first.");
        rows.push_back(rowFor(Box::around(mask->tightBounds()), nameIn(entry), subject, call));
        rows.back().mask = std::move(mask);
    }
    return finished(std::move(rows), entries->size(), BadEntries::SpoilIfAll, subject, call);
}

std::optional<Detections> boxesOfFlorence(const std::string& answer, const Subject& subject,
                                          std::string_view task, Call& call) {
    const bool isText = task == "ocr-with-text-detection",
               isOpen = task == "open-vocabulary-object-detection";
    const Value json = jsonInAnswer(answer);
    const char* boxesKey = isText ? "quad_boxes" : "bboxes";
    const Value::List boxes = listMember(json, boxesKey);
    const Value::List labels = listMember(json, isOpen ? "bboxes_labels" : "labels");
    const bool isNameless = task == "region-proposal";
    if (!json.find(boxesKey) || (!isNameless && labels.size() != boxes.size())) return std::nullopt;
    Detections rows;
    for (size_t i = 0; i < boxes.size(); ++i) {
        const std::vector<double> numbers = numbersIn(&boxes[i]);
        if (numbers.size() != (isText ? 8 : 4)) return std::nullopt;
        Detection row = rowFor(Box(numbers[0], numbers[1], numbers[2], numbers[3]),
                               isNameless ? "roi" : query::toText(labels[i]), subject, call);
        if (isText) placeByCorners(row, numbers);
        const bool hasIdOfName = task == "object-detection" || task == "phrase-grounded-object-detection";
        if (!isOpen) row.classId = hasIdOfName ? idFromName(row.className) : 0;
        rows.push_back(std::move(row));
    }
    return finished(std::move(rows), boxes.size(), BadEntries::SpoilAll, subject, call);
}

Size withLongSideUpTo(Size size, int most) {
    const int longSide = std::max(size.width, size.height);
    if (longSide <= most) return size;
    const auto shrunk = [&](double side) { return std::max(roundToInt(side * most / longSide), 1); };
    return {shrunk(size.width), shrunk(size.height)};
}

Size sizeShownToOpenAi(Size size) {
    return withLongSideUpTo(size, 2048);
}

/// The largest that Claude takes without shrinking it.
Size sizeShownToClaude(Size size) {
    constexpr int tile = 28, mostTiles = 4784, longestSide = 2576;
    const auto tilesAlong = [](int side) { return (side + tile - 1) / tile; };
    for (int most = longestSide;; --most)
        if (const Size shown = withLongSideUpTo(size, most);
            tilesAlong(shown.width) * tilesAlong(shown.height) <= mostTiles)
            return shown;
}

}  // namespace framemill::blocks
