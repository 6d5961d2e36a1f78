#include <opencv2/core.hpp>

#include "engine/blocks/transform/rotation.h"
#include "engine/vision/pixels.h"
#include "engine/workflow/block.h"

namespace framemill::blocks {
namespace {

struct ImagePreprocessing {
    enum class Task { Resize, Rotate, Flip };
    enum class Flip { Vertical, Horizontal, Both };

    Image image;
    Task task = Task::Resize;
    std::optional<int> width = 640;
    std::optional<int> height = 640;
    std::optional<int> degrees = 90;
    Flip flip = Flip::Vertical;

    void fields(Fields& f) {
        f("image", image, {.help = FM_TR("block", "The image to change."), .alias = "images"});
        f("task_type", task,
          {.help = FM_TR("block", "What to do with it."),
           .required = true,
           .supply = Supply::Literal,
           .choices = "resize|rotate|flip"});
        f("width", width,
          {.help = FM_TR("block", "The new width in pixels; null keeps the proportions."), .min = 1});
        f("height", height,
          {.help = FM_TR("block", "The new height in pixels; null keeps the proportions."), .min = 1});
        f("rotation_degrees", degrees,
          {.help = FM_TR("block", "The angle, counter-clockwise."), .min = -360, .max = 360});
        f("flip_type", flip,
          {.help = FM_TR("block", "Upside down (vertical), mirrored (horizontal), or both."),
           .choices = "vertical|horizontal|both"});
    }

    struct Output {
        Image image;
        void fields(Fields& f) {
            f("image", image,
              {.help = FM_TR("block",
                             "The changed image. Later steps report positions in it, not in the original.")});
        }
    };

    Output run() const {
        if (task == Task::Resize) return {resized()};
        if (task == Task::Flip) return {flipped()};
        return {degrees.value_or(0) == 0 ? image : rotated(image, *degrees)};
    }

    Image resized() const {
        if (!width && !height) return image;
        const Size from = image.size(), to = resizedSize(from, width, height);
        requireFeasible(to);
        return to == from ? image : image.resized(to);
    }

    Image flipped() const {
        const int axis = flip == Flip::Vertical ? 0 : flip == Flip::Horizontal ? 1 : -1;
        auto pixels = deferredPixels(image.size(), image.channels(), [source = image, axis] {
            cv::Mat turned;
            cv::flip(source.read(), turned, axis);
            return turned;
        });
        return image.withMovedPixels(
            std::move(pixels),
            Transform::mirror(image.size(), flip != Flip::Vertical, flip != Flip::Horizontal));
    }
};

}  // namespace

void addImagePreprocessing(BlockRegistry& registry) {
    addBlock<ImagePreprocessing>(registry, {.type = "roboflow_core/image_preprocessing",
                                            .title = FM_TR("block", "Image Preprocessing"),
                                            .help = FM_TR("block", "Resizes, rotates or flips an image.")});
}

}  // namespace framemill::blocks
