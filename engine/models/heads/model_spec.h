#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/models/model.h"
#include "engine/models/networks/network_spec.h"

namespace framemill::models {

/// The forms of output that we can read. docs/reference/models.md describes them.
enum class Layout {
    YoloV8,
    YoloV5,
    YoloV6,
    YoloNas,
    YoloLite,
    DeepStream,
    EfficientNms,
    YoloV7List,
    YoloNasList,
    SeparateLists,
    Torchvision,
    Yolox,
    YoloxDecoded,
    EndToEnd,
    YoloV10,
    RtDetr,
    RtDetrList,
    DFine,
    RfDetr,
    Detr,
    Classifier,
    Semantic,
};

enum class ResizeMode {
    Stretch,
    Letterbox,
    /// Letterbox with all padding at the right and bottom.
    LetterboxTopLeft,
    /// No scaling: the middle is cut out, or padded.
    CenterCrop,
    /// Scaled until it covers the input, then the middle is cut out.
    ShorterSideCrop,
};

enum class Contrast { Unchanged, Stretching, HistogramEqualization, AdaptiveEqualization };

/// What a Roboflow dataset version does to a picture before it is resized, in this order.
struct PictureAdjustments {
    /// In percent of the width and height.
    std::optional<Box> staticCrop;
    bool grayscale = false;
    Contrast contrast = Contrast::Unchanged;

    bool operator==(const PictureAdjustments&) const = default;
};

/// All that it takes to feed a network and read its outputs, on any back end.
struct ModelSpec {
    /// The model's name in messages.
    std::string id;
    ModelInfo info;
    /// The network, its external weights, and the settings files that were read.
    std::vector<std::filesystem::path> sourceFiles;
    /// As the file's metadata state it.
    std::string licence;
    /// Assumptions that the user should hear of.
    std::vector<std::string> notes;

    PictureAdjustments adjustments;
    ResizeMode resizeMode = ResizeMode::Letterbox;
    /// ShorterSideCrop and Stretch: the share of the resized picture's sides that stays.
    double cropFraction = 1;
    /// Letterbox: the picture is fitted into these proportions, which are then stretched to the input.
    std::optional<Size> letterboxSize;
    InputColors colors;
    /// Nothing states the pre-processing, and the layout has no single custom.
    bool assumesPreprocessing = false;

    Layout layout = Layout::YoloV8;
    /// Its first input is the picture. Of its outputs, the boxes or the whole head come first, and masks
    /// or keypoints last.
    NetworkSpec network;
    /// Its exporter does not vouch for the layout, so its outputs are checked: see tryOnPicture().
    bool needsTrial = false;
    /// YoloV5: Roboflow's scoring, in which the objectness only has to pass the threshold.
    bool gatesByObjectness = false;
    /// EfficientNms: else boxes are centres and sizes.
    bool hasCornerBoxes = false;
    /// Boxes are fractions of the input, although the layout's are pixels.
    bool hasNormalizedBoxes = false;
    /// What the outputs must have room for; 0 if nothing states it.
    int classCount = 0;
    /// RfDetr: its logits from this column on stand for no class. 0 if all do.
    int classColumns = 0;
    /// What the outputs' shapes leave room for; 0 if they do not show it.
    int outputClassCount = 0;
    /// Classes that the outputs have but the names skip, ascending. Their objects are dropped.
    std::vector<int> removedClasses;
    bool isOriented = false;
    int keypointCount = 0;
    /// 3 if a keypoint has a score after x and y, else 2.
    int keypointValues = 3;
    /// By class id; -1 stands for all other classes.
    std::map<int, std::vector<std::string>> keypointNames;
    /// Classifier: the network ends in its own softmax or sigmoid.
    bool givesProbabilities = false;
};

/// Reads a model's file, and what lies beside it, without loading the weights. `overrides` is a JSON object
/// of settings. Throws UnsupportedModel, which is a MissingSetting where the file leaves something open.
ModelSpec readModelSpec(const std::filesystem::path& file, const std::string& id,
                        std::string_view overrides = "{}");

/// The inputs of a network that takes a picture first. DETR's mask of real pixels and D-FINE's size to scale
/// boxes to may stand beside it, and are the same for every picture.
std::vector<InputSpec> pictureInputs(const ModelSignature& signature, Size size, const InputColors& colors);

/// The layout's name in a settings file.
std::string layoutName(Layout layout);

}  // namespace framemill::models
