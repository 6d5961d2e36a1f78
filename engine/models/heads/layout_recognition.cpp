#include "engine/models/heads/layout_recognition.h"

#include <algorithm>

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
        if (std::ranges::count(outputs, absent) > 0)
            ask(fmt::format("lacks an output that the layout '{}' needs for its task", layoutName(layout)),
                "layout", layoutNames());
        return {layout, task, outputs};
    }

private:
    int named(std::string_view name) const {
        const auto found = std::ranges::find(m_signature.outputs, name, &onnx::Port::name);
        return found == m_signature.outputs.end() ? absent : int(found - m_signature.outputs.begin());
    }

    int ofRank(size_t rank) const {
        for (size_t i = 0; i < m_signature.outputs.size(); ++i)
            if (m_signature.outputs[i].shape.size() == rank) return int(i);
        return absent;
    }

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
        if (std::ranges::count(outputsOf(Layout::DFine), absent) == 0) return Layout::DFine;
        if (named("pred_boxes") != absent)
            ask("does not say whether its logits want a softmax, as DETR's and YOLOS's do ('detr'), or a "
                "sigmoid, as those of RF-DETR, RT-DETR and D-FINE do ('rf-detr')",
                "layout", {"detr", "rf-detr"});
        if (ofRank(3) == absent && ofRank(2) == 0 && m_signature.outputs.size() == 1)
            return Layout::Classifier;
        if (ofRank(4) == 0 && m_signature.outputs.size() == 1 && startsWithBackground(m_settings.classNames))
            return Layout::Semantic;
        if (ofRank(3) == absent) askForLayout();
        const std::vector<int64_t>& shape = m_signature.outputs[ofRank(3)].shape;
        return isUltralyticsExport(m_signature) ? ultralyticsLayout(shape[1], shape[2])
                                                : layoutByShape(shape[1], shape[2]);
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

    Layout layoutByShape(int64_t rows, int64_t columns) const {
        const bool hasV5Metadata =
            m_signature.metadata.contains("stride") && m_signature.metadata.contains("names");
        if (rows == 3 * gridCells() || (hasV5Metadata && columns != gridCells())) return Layout::YoloV5;
        // Decoding YOLOX's sizes takes an exponential, which nothing else in that network does.
        if (rows == gridCells() && ofRank(4) == absent && m_signature.operators.contains("Sigmoid") &&
            !m_signature.operators.contains("Softmax"))
            return m_signature.operators.contains("Exp") ? Layout::YoloxDecoded : Layout::Yolox;
        if (columns != gridCells()) askForLayout();
        if (!m_settings.task && ofRank(4) == absent && rows != 4 + std::ssize(m_settings.classNames))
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
        const TrainedTask task =
            m_settings.task.value_or(maySegment && ofRank(4) != absent ? TrainedTask::Segment
                                     : m_settings.keypointShape        ? TrainedTask::Pose
                                                                       : TrainedTask::Detect);
        const bool isPossible = task == TrainedTask::Detect || (task == TrainedTask::Segment && maySegment) ||
                                ((task == TrainedTask::Pose || task == TrainedTask::Oriented) && isYolo);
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

    std::vector<int> outputsOf(Layout layout) const {
        switch (layout) {
        case Layout::Classifier: return {m_signature.outputs.empty() ? absent : 0};
        case Layout::Semantic: return {ofRank(4)};
        case Layout::DFine: return {named("boxes"), named("scores"), named("labels")};
        case Layout::RfDetr:
        case Layout::Detr: return queryOutputs();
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
