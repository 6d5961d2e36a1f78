// The blocks that find and compare SIFT features.

#include <opencv2/features2d.hpp>

#include "engine/blocks/classical/features.h"
#include "engine/blocks/classical/image_filter.h"
#include "engine/blocks/drawing/canvas.h"
#include "engine/vision/pixels.h"

namespace framemill::blocks {
namespace {

constexpr int descriptorLength = 128;

Value keypointsAsValue(const Features& features) {
    Value::List list;
    for (const cv::KeyPoint& point : features.keypoints)
        list.emplace_back(Value::Object{{"pt", Value::List{point.pt.x, point.pt.y}},
                                        {"size", point.size},
                                        {"angle", point.angle},
                                        {"response", point.response},
                                        {"octave", point.octave},
                                        {"class_id", point.class_id}});
    return list;
}

/// Null if there are none.
Value descriptorsAsValue(const Features& features) {
    Value::List rows;
    for (int i = 0; i < features.descriptors.rows; ++i) {
        const auto* row = features.descriptors.ptr<float>(i);
        rows.emplace_back(Value::List(row, row + descriptorLength));
    }
    return rows.empty() ? Value() : Value(std::move(rows));
}

/// Of an image, or from the descriptors that an earlier step gave.
Features featuresOf(const Value& input) {
    if (input.is(Value::Type::Image)) return findFeatures(input.asImage());
    cv::Mat1f descriptors(int(input.asList().size()), descriptorLength);
    for (int i = 0; i < descriptors.rows; ++i) {
        const Value& row = input.asList()[i];
        if (row.asList().size() != descriptorLength) row.throwExpected("a SIFT descriptor of 128 numbers");
        std::ranges::transform(row.asList(), descriptors[i],
                               [](const Value& number) { return float(number.asNumber()); });
    }
    return {.descriptors = descriptors};
}

/// OpenCV colours features from its thread's generator, which must not depend on what the thread did before.
void resetColors() {
    cv::theRNG() = cv::RNG();
}

Image withKeypoints(const Image& image, const Features& features) {
    return drawnOn(inColor(inGrey(image)), [keypoints = features.keypoints](Canvas& canvas) {
        resetColors();
        cv::drawKeypoints(canvas.pixels(), keypoints, canvas.pixels(), cv::Scalar::all(-1),
                          cv::DrawMatchesFlags::DRAW_OVER_OUTIMG);
    });
}

struct Sift {
    Image image;

    void fields(Fields& f) {
        f("image", image, {.help = FM_TR("block", "The image to describe."), .alias = "images"});
    }

    struct Output {
        Image image;
        Value keypoints;
        Value descriptors;

        void fields(Fields& f) {
            f("image", image, {.help = FM_TR("block", "The image in grey, with a ring on each feature.")});
            f("keypoints", keypoints,
              {.help = FM_TR("block", "Each feature's place, size and angle."), .kinds = kind::list});
            f("descriptors", descriptors,
              {.help = FM_TR("block", "What each feature looks like, for SIFT Comparison."),
               .kinds = kind::list});
        }
    };

    Output run() const {
        const Features features = findFeatures(image);
        return {withKeypoints(image, features), keypointsAsValue(features), descriptorsAsValue(features)};
    }
};

struct SiftComparison {
    Value first;
    Value second;
    int enoughMatches = 50;
    double ratio = 0.7;
    bool drawsPictures = false;

    void fields(Fields& f) {
        const bool takesImages = f.version() >= 2;
        const FieldOptions input{
            .help = takesImages ? FM_TR("block", "An image, or its descriptors from a SIFT step.")
                                : FM_TR("block", "An image's descriptors from a SIFT step."),
            .kinds = takesImages ? kind::image | kind::list : kind::list,
            .required = true};
        f(takesImages ? "input_1" : "descriptor_1", first, input);
        f(takesImages ? "input_2" : "descriptor_2", second, input);
        f("good_matches_threshold", enoughMatches,
          {.help = FM_TR("block", "How many features must match for the images to show the same thing."),
           .min = 1});
        f("ratio_threshold", ratio,
          {.help = FM_TR("block", "How unambiguous a match must be, from 0 to 1. Lower is stricter.")});
        if (!takesImages) return;
        f.ignore("matcher");
        f("visualize", drawsPictures, {.help = FM_TR("block", "Also draw the features and their matches.")});
    }

    /// What was found in one input.
    struct Side {
        Value keypoints;
        Value descriptors;
        std::optional<Image> picture;
    };

    struct Output {
        bool imagesMatch = false;
        int64_t matchCount = 0;
        Side first;
        Side second;
        std::optional<Image> picture;

        void fields(Fields& f) {
            f("images_match", imagesMatch, {.help = FM_TR("block", "Whether enough features match.")});
            f("good_matches_count", matchCount, {.help = FM_TR("block", "How many features match.")});
            if (f.version() == 1) return;
            const FieldOptions keypoints{.help = FM_TR("block", "Each feature's place, size and angle."),
                                         .kinds = kind::list};
            const FieldOptions descriptors{.help = FM_TR("block", "What each feature looks like."),
                                           .kinds = kind::list};
            const FieldOptions rings{.help =
                                         FM_TR("block", "The image in grey, with a ring on each feature.")};
            f("keypoints_1", first.keypoints, keypoints);
            f("descriptors_1", first.descriptors, descriptors);
            f("keypoints_2", second.keypoints, keypoints);
            f("descriptors_2", second.descriptors, descriptors);
            f("visualization_1", first.picture, rings);
            f("visualization_2", second.picture, rings);
            f("visualization_matches", picture,
              {.help = FM_TR("block", "Both images, with a line for each match.")});
        }
    };

    Output run() const {
        const Features ours = featuresOf(first), theirs = featuresOf(second);
        const std::vector<cv::DMatch> matches = matchFeatures(ours, theirs, ratio);
        Output output{std::ssize(matches) >= enoughMatches, std::ssize(matches), sideOf(first, ours),
                      sideOf(second, theirs)};
        if (output.first.picture && output.second.picture)
            output.picture = withMatches(ours, theirs, matches);
        return output;
    }

    Side sideOf(const Value& input, const Features& features) const {
        if (!input.is(Value::Type::Image)) return {.descriptors = input};
        return {keypointsAsValue(features), descriptorsAsValue(features),
                drawsPictures ? std::optional(withKeypoints(input.asImage(), features)) : std::nullopt};
    }

    Image withMatches(const Features& ours, const Features& theirs,
                      const std::vector<cv::DMatch>& matches) const {
        const Image left = first.asImage(), right = second.asImage();
        const Size size{left.size().width + right.size().width,
                        std::max(left.size().height, right.size().height)};
        auto pixels = deferredPixels(size, 3, [=] {
            resetColors();
            cv::Mat both;
            cv::drawMatches(left.read(), ours.keypoints, right.read(), theirs.keypoints, matches, both,
                            cv::Scalar::all(-1), cv::Scalar::all(-1), {},
                            cv::DrawMatchesFlags::NOT_DRAW_SINGLE_POINTS);
            return both;
        });
        return left.withMovedPixels(std::move(pixels),
                                    Transform::unknown("SIFT Comparison puts two pictures side by side."));
    }
};

}  // namespace

void addSiftBlocks(BlockRegistry& registry) {
    addBlock<Sift>(
        registry,
        {.type = "roboflow_core/sift",
         .title = FM_TR("block", "SIFT"),
         .help = FM_TR("block", "Finds spots that can be recognised again at another size or angle.")});
    addBlock<SiftComparison>(
        registry,
        {.type = "roboflow_core/sift_comparison",
         .lastVersion = 2,
         .title = FM_TR("block", "SIFT Comparison"),
         .help = FM_TR("block",
                       "Tells whether two images show the same thing, by the features that they share.")});
}

}  // namespace framemill::blocks
