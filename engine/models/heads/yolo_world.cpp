// YOLO-World: a detector whose classes are CLIP's vectors for their names. Pictures are placed, and boxes
// chosen, as by Ultralytics' predictor.

#include <algorithm>
#include <cmath>
#include <list>
#include <numeric>

#include "engine/models/heads/text_encoder.h"
#include "engine/models/networks/lazy.h"
#include "engine/models/networks/network_batch.h"
#include "engine/vision/mosaic.h"

namespace framemill::models {
namespace {

constexpr int worldSide = 640, worldStride = 32;
/// A detector is compiled for one size of input and one list of names, and holds its own weights.
constexpr size_t mostLoadedDetectors = 8;

/// The longer side fills 640 pixels, and the shorter one is padded only to whole cells.
struct TightLetterbox {
    explicit TightLetterbox(Size size) : picture(size) {
        const double scale = double(worldSide) / std::max({size.width, size.height, 1});
        const int width = std::max(roundToInt(size.width * scale), 1),
                  height = std::max(roundToInt(size.height * scale), 1);
        input = {width + (worldSide - width) % worldStride, height + (worldSide - height) % worldStride};
        window = {(input.width - width) / 2, (input.height - height) / 2, width, height};
    }

    Box toPicture(const Candidate& box) const {
        const auto across = [&](float x) {
            return std::clamp(double(x - float(window.left)) / window.width, 0.0, 1.0) * picture.width;
        };
        const auto down = [&](float y) {
            return std::clamp(double(y - float(window.top)) / window.height, 0.0, 1.0) * picture.height;
        };
        return {across(box.x1), down(box.y1), across(box.x2), down(box.y2)};
    }

    Size picture;
    Size input;
    InputWindow window;
};

/// The vectors are scaled to unit length. The last is repeated up to a multiple of 8, which suits the GPU and
/// changes nothing: the network asks only which name is nearest.
InputSpec namesInput(const Vectors& vectors) {
    const size_t count = (vectors.size() + 7) / 8 * 8;
    InputSpec input{.name = "names", .shape = {1, int64_t(count), std::ssize(vectors.front())}};
    for (size_t i = 0; i < count; ++i) {
        const std::vector<float>& vector = vectors[std::min(i, vectors.size() - 1)];
        const double length =
            std::sqrt(std::inner_product(vector.begin(), vector.end(), vector.begin(), 0.0));
        for (const float number : vector) input.constant.push_back(float(number / length));
    }
    return input;
}

NetworkSpec detectorSpec(const NetworkSet& set, Size input, const Vectors& names) {
    const InputSpec picture{
        .name = "image", .shape = {1, 3, input.height, input.width}, .picture = InputColors{.padding = 114}};
    return set.specOf("detector", {picture, namesInput(names)}, {"boxes", "scores"});
}

SpecsByName yoloWorldSpecs(const NetworkSet& set) {
    const NetworkSpec text = TextEncoder::specIn(set);
    const Shape& stated = set.networks.at("text").signature.outputs.front().shape;
    requireFit(stated.size() == 2 && stated[1] > 0 && stated[1] <= 1 << 16, text);
    return {{"text", text},
            {"detector", detectorSpec(set, {worldSide, worldSide}, {std::vector(stated[1], 1.F)})}};
}

DetectionHead headOfNames(const NetworkBatch& batch, const NetworkSpec& detector, int names) {
    const OutputTensor &boxes = batch.outputs[0], &scores = batch.outputs[1];
    requireFit(boxes.shape.size() == 3 && scores.shape.size() == 3 && boxes.shape[1] == 4 &&
                   scores.shape[1] >= names && boxes.shape[2] == scores.shape[2],
               detector);
    const auto byCell = [](const OutputTensor& output, int columns) {
        return MatrixView{output.data,       output.isHalf,     int(output.shape[2]), columns,
                          output.strides[0], output.strides[2], output.strides[1]};
    };
    return {.boxes = byCell(boxes, 4), .scores = byCell(scores, names), .boxCoding = BoxCoding::Corners};
}

class YoloWorldModel : public Model {
public:
    YoloWorldModel(const NetworkSet& set, const SetLoader& loader)
        : m_set(set), m_loader(loader), m_texts(set, loader) {}

    std::vector<Detections> find(std::span<const Image> images, const Texts& names,
                                 const DetectOptions& options, const std::stop_token& stop) const override
        try {
        std::map<std::pair<int, int>, std::vector<size_t>> byInput;
        for (size_t i = 0; i < images.size(); ++i) {
            const Size input = TightLetterbox(images[i].size()).input;
            byInput[{input.width, input.height}].push_back(i);
        }
        std::vector<Detections> results(images.size());
        for (const auto& [input, places] : byInput) {
            const std::shared_ptr<Detector> detector = detectorFor({input.first, input.second}, names.texts);
            const Network& network = detector->network.get([&] {
                return m_loader.load(detectorSpec(m_set, detector->input, m_texts.embed(names, stop)));
            });
            findInSome(network, images, places, names.texts, options, results, stop);
        }
        return results;
    } catch (const OutOfMemory&) {
        const std::lock_guard lock(m_mutex);
        m_detectors.clear();
        throw;
    }

private:
    struct Detector {
        Size input;
        std::vector<std::string> names;
        Lazy<Network> network;
    };

    std::shared_ptr<Detector> detectorFor(Size input, const std::vector<std::string>& names) const {
        const std::lock_guard lock(m_mutex);
        const auto isIt = [&](const auto& known) { return known->input == input && known->names == names; };
        if (const auto known = std::ranges::find_if(m_detectors, isIt); known != m_detectors.end())
            m_detectors.splice(m_detectors.begin(), m_detectors, known);
        else
            m_detectors.push_front(std::make_shared<Detector>(input, names));
        if (m_detectors.size() > mostLoadedDetectors) m_detectors.pop_back();
        return m_detectors.front();
    }

    static void findInSome(const Network& network, std::span<const Image> images,
                           std::span<const size_t> places, const std::vector<std::string>& names,
                           const DetectOptions& options, std::span<Detections> results,
                           const std::stop_token& stop) {
        std::vector<NetworkInputs> items;
        for (const size_t place : places)
            items.push_back({{"image", PlacedPicture{&sketchOrSelf(images[place]),
                                                     TightLetterbox(images[place].size()).window}}});
        const SelectionRule rule{.threshold = options.confidence,
                                 .iouThreshold = options.iouThreshold,
                                 .classAgnostic = options.classAgnostic,
                                 .limit = options.maxDetections};
        const auto read = [&](NetworkBatch& batch, size_t first) {
            const auto chosen =
                batch.chooseObjects(headOfNames(batch, network.spec(), int(names.size())), rule);
            for (int slot = 0; slot < batch.items; ++slot) {
                const size_t place = places[first + slot];
                const TightLetterbox letterbox(images[place].size());
                results[place].clear();
                for (const auto& [object, extras] : chosen[slot])
                    results[place].push_back(
                        {letterbox.toPicture(object), object.score, object.classId, names[object.classId]});
            }
        };
        network.forEachBatch(items, read, stop);
    }

    const NetworkSet& m_set;
    SetLoader m_loader;
    TextEncoder m_texts;
    mutable std::mutex m_mutex;
    /// The last used comes first.
    mutable std::list<std::shared_ptr<Detector>> m_detectors;
};

std::unique_ptr<Model> loadYoloWorld(const NetworkSet& set, const SetLoader& loader) {
    return std::make_unique<YoloWorldModel>(set, loader);
}

}  // namespace

const Architecture yoloWorldArchitecture{"yolo-world", Task::FindingByName, "find",
                                         "detector",   yoloWorldSpecs,      loadYoloWorld};

}  // namespace framemill::models
