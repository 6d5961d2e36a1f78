#include "engine/models/heads/layout_recognition.h"

#include <algorithm>
#include <optional>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/base/errors.h"
#include "engine/base/text.h"
#include "engine/models/heads/class_regions.h"
#include "engine/models/onnx/signature.h"

namespace framemill::models {
namespace {

constexpr int absent = -1;

class Recognizer {
public:
    Recognizer(const ModelSpec& spec, const ModelSignature& signature, const ModelSettings& settings)
        : m_spec(spec), m_signature(signature), m_settings(settings) {}

    RecognizedLayout recognize() const {
        const Layout layout = m_settings.layout ? *m_settings.layout : recognizedLayout();
        const TrainedTask task = taskOf(layout);
        std::vector<int> outputs = outputsOf(layout);
        if (task == TrainedTask::Segment) outputs.push_back(ofRank(4));
        if (task == TrainedTask::Pose && layout == Layout::RfDetr) outputs.push_back(queryKeypoints());
        if (std::ranges::count(outputs, absent) > 0)
            ask(fmt::format("lacks an output that the layout '{}' needs for its task", layoutName(layout)),
                "layout", layoutNames());
        return {layout, task, outputs};
    }

private:
    int firstOutput(const auto& fits) const {
        const auto found = std::ranges::find_if(m_signature.outputs, fits);
        return found == m_signature.outputs.end() ? absent : int(found - m_signature.outputs.begin());
    }

    int named(std::string_view name) const {
        return firstOutput([&](const onnx::Port& port) { return port.name == name; });
    }

    int ofRank(size_t rank) const {
        return firstOutput([&](const onnx::Port& port) { return port.shape.size() == rank; });
    }

    int endingIn(std::string_view ending) const {
        return firstOutput([&](const onnx::Port& port) { return port.name.ends_with(ending); });
    }

    const Shape& shapeOf(int output) const { return m_signature.outputs[output].shape; }
    /// Also in its quantised form.
    bool hasOperator(const std::string& type) const {
        return m_signature.operators.contains(type) ||
               m_signature.operators.contains("com.microsoft.QLinear" + type);
    }
    bool hasOutputsOf(Layout layout) const { return std::ranges::count(outputsOf(layout), absent) == 0; }

    bool metadataMentions(const char* key, std::string_view text) const {
        const auto found = m_signature.metadata.find(key);
        return found != m_signature.metadata.end() &&
               toLowerAscii(found->second).find(text) != std::string::npos;
    }

    /// The cells of the grids of stride 8, 16 and 32.
    int64_t gridCells() const {
        const Size size = m_spec.info.inputSize;
        int64_t cells = 0;
        for (const int stride : {8, 16, 32}) cells += (size.width / stride) * (size.height / stride);
        return cells;
    }

    /// Whether there are `anchors` candidates for each of those cells, perhaps with a grid of stride 64.
    bool fillsGrids(int64_t candidates, int anchors = 1) const {
        const Size size = m_spec.info.inputSize;
        const int coarsest = ((size.width + 63) / 64) * ((size.height + 63) / 64);
        return candidates == anchors * gridCells() || candidates == anchors * (gridCells() + coarsest);
    }

    [[noreturn]] void ask(const std::string& problem, const char* key,
                          std::vector<std::string> choices) const {
        std::vector<std::string> outputs;
        outputs.reserve(m_signature.outputs.size());
        for (const onnx::Port& port : m_signature.outputs)
            outputs.push_back(fmt::format("{} {}", port.name, port.shape));
        throw MissingSetting(m_spec,
                             {key, fmt::format("{} (its outputs: {})", problem, fmt::join(outputs, ", ")),
                              std::move(choices)});
    }

    [[noreturn]] void askForLayout() const { ask("does not show how to read it", "layout", layoutNames()); }

    Layout recognizedLayout() const {
        if (m_settings.task == TrainedTask::Classify) return Layout::Classifier;
        if (m_settings.task == TrainedTask::Semantic) return Layout::Semantic;
        if (named("dets") != absent && named("labels") != absent) return Layout::RfDetr;
        if (const std::optional<Layout> layout = listingLayout()) return *layout;
        if (hasOutputsOf(Layout::YoloLite)) return Layout::YoloLite;
        if (named("pred_boxes") != absent)
            ask("does not say whether its logits want a softmax, as DETR's and YOLOS's do ('detr'), or a "
                "sigmoid, as those of RF-DETR, RT-DETR and D-FINE do ('rf-detr')",
                "layout", {"detr", "rf-detr"});
        if (ofRank(3) == absent && ofRank(2) == 0 && m_signature.outputs.size() == 1)
            return Layout::Classifier;
        if (ofRank(4) == 0 && m_signature.outputs.size() == 1 && startsWithBackground(m_settings.classNames))
            return Layout::Semantic;
        if (ofRank(3) == absent && ofRank(5) != absent)
            throw UnsupportedModel(fmt::format(
                "Model '{}' gives the grids of a YOLO without decoding them. Export it again; YOLOv7's "
                "exporter needs --grid.",
                m_spec.id));
        if (ofRank(3) == absent) askForLayout();
        if (const std::optional<Layout> layout = layoutOfSeparateBoxes()) return *layout;
        const std::vector<int64_t>& shape = m_signature.outputs[ofRank(3)].shape;
        return isUltralyticsExport(m_signature) ? ultralyticsLayout(shape[1], shape[2])
                                                : layoutByShape(shape[1], shape[2]);
    }

    /// Those whose graph has chosen the objects, or would with TensorRT.
    std::optional<Layout> listingLayout() const {
        if (m_signature.pluginSuppression) return Layout::EfficientNms;
        if (hasOutputsOf(Layout::Torchvision)) return Layout::Torchvision;
        if (hasOutputsOf(Layout::DFine)) return Layout::DFine;
        if (!hasOperator("NonMaxSuppression")) return std::nullopt;
        if (hasOutputsOf(Layout::SeparateLists)) return Layout::SeparateLists;
        if (m_signature.outputs.size() != 1 || ofRank(2) == absent) return std::nullopt;
        if (endingIn("flat_predictions") != absent) return Layout::YoloNasList;
        // Only YOLO-NAS takes bytes, and its score and class are the other way round.
        if (m_signature.inputs[0].type == onnx::ElementType::UInt8)
            ask("lists objects that may end in the class and the score ('yolov7-list'), or in the score and "
                "the "
                "class ('yolo-nas-list')",
                "layout", {"yolov7-list", "yolo-nas-list"});
        return Layout::YoloV7List;
    }

    /// Those with a candidate for each cell, and the boxes in an output of their own.
    std::optional<Layout> layoutOfSeparateBoxes() const {
        const size_t outputs = m_signature.outputs.size();
        if (outputs < 2 || shapeOf(0).size() != 3 || shapeOf(1).size() != 3) return std::nullopt;
        const int64_t rows = shapeOf(0)[1];
        if (outputs == 2 && fillsGrids(rows) && hasOutputsOf(Layout::YoloNas)) return Layout::YoloNas;
        if (outputs == 3 && (fillsGrids(rows) || fillsGrids(rows, 3)) && named("classes") != absent)
            return Layout::DeepStream;
        return std::nullopt;
    }

    /// The class of the network's head; older exporters give only the name of the architecture's file.
    bool isFamily(std::string_view name) const {
        if (m_signature.metadata.contains("head")) return metadataMentions("head", name);
        const auto found = m_signature.metadata.find("description");
        if (found == m_signature.metadata.end()) return false;
        return toLowerAscii(found->second.substr(0, found->second.find(" model"))).find(name) !=
               std::string::npos;
    }

    Layout rtDetrLayout(int64_t columns) const {
        const bool fitsClasses = columns == 4 + std::ssize(m_settings.classNames), fitsList = columns == 6;
        if (fitsClasses == fitsList)
            ask("is an RT-DETR whose rows may end in class scores, as from older exporters ('rt-detr'), or "
                "in one score and a class ('rt-detr-list')",
                "layout", {"rt-detr", "rt-detr-list"});
        return fitsList ? Layout::RtDetrList : Layout::RtDetr;
    }

    Layout ultralyticsLayout(int64_t rows, int64_t columns) const {
        if (isFamily("detr")) return rtDetrLayout(columns);
        if (metadataMentions("end2end", "true") || metadataMentions("args", "'nms': true"))
            return isFamily("v10") ? Layout::YoloV10 : Layout::EndToEnd;
        // Anchors come in thousands, or vary with the size; these other heads give a few hundred rows.
        const int64_t classColumns = 4 + std::ssize(m_settings.classNames);
        const bool listsObjects = m_settings.task == TrainedTask::Detect && columns > 0 && rows >= 100 &&
                                  columns < gridCells() && rows != classColumns;
        if (!listsObjects) return Layout::YoloV8;
        if (columns == 6 && isFamily("v10")) return Layout::YoloV10;
        if (columns != 6 && columns == classColumns) return Layout::RtDetr;
        askForLayout();
    }

    /// YOLOX and YOLOv6 have the same shape. YOLOX ends by turning its grids, or else decodes them with an
    /// exponential. YOLOv6 ends by joining its decoded boxes to the scores, and enlarges with ConvTranspose.
    Layout anchorFreeLayout() const {
        if (hasOperator("ConvTranspose")) return Layout::YoloV6;
        if (hasOperator("Exp") && !hasOperator("Softmax")) return Layout::YoloxDecoded;
        if (m_signature.outputs[ofRank(3)].producer.ends_with("Concat")) return Layout::YoloV6;
        if (hasOperator("Softmax")) askForLayout();
        return Layout::Yolox;
    }

    Layout layoutByShape(int64_t rows, int64_t columns) const {
        const bool hasV5Metadata =
            m_signature.metadata.contains("stride") && m_signature.metadata.contains("names");
        const bool hasRowsForCells = fillsGrids(rows) || fillsGrids(rows, 3);
        // DeepStream's scripts pick the best class in the graph. Their rows are as wide as a small YOLOv5's.
        if (hasRowsForCells && (columns == 6 || columns == 7) && hasOperator("ArgMax"))
            return Layout::DeepStream;
        // YOLOv9 has YOLOv5's metadata and YOLOv8's head.
        const bool hasColumnsForCells = fillsGrids(columns) || (columns < 0 && hasV5Metadata &&
                                                                rows == 4 + m_settings.exportedClassCount);
        if (fillsGrids(rows, 3) || (hasV5Metadata && !hasColumnsForCells)) return Layout::YoloV5;
        if (fillsGrids(rows) && ofRank(4) == absent && hasOperator("Sigmoid")) return anchorFreeLayout();
        if (!hasColumnsForCells) askForLayout();
        if (!m_settings.task && ofRank(4) == absent && m_settings.keypointNames.empty() &&
            !m_settings.keypointShape && rows != 4 + std::ssize(m_settings.classNames))
            ask("looks like a YOLOv8 or YOLO11, but does not say what it finds", "task",
                {"detect", "pose", "obb"});
        return Layout::YoloV8;
    }

    TrainedTask taskOf(Layout layout) const {
        if (layout == Layout::Classifier) return TrainedTask::Classify;
        if (layout == Layout::Semantic) return TrainedTask::Semantic;
        const bool isYolo =
            layout == Layout::YoloV8 || layout == Layout::YoloV5 || layout == Layout::EndToEnd;
        const bool maySegment = isYolo || layout == Layout::RfDetr;
        const bool hasQueryKeypoints = layout == Layout::RfDetr && queryKeypoints() != absent;
        const bool hasKeypoints = m_settings.keypointShape || (isYolo && !m_settings.keypointNames.empty());
        const TrainedTask task =
            m_settings.task.value_or(hasQueryKeypoints                   ? TrainedTask::Pose
                                     : maySegment && ofRank(4) != absent ? TrainedTask::Segment
                                     : hasKeypoints                      ? TrainedTask::Pose
                                                                         : TrainedTask::Detect);
        const bool isPossible = task == TrainedTask::Detect || (task == TrainedTask::Segment && maySegment) ||
                                ((task == TrainedTask::Pose || task == TrainedTask::Oriented) && isYolo) ||
                                (task == TrainedTask::Pose && hasQueryKeypoints);
        if (!isPossible)
            ask(fmt::format("has a task that the layout '{}' cannot do", layoutName(layout)), "task",
                taskNames());
        return task;
    }

    /// Boxes and logits, by any of their usual names, or else by the boxes' four columns.
    std::vector<int> queryOutputs() const {
        const int boxes = std::max(named("dets"), named("pred_boxes"));
        const int logits = std::max({named("labels"), named("logits"), named("pred_logits")});
        if (boxes != absent || m_signature.outputs.size() < 2) return {boxes, logits};
        const auto isBoxes = [&](int i) {
            return m_signature.outputs[i].shape.size() == 3 && m_signature.outputs[i].shape[2] == 4;
        };
        if (isBoxes(0) == isBoxes(1)) return {absent, absent};
        return isBoxes(0) ? std::vector{0, 1} : std::vector{1, 0};
    }

    /// By its name, or else by its rows of eight values, which no grid of masks is as narrow as.
    int queryKeypoints() const {
        return firstOutput([](const onnx::Port& port) {
            return port.name.ends_with("keypoints") ||
                   (port.shape.size() == 4 && port.shape[3] == 8 && !port.name.ends_with("masks"));
        });
    }

    /// Its outputs are often only numbered.
    std::vector<int> torchvisionOutputs() const {
        const auto list = [&](bool isWhole) {
            return firstOutput([&](const onnx::Port& port) {
                return port.shape.size() == 1 && (port.type == onnx::ElementType::Int64) == isWhole;
            });
        };
        return {ofRank(2), list(false), list(true)};
    }

    std::vector<int> boxesThenScores() const {
        if (m_signature.outputs.size() < 2 || shapeOf(0).size() != 3 || shapeOf(1).size() != 3)
            return {absent};
        const int boxes = shapeOf(0)[2] == 4 && !m_signature.outputs[1].name.ends_with("boxes") ? 0 : 1;
        return {shapeOf(boxes)[2] == 4 ? boxes : absent, 1 - boxes};
    }

    /// A YOLOv9 that still has its auxiliary branch gives that head first, and its own last.
    int yoloV8Head() const {
        const bool isDual =
            m_signature.outputs.size() == 2 && shapeOf(0).size() == 3 && shapeOf(0) == shapeOf(1);
        return isDual ? 1 : ofRank(3);
    }

    std::vector<int> outputsOf(Layout layout) const {
        switch (layout) {
        case Layout::Classifier: return {m_signature.outputs.empty() ? absent : 0};
        case Layout::Semantic: return {ofRank(4)};
        case Layout::DFine: return {named("boxes"), named("scores"), named("labels")};
        case Layout::RfDetr:
        case Layout::Detr: return queryOutputs();
        case Layout::YoloV8: return {yoloV8Head()};
        case Layout::YoloNas: return boxesThenScores();
        case Layout::YoloLite: return {named("boxes_xyxy"), named("cls_logits"), named("obj_logits")};
        case Layout::EfficientNms: return {m_signature.pluginSuppression ? 0 : absent, 1};
        case Layout::YoloV7List:
        case Layout::YoloNasList: return {ofRank(2)};
        case Layout::Torchvision: return torchvisionOutputs();
        case Layout::DeepStream:
            if (named("classes") == absent) return {ofRank(3)};
            [[fallthrough]];
        case Layout::SeparateLists: return {endingIn("boxes"), endingIn("scores"), endingIn("classes")};
        default: return {ofRank(3)};
        }
    }

    const ModelSpec& m_spec;
    const ModelSignature& m_signature;
    const ModelSettings& m_settings;
};

}  // namespace

RecognizedLayout recognizeLayout(const ModelSpec& spec, const ModelSignature& signature,
                                 const ModelSettings& settings) {
    return Recognizer(spec, signature, settings).recognize();
}

bool isUltralyticsExport(const ModelSignature& signature) {
    return signature.metadata.contains("task") && signature.metadata.contains("imgsz");
}

}  // namespace framemill::models
