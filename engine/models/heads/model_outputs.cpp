#include "engine/models/heads/model_outputs.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/base/errors.h"
#include "engine/models/heads/model_settings.h"

namespace framemill::models {
namespace {

/// Divides a detector's outputs into their parts, checking each against the real shapes.
class Interpreter {
public:
    Interpreter(const ModelSpec& spec, std::span<const OutputTensor> outputs)
        : m_spec(spec), m_outputs(outputs) {}

    DetectorOutputs detector(bool isSuppressionLeft) {
        m_head.inputWidth = m_spec.info.inputSize.width;
        m_head.inputHeight = m_spec.info.inputSize.height;
        require(!m_spec.hasNormalizedBoxes || m_spec.keypointCount == 0, "keypoints must be in pixels");
        m_head.isNormalized = m_spec.hasNormalizedBoxes || m_spec.layout == Layout::RtDetr ||
                              m_spec.layout == Layout::RtDetrList;
        if (m_spec.info.task == Task::Segmentation) m_masks = prototypes(m_outputs.back());
        switch (m_spec.layout) {
        case Layout::YoloV8: readClassColumns(matrix(0).transposed(), Scoring::BestClass); break;
        case Layout::YoloV5:
            readClassColumns(matrix(0), m_spec.gatesByObjectness ? Scoring::ObjectnessGate
                                                                 : Scoring::ObjectnessTimesClass);
            break;
        case Layout::YoloNas: readBoxesAndClasses(BoxCoding::Corners); break;
        case Layout::EfficientNms:
            readBoxesAndClasses(m_spec.hasCornerBoxes ? BoxCoding::Corners : BoxCoding::CenterSize);
            break;
        case Layout::YoloLite: readYoloLite(); break;
        case Layout::DeepStream: readDeepStream(); break;
        case Layout::YoloV7List: readNumberedRows(6, 5); break;
        case Layout::YoloNasList: readNumberedRows(5, 6); break;
        case Layout::YoloV6:
        case Layout::YoloxDecoded: readClassColumns(matrix(0), Scoring::ObjectnessTimesClass); break;
        case Layout::Yolox: readYolox(); break;
        case Layout::EndToEnd:
        case Layout::YoloV10: readEndToEnd(isSuppressionLeft); break;
        case Layout::RtDetr: readClassColumns(matrix(0), Scoring::BestClass); break;
        case Layout::RtDetrList: readList(BoxCoding::CenterSize); break;
        case Layout::SeparateLists:
        case Layout::Torchvision:
        case Layout::DFine: readSeparateLists(BoxCoding::Corners); break;
        case Layout::RfDetr: readQueries(Scoring::SigmoidOfEveryClass); break;
        case Layout::Detr: readQueries(Scoring::SoftmaxWithBackground); break;
        case Layout::Classifier:
        case Layout::Semantic: require(false, "such a model finds no objects");
        }
        return {m_head, m_masks};
    }

    int classifier() const {
        const OutputTensor& output = m_outputs[0];
        require(output.shape.size() >= 2 &&
                    std::all_of(output.shape.begin() + 2, output.shape.end(), [](auto n) { return n == 1; }),
                "there should be one row of scores for each image");
        requireClasses(int(output.shape[1]));
        return int(output.shape[1]);
    }

    void require(bool holds, std::string_view reason) const {
        if (holds) return;
        std::vector<std::vector<int64_t>> shapes;
        for (const OutputTensor& output : m_outputs) shapes.push_back(output.shape);
        throw UnsupportedModel(fmt::format(
            "The outputs of model '{}', {}, do not fit the layout '{}': {}. Correct \"layout\", \"task\" or "
            "\"input_size\" in {}.",
            m_spec.id, fmt::join(shapes, " and "), layoutName(m_spec.layout), reason,
            settingsFileOf(m_spec.info.file).string()));
    }

private:
    MatrixView matrix(size_t index) const {
        const OutputTensor& output = m_outputs[index];
        require(output.shape.size() == 3 || (output.shape.size() == 4 && output.shape[2] == 1),
                "three dimensions were expected");
        return {output.data,       output.isHalf,     int(output.shape[1]), int(output.shape.back()),
                output.strides[0], output.strides[1], output.strides.back()};
    }

    MatrixView column(size_t index) const {
        const OutputTensor& output = m_outputs[index];
        require((output.shape.size() == 2 || (output.shape.size() == 3 && output.shape[2] == 1)) &&
                    output.shape[1] == m_head.boxes.rows,
                "there should be one score and one label for each box");
        return {output.data, output.isHalf, int(output.shape[1]), 1, output.strides[0], output.strides[1], 0};
    }

    MaskHead prototypes(const OutputTensor& output) const {
        const std::vector<int64_t>&shape = output.shape, &strides = output.strides;
        require(shape.size() == 4 && shape[2] > 0 && shape[3] > 0 && strides[2] == shape[3] * strides[3],
                "the masks should be a stack of grids");
        return {.prototypes = {output.data, output.isHalf, int(shape[2] * shape[3]), int(shape[1]),
                               strides[0], strides[3], strides[1]},
                .gridWidth = int(shape[3]),
                .gridHeight = int(shape[2])};
    }

    void requireClasses(int classes) const {
        require(classes > 0, "no room is left for classes");
        require(
            m_spec.classCount == 0 || classes == m_spec.classCount,
            fmt::format("they leave room for {} classes, but the file names {}", classes, m_spec.classCount));
    }

    /// Takes the box from the first columns and the task's own values from the last; returns those between.
    MatrixView takeBoxAndTail(const MatrixView& rows) {
        const int length = m_masks             ? m_masks->prototypes.columns
                           : m_spec.isOriented ? 1
                                               : m_spec.keypointCount * m_spec.keypointValues;
        require(rows.columns > 4 + length, "a candidate has too few values");
        const MatrixView tail = rows.columnRange(rows.columns - length, length);
        (m_masks ? m_masks->coefficients : m_spec.isOriented ? m_head.angles : m_head.extras) = tail;
        m_head.boxes = rows.columnRange(0, 4);
        return rows.columnRange(4, rows.columns - 4 - length);
    }

    void readClassColumns(const MatrixView& rows, Scoring scoring) {
        m_head.scoring = scoring;
        m_head.scores = takeBoxAndTail(rows);
        requireClasses(m_head.scores.columns - (scoring == Scoring::BestClass ? 0 : 1));
    }

    void readYolox() {
        readClassColumns(matrix(0), Scoring::ObjectnessTimesClass);
        m_head.boxCoding = BoxCoding::YoloxGrid;
        int cells = 0;
        for (int stride = 8; stride <= 64 && cells < m_head.boxes.rows; stride *= 2)
            cells += (m_head.inputWidth / stride) * (m_head.inputHeight / stride);
        require(cells == m_head.boxes.rows, "the rows are not the cells of the input's grids");
    }

    void readList(BoxCoding coding) {
        const MatrixView middle = takeBoxAndTail(matrix(0));
        require(middle.columns == 2, "a box should be followed by a score and a class");
        m_head.boxCoding = coding;
        m_head.scoring = Scoring::Listed;
        m_head.scores = middle.columnRange(0, 1);
        m_head.labels = middle.columnRange(1, 1);
    }

    void readEndToEnd(bool isSuppressionLeft) {
        if (!isSuppressionLeft)
            return readList(m_spec.isOriented ? BoxCoding::CenterSize : BoxCoding::Corners);
        readClassColumns(matrix(0).transposed(), Scoring::BestClass);
        if (!m_spec.isOriented) m_head.boxCoding = BoxCoding::Corners;
    }

    void readBoxes(const MatrixView& boxes, BoxCoding coding) {
        require(boxes.columns == 4, "a box should have four values");
        m_head.boxes = boxes;
        m_head.boxCoding = coding;
    }

    void readBoxesAndClasses(BoxCoding coding) {
        readBoxes(matrix(0), coding);
        m_head.scores = matrix(1);
        require(m_head.scores.rows == m_head.boxes.rows, "each box should have its scores");
        requireClasses(m_head.scores.columns);
    }

    void readYoloLite() {
        readBoxesAndClasses(BoxCoding::Corners);
        m_head.scoring = Scoring::SigmoidTimesObjectness;
        m_head.objectness = column(2);
    }

    /// Its scripts have had three forms. Only the latest, of six columns, gives corners.
    void readDeepStream() {
        if (m_outputs.size() == 3) return readSeparateLists(BoxCoding::CenterSize);
        const MatrixView rows = matrix(0);
        if (rows.columns != 7) return readList(BoxCoding::Corners);
        readBoxes(rows.columnRange(0, 4), BoxCoding::CenterSize);
        m_head.scoring = Scoring::Listed;
        m_head.scores = rows.columnRange(4, 1);
        m_head.labels = rows.columnRange(5, 1);
        m_head.objectness = rows.columnRange(6, 1);
    }

    /// A row starts with the number of its picture.
    void readNumberedRows(int scoreColumn, int labelColumn) {
        const MatrixView rows = matrix(0);
        require(rows.columns == 7, "an object should have seven values");
        readBoxes(rows.columnRange(1, 4), BoxCoding::Corners);
        m_head.scoring = Scoring::Listed;
        m_head.scores = rows.columnRange(scoreColumn, 1);
        m_head.labels = rows.columnRange(labelColumn, 1);
    }

    void readSeparateLists(BoxCoding coding) {
        readBoxes(matrix(0), coding);
        m_head.scoring = Scoring::Listed;
        m_head.scores = column(1);
        m_head.labels = column(2);
    }

    void readQueries(Scoring scoring) {
        m_head.boxes = matrix(0);
        m_head.scores = matrix(1);
        m_head.scoring = scoring;
        m_head.isNormalized = true;
        const int leastColumns = scoring == Scoring::SoftmaxWithBackground ? 2 : 1;
        require(m_head.boxes.columns == 4 && m_head.boxes.rows == m_head.scores.rows &&
                    m_head.scores.columns >= leastColumns,
                "each query should have a box and its logits");
        require(!m_masks || m_masks->prototypes.columns == m_head.boxes.rows,
                "each query should have a mask");
        if (m_spec.classColumns > 0)
            m_head.scores.columns = std::min(m_head.scores.columns, m_spec.classColumns);
        if (m_spec.keypointCount == 0) return;
        const Shape& keypoints = m_outputs.back().shape;
        require(keypoints.size() == 4 && keypoints[1] == m_head.boxes.rows && keypoints[2] > 0 &&
                    keypoints[2] % m_spec.keypointCount == 0 && keypoints[3] >= 3,
                "each query should have the same number of keypoints for each class");
        m_head.scores.columns = std::min(m_head.scores.columns, int(keypoints[2]) / m_spec.keypointCount);
    }

    const ModelSpec& m_spec;
    std::span<const OutputTensor> m_outputs;
    DetectionHead m_head;
    std::optional<MaskHead> m_masks;
};

/// One for each cell of a grid, so the network sets no limit.
bool givesAllCandidates(Layout layout) {
    using enum Layout;
    constexpr std::array layouts{YoloV8,     YoloV5,       YoloV6, YoloNas,     YoloLite,
                                 DeepStream, EfficientNms, Yolox,  YoloxDecoded};
    return std::ranges::count(layouts, layout) > 0;
}

}  // namespace

bool keepsWholeList(Layout layout) {
    return !givesAllCandidates(layout) && layout != Layout::YoloV10;
}

std::vector<int> fullListsOf(Layout layout, int64_t statedLength) {
    using enum Layout;
    if (givesAllCandidates(layout) || layout == Classifier || layout == Semantic) return {};
    // The exporters' usual limits.
    if (statedLength <= 0) return {100, 300, 1000};
    // A DETR spends some of its queries on nothing, even in a picture that has more objects than queries.
    constexpr std::array ofQueries{RtDetr, RtDetrList, DFine, RfDetr, Detr};
    const auto length = int(std::min<int64_t>(statedLength, 1'000'000));
    std::vector<int> counts(1 + (std::ranges::count(ofQueries, layout) > 0 ? length / 10 : 0));
    std::iota(counts.begin(), counts.end(), length + 1 - int(counts.size()));
    return counts;
}

DetectorOutputs interpretDetector(const ModelSpec& spec, std::span<const OutputTensor> outputs,
                                  bool isSuppressionLeft) {
    return Interpreter(spec, outputs).detector(isSuppressionLeft);
}

int classesOfClassifier(const ModelSpec& spec, std::span<const OutputTensor> outputs) {
    return Interpreter(spec, outputs).classifier();
}

SelectionRule selectionRule(const ModelSpec& spec, const DetectionHead& head, const DetectOptions& options,
                            const std::optional<onnx::Suppression>& suppressionLeft) {
    SelectionRule rule{.threshold = options.confidence,
                       .suppresses = givesAllCandidates(spec.layout),
                       .iouThreshold = options.iouThreshold,
                       .classAgnostic = options.classAgnostic,
                       .limit = std::clamp(options.maxDetections, 0, head.boxes.rows)};
    // Roboflow lets a score equal the threshold here. Rows of zeros are filler.
    if (spec.layout == Layout::EndToEnd)
        rule.threshold = std::max(std::nextafter(options.confidence, -1.0F), 0.0F);
    if (keepsWholeList(spec.layout)) rule.limit = head.boxes.rows;
    if (!suppressionLeft) return rule;
    // An object never hides a better one, so the threshold may as well come before the suppression.
    const auto& [confidence, iouThreshold, isClassAgnostic, limit, contenders] = *suppressionLeft;
    // The exporter shrinks the picture to 8 units, at which ProbIoU's guard against zero affects small boxes.
    const float orientedScale = 8.F / float(std::max(head.inputWidth, head.inputHeight));
    return {.threshold = std::max(rule.threshold, confidence),
            .suppresses = true,
            .iouThreshold = iouThreshold,
            .classAgnostic = isClassAgnostic,
            .limit = std::min(rule.limit, limit),
            .contenders = std::min(contenders, head.boxes.rows),
            .orientedScale = orientedScale};
}

}  // namespace framemill::models
