#include <fmt/format.h>

#include "engine/blocks/language/answers.h"

namespace framemill::blocks {
namespace {

/// The fields of both parsers.
struct GivenAnswer {
    Image image;
    std::string text;

    void declare(Fields& f) {
        f("image", image, {.help = FM_TR("block", "The image that the model was asked about.")});
        f("vlm_output", text, {.help = FM_TR("block", "The model's answer."), .required = true});
    }
};

constexpr std::string_view parsedClassesHelp =
    FM_TR("block", "The classes, whose positions become their ids.");

struct VlmAsClassifier {
    GivenAnswer answer;
    std::vector<std::string> classes;

    void fields(Fields& f) {
        answer.declare(f);
        f("classes", classes, {.help = parsedClassesHelp, .required = true});
    }

    struct Output {
        ReadAnswer read;
        void fields(Fields& f) { read.declare(f, kind::classification); }
    };

    Output run(Call& call) const {
        ReadAnswer read{.inferenceId = call.newId()};
        read.take(classesInAnswer(answer.text, {answer.image, classes}, read.inferenceId), call);
        return {std::move(read)};
    }
};

struct VlmAsDetector {
    enum class Model { Gemini, Claude, Florence, OpenAi, Grok, Qwen, Muse, Zai, ZaiFlash };

    GivenAnswer answer;
    std::vector<std::string> classes;
    Model model = Model::Gemini;
    std::string task;

    void fields(Fields& f) {
        answer.declare(f);
        f("classes", classes, {.help = parsedClassesHelp, .takesNull = true});
        f("model_type", model,
          {.help = FM_TR("block", "The model that answered, which decides how boxes are read."),
           .required = true,
           .supply = Supply::Literal,
           .choices =
               f.version() == 1
                   ? "google-gemini|anthropic-claude|florence-2"
                   : "google-gemini|anthropic-claude|florence-2|openai|spacexai|qwen|muse|zai|zai-flash"});
        f("task_type", task,
          {.help = FM_TR("block", "What the model is asked to do."),
           .required = true,
           .supply = Supply::Literal,
           .choices = "object-detection|object-detection-and-caption|open-vocabulary-object-detection|"
                      "phrase-grounded-object-detection|region-proposal|ocr-with-text-detection"});
    }

    void check(const Services&) const {
        if (model == Model::Florence) return;
        if (task != "object-detection")
            throw FieldError("task_type",
                             fmt::format("only florence-2 has '{}'. Choose 'object-detection'.", task));
        if (classes.empty()) throw FieldError("classes", "name the classes that the model was asked for.");
    }

    struct Output {
        ReadAnswer read;
        void fields(Fields& f) { read.declare(f, kind::boxes); }
    };

    std::optional<Detections> boxes(Call& call) const {
        using enum BadEntries;
        const Size size = answer.image.size();
        const auto readAs = [&](BoxFormat format, BadEntries badEntries, Size shown = {}) {
            return boxesInAnswer(answer.text, {answer.image, classes, shown}, format, badEntries, call);
        };
        if (model == Model::Florence)
            return boxesOfFlorence(answer.text, {answer.image, classes}, task, call);
        switch (call.version() == 1 ? Model::Gemini : model) {
        case Model::Gemini: return readAs(BoxFormat::ThousandthsYFirst, SpoilAll);
        case Model::Claude: return readAs(BoxFormat::Pixels, SpoilAll, sizeShownToClaude(size));
        case Model::OpenAi: return readAs(BoxFormat::Pixels, SpoilAll, sizeShownToOpenAi(size));
        case Model::Grok: return readAs(BoxFormat::Percent, SpoilAll);
        case Model::Muse: return readAs(BoxFormat::NamedThousandths, AreSkipped);
        default: return readAs(BoxFormat::Thousandths, AreSkipped);
        }
    }

    Output run(Call& call) const {
        ReadAnswer read{.inferenceId = call.newId()};
        read.take(boxes(call), call);
        return {std::move(read)};
    }
};

}  // namespace

void addAnswerParsers(BlockRegistry& registry) {
    addBlock<VlmAsClassifier>(registry,
                              {.type = "roboflow_core/vlm_as_classifier",
                               .lastVersion = 2,
                               .title = FM_TR("block", "VLM as Classifier"),
                               .help = FM_TR("block", "Reads classes from a language model's answer.")});
    addBlock<VlmAsDetector>(registry,
                            {.type = "roboflow_core/vlm_as_detector",
                             .lastVersion = 2,
                             .title = FM_TR("block", "VLM as Detector"),
                             .help = FM_TR("block", "Reads boxes from a language model's answer.")});
}

}  // namespace framemill::blocks
