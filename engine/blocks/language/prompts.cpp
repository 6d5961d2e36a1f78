#include "engine/blocks/language/prompts.h"

#include <fmt/format.h>

#include "engine/base/text.h"
#include "engine/workflow/json.h"

namespace framemill::blocks {
namespace {

constexpr std::string_view onlyJson = "Reply with JSON alone, in this form:";

/// As JSON, so that a name with a comma or a quote stays one name.
std::string classList(const Question& question) {
    const std::vector<std::string> names = question.classNames();
    std::string text = "The classes are " + toJson(Value::List(names.begin(), names.end())) +
                       ". Use no other names, and spell these exactly.";
    if (question.labels && question.classes)
        for (size_t i = 0; i < names.size(); ++i)
            text += fmt::format("\n{} means: {}", toJson(names[i]), question.classes->at(i));
    return text;
}

std::string boxForm(BoxFormat format, Size shown) {
    constexpr std::string_view listed = R"([{"label": "<class>", "box_2d": [x_min, y_min, x_max, y_max]}])";
    const auto scaledTo = [](std::string_view form, int most) {
        return fmt::format(
            "{}\nCoordinates are whole numbers, from 0 at the left or top edge of the picture to "
            "{} at its right or bottom edge.",
            form, most);
    };
    switch (format) {
    case BoxFormat::NamedShares:
        return R"({"detections": [{"class_name": "<class>", "x_min": <left>, "y_min": <top>, "x_max": <right>, )"
               R"("y_max": <bottom>, "confidence": <0 to 1>}]})"
               "\nCoordinates are fractions of the picture's width and height, from 0 at its top left corner "
               "to 1.";
    case BoxFormat::NamedThousandths:
        return scaledTo(
            R"([{"label": "<class>", "x_min": <left>, "y_min": <top>, "x_max": <right>, "y_max": <bottom>}])",
            1000);
    case BoxFormat::ThousandthsYFirst:
        return scaledTo(R"([{"label": "<class>", "box_2d": [y_min, x_min, y_max, x_max]}])", 1000);
    case BoxFormat::Pixels:
        return fmt::format(
            "{}\nCoordinates are pixels from the top left corner. The picture is {} wide and {} high.",
            listed, shown.width, shown.height);
    case BoxFormat::Percent:
        return fmt::format(
            "{}\nCoordinates are percentages of the picture's width and height, from 0 at its top "
            "left corner to 100, with one decimal.",
            listed);
    case BoxFormat::UpTo999: return scaledTo(listed, 999);
    default: return scaledTo(listed, 1000);
    }
}

}  // namespace

void Question::declare(Fields& f, bool canSegment) {
    constexpr std::string_view tasks =
        "unconstrained|ocr|visual-question-answering|caption|detailed-caption|classification|"
        "multi-label-classification|structured-answering|object-detection|instance-segmentation";
    f("task_type", task,
      {.help = FM_TR("block", "What the model is asked to do."),
       .supply = Supply::Literal,
       .choices = canSegment ? tasks : tasks.substr(0, tasks.rfind('|'))});
    f("prompt", prompt, {.help = FM_TR("block", "What to ask, in a task that takes your own words.")});
    f("classes", classes, {.help = FM_TR("block", "The classes to choose from, or to find.")});
    if (canSegment)
        f("output_classes", labels, {.help = FM_TR("block", "A short name for each of those classes.")});
    f("output_structure", structure,
      {.help = FM_TR("block", "The members of a structured answer, each with a description.")});
}

void Question::check() const {
    using enum Task;
    if ((task == Unconstrained || task == Answer) && trimmed(prompt.value_or("")).empty())
        throw FieldError("prompt", "this task needs it. Say what to ask, or choose another 'task_type'.");
    if (task == Structure && (!structure || structure->empty()))
        throw FieldError("output_structure",
                         "this task needs it. Name and describe the members of the answer.");
    const bool needsClasses = task == Classify || task == ClassifyMany || task == Detect || task == Segment;
    if (needsClasses && (!classes || classes->empty()))
        throw FieldError("classes", "this task needs them. Name at least one.");
    if (needsClasses && labels && labels->size() != classes->size())
        throw FieldError("output_classes", "it needs one name for each of 'classes'.");
}

std::vector<std::string> Question::classNames() const {
    return labels.value_or(classes.value_or(std::vector<std::string>()));
}

std::string Question::text(BoxFormat format, Size shown) const {
    constexpr std::string_view eachObject =
        "Give each object an entry of its own. If there is none, leave the list empty.";
    switch (task) {
    case Task::Ocr:
        return "Transcribe all text in this picture, in reading order, and keep its paragraphs. Reply with "
               "that "
               "text alone.";
    case Task::Answer:
        return "Answer this question about the picture in a few sentences at most. If it offers choices, "
               "reply "
               "with the letter or number of the right one alone.\n\n" +
               prompt.value_or("");
    case Task::Caption: return "Describe this picture in one short sentence. Reply with that sentence alone.";
    case Task::DetailedCaption:
        return "Describe this picture in detail: what it shows, where things are, and what is happening. "
               "Reply "
               "with the description alone.";
    case Task::Classify:
        return fmt::format("Which one class fits this picture best? {}\n{}\n{}", classList(*this), onlyJson,
                           R"({"class_name": "<class>", "confidence": <0 to 1>})");
    case Task::ClassifyMany:
        return fmt::format("Which classes does this picture show? There may be several, or none. {}\n{}\n{}",
                           classList(*this), onlyJson,
                           R"({"predicted_classes": [{"class": "<class>", "confidence": <0 to 1>}]})");
    case Task::Structure: return structurePrompt(structure.value_or(Named<std::string>()));
    case Task::Detect:
        return fmt::format(
            "Find every object of these classes in the picture, and give a tight box around it. "
            "{}\n{} {}\n{}",
            classList(*this), eachObject, onlyJson, boxForm(format, shown));
    case Task::Segment:
        return fmt::format(
            "Find every object of these classes in the picture, and trace its outline. {}\n{} {}\n"
            "{}\nCoordinates are pixels from the top left corner. The picture is {} wide and {} high.",
            classList(*this), eachObject, onlyJson,
            R"({"segmentations": [{"label": "<class>", "polygon": [[x, y], [x, y], ...]}]})", shown.width,
            shown.height);
    default: return prompt.value_or("");
    }
}

std::string structurePrompt(const Named<std::string>& structure) {
    return "Reply with one JSON object about this picture, and nothing else. It must have exactly the keys "
           "of "
           "the object below, where each value says what belongs in its place.\n" +
           toJson(Value::Object(structure.begin(), structure.end()));
}

}  // namespace framemill::blocks
