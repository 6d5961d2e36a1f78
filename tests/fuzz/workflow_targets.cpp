// Definitions, the query language, and the rows that a Workflow writes.

#include <opencv2/core.hpp>

#include "engine/base/json_writer.h"
#include "engine/blocks/blocks.h"
#include "engine/models/model.h"
#include "engine/results/doubt.h"
#include "engine/results/result_row.h"
#include "engine/vision/mask_outline.h"
#include "engine/vision/pixels.h"
#include "engine/workflow/compiler.h"
#include "engine/workflow/executor.h"
#include "engine/workflow/json.h"
#include "engine/workflow/outputs.h"
#include "engine/workflow/query/python_format.h"
#include "engine/workflow/query/query.h"
#include "engine/workflow/result_reader.h"
#include "tests/fuzz/targets.h"
#include "tests/support/block_runner.h"

namespace framemill::fuzz {
namespace {

cv::Mat samplePixels() {
    cv::Mat pixels(32, 48, CV_8UC3, cv::Scalar(90, 110, 130));
    pixels(cv::Rect(6, 4, 12, 16)) = cv::Scalar(0, 0, 255);
    pixels(cv::Rect(24, 16, 20, 10)) = cv::Scalar(250, 250, 250);
    return pixels;
}

/// Two objects that overlap, and one that reaches the corner.
Detections sampleObjects(Size size, models::Task task) {
    Detections rows;
    for (const int id : {0, 1, 2}) {
        const int left = size.width * id * id / 8, right = size.width * (id + 2) / 4;
        const int top = size.height * id / 4, bottom = size.height * (id + 2) / 4;
        Detection& row = rows.emplace_back(Detection{{1.0 * left, 1.0 * top, 1.0 * right, 1.0 * bottom},
                                                     0.9 - 0.1 * id,
                                                     id % 2,
                                                     id % 2 == 0 ? "red" : "green"});
        if (task == models::Task::Segmentation || task == models::Task::SemanticSegmentation)
            row.mask = fillPolygon({{left, top}, {right, top}, {left, bottom}}, size);
        if (task == models::Task::Keypoints) row.keypoints = {{0, "nose", 0.9, {1.0 * left, 1.0 * top}}};
    }
    return rows;
}

/// Answers at once, so that the time goes to the steps around it.
struct StandInModel : models::Model {
    explicit StandInModel(models::Task task)
        : info{.task = task, .inputSize = {32, 32}, .classNames = {"red", "green"}} {}

    std::vector<Detections> detect(std::span<const Image> images, const models::DetectOptions&,
                                   const std::stop_token&) const override {
        std::vector<Detections> found;
        for (const Image& image : images) found.push_back(sampleObjects(image.size(), info.task));
        return found;
    }

    std::vector<std::vector<float>> classify(std::span<const Image> images, models::Labels,
                                             const std::stop_token&) const override {
        return {images.size(), {0.8F, 0.2F}};
    }

    std::vector<std::vector<models::PromptedMask>> outline(std::span<const Image> images,
                                                           std::span<const std::vector<Box>> boxes,
                                                           models::Proposal,
                                                           const std::stop_token&) const override {
        std::vector<std::vector<models::PromptedMask>> masks;
        for (const Image& image : images) {
            const Mask mask = *sampleObjects(image.size(), models::Task::Segmentation).front().mask;
            masks.emplace_back(std::max<size_t>(boxes[masks.size()].size(), 1),
                               models::PromptedMask{mask, 0.9F});
        }
        return masks;
    }

    models::Vectors embedImages(std::span<const Image> images, const std::stop_token&) const override {
        return {images.size(), {0.8F, 0.2F}};
    }

    models::ModelInfo info;
};

/// A model's id tells its task, as those of the conformance cases do.
struct StandInModels : models::ModelSource {
    const models::ModelInfo& describe(const std::string& modelId) override { return load(modelId).info; }

    const StandInModel& load(const std::string& modelId) override {
        for (const auto& [word, model] : byWord)
            if (modelId.find(word) != std::string::npos) return model;
        return byWord.back().second;
    }

    models::Embeddings embed(const std::string&, models::Cut, std::span<const Image> images,
                             const std::stop_token&) override {
        return {.vectors = std::vector(images.size(), std::vector<float>{0.8F, 0.2F})};
    }

    Named<StandInModel> byWord{{"semantic", StandInModel(models::Task::SemanticSegmentation)},
                               {"seg", StandInModel(models::Task::Segmentation)},
                               {"pose", StandInModel(models::Task::Keypoints)},
                               {"cls", StandInModel(models::Task::Classification)},
                               {"sam2", StandInModel(models::Task::Outlining)},
                               {"clip", StandInModel(models::Task::Embedding)},
                               {"", StandInModel(models::Task::Detection)}};
};

/// Drawing a picture that is large but within the limit would only take time.
std::string draw(const Image& image) {
    if (image.size().area() > 1 << 30) throw std::logic_error("A picture is past the limit.");
    if (image.pixels().size().area() < 1 << 22) image.read();
    return "picture.png";
}

std::string rowOf(const Workflow& workflow, const WorkItem& item) try {
    std::string row;
    JsonWriter json(row);
    json.beginObject().key("video").string("clip").key("frame_number").integer(0);
    for (const Workflow::Output& output : workflow.outputs)
        writeOutput(json.key(output.name), workflow, output, item, draw);
    json.endObject();
    return row;
} catch (const cv::Exception& error) {
    throw StepError(error.what());  // Pictures are drawn only now. A job fails the item too.
}

/// Runs two frames with a checkpoint between them, and gives the last row. Blocks may not use the network.
std::string runDefinition(std::string_view text) {
    cv::setNumThreads(0);
    StandInModels models;
    const Services services{.models = &models};
    const Workflow workflow =
        compileWorkflow(parseJson(text), blocks::builtInBlocks(), {.services = services});
    Executor executor(workflow, services);
    StreamState state;
    std::string row;
    for (const int frame : {1, 2}) {
        WorkItem item(workflow,
                      {"clip", hostPixels(samplePixels()), {"clip", frame, 10, frame * 100'000, true}});
        executor.runIndependentSteps(std::array{&item});
        executor.runOrderedSteps(item, state);
        if (item.failure) throw StepError(item.failure->message);
        row = rowOf(workflow, item);
        state = StreamState(workflow, state.save());
    }
    return row;
}

Inputs definitionSeeds(const std::filesystem::path&) {
    Inputs seeds = contentsOf("../resources/templates", ".json");
    for (const std::string& text : contentsOf("conformance/cases", ".json"))
        seeds.push_back(toJson(memberOr(parseJson(text), "workflow")));
    for (const BlockType& type : blocks::builtInBlocks().types())
        seeds.push_back(toJson(definitionAround(type)));
    return seeds;
}

Value::Object sampleValues(const Image& image) {
    Detections rows = foundOn(image, sampleObjects(image.size(), models::Task::Segmentation));
    for (Detection& row : rows) {
        row.trackerId = row.classId;
        row.attach("time_in_zone", 1.5);
    }
    return {{"detections", rows},
            {"detection", rows.front()},
            {"none", Detections()},
            {"image", image},
            {"video", image.video()},
            {"time", Timestamp{1'700'000'000'000'000}},
            {"bytes", Bytes{"\xff\x01"}},
            {"label", Classification{false, {{0, "red", 0.8}}}},
            {"labels", Classification{true, {{0, "red", 0.8}, {1, "green", 0.2}}, {"red"}}}};
}

void feedQuery(std::string_view text, const std::filesystem::path&) {
    const Value input = parseJson(text), subject = memberOr(input, "on");
    static const Image image = asFrame(imageOf(samplePixels()), 3);
    static const Value samples = sampleValues(image);
    const Services services;
    const std::stop_token stop;
    const std::string step = "step";
    std::vector<std::string> notes;
    Call call({&services, &stop, &step, 1, &image, &notes}, Seed());
    query::Scope scope(call, samples.asObject());

    Value value = subject.is(Value::Type::String) ? memberOr(samples, subject.asString(), subject) : subject;
    if (const Value* given = input.find("given"))
        value =
            ResultReader("given", kind::detections | kind::classification, image.size(), {}).read(*given, 0);
    scope.exchangeSubject(&value);
    if (const Value* condition = input.find("if")) query::Condition(query::Node(*condition)).holds(scope);
    if (const Value* operations = input.find("do"))
        value = query::OperationChain(query::Node(*operations)).apply(value, scope);
    query::formatValue(value, memberOr(input, "format", "").asString());
    toJson(value);
}

Inputs rowSeeds(const std::filesystem::path& folder) {
    Inputs rows;
    for (const std::string& definition : definitionSeeds(folder)) {
        try {
            if (std::string row = runDefinition(definition); row.find("predictions") != std::string::npos)
                rows.push_back(std::move(row));
        } catch (const Error&) {
            continue;  // Some conformance cases are invalid on purpose.
        }
    }
    return rows;
}

void feedRow(std::string_view line, const std::filesystem::path&) {
    results::DoubtfulInputs doubts;
    results::readDoubtLine(line, doubts);
    results::RowParser parser;
    results::ResultRow row = parser.parse(line);
    const results::ResultFilter filter{.classes = {"red"}, .minConfidence = 0.75};
    filter.apply(row);
    for (results::ResultOutput& output : row.outputs) output.scaleTo({640, 480});
    parser.filtered(line, filter);
}

/// A selector for data of these kinds, from the steps of seeds/definition.json.
const char* selectorFor(Kinds kinds) {
    if (kinds & kind::image) return "$inputs.image";
    if (kinds & kind::videoMetadata) return "$inputs.video";
    if (kinds & kind::masks) return "$steps.track.tracked_detections";
    if (kinds & kind::keypoints) return "$steps.pose.predictions";
    return kinds & kind::detections ? "$steps.detect.predictions" : "$steps.classify.predictions";
}

}  // namespace

Value definitionAround(const BlockType& type, const Value::Object& settings) {
    static const Value base = parseJson(contentsOf("fuzz/seeds", ".json").at(0));
    const Value given = memberOr(base, "settings");
    const std::string block(type.info.type.substr(type.info.type.find('/') + 1));
    Value::Object step{{"type", type.name}, {"name", "step"}};
    for (const FieldInfo& field : type.fields) {
        const Value* value = findMember(settings, field.name);
        if (!value) value = given.find(block + "." + field.name);
        if (!value) value = given.find(field.name);
        if (value)
            step.emplace_back(field.name, *value);
        else if (field.isRequired())
            step.emplace_back(field.name, field.traits().isData ? selectorFor(field.kinds()) : Value(10));
        else if (!field.defaultValue.isNull())
            step.emplace_back(field.name, field.defaultValue);
    }

    // Each step comes before those that it needs, and is kept only if an earlier one names it.
    Value::List steps{step};
    for (const Value& other : base.find("steps")->asList())
        if (toJson(steps).find("$steps." + other.find("name")->asString()) != std::string::npos)
            steps.push_back(other);
    return Value::Object{{"version", "1.0"},
                         {"inputs", memberOr(base, "inputs")},
                         {"steps", steps},
                         {"outputs", memberOr(base, "outputs")}};
}

const Target definitionTarget{
    "definition", definitionSeeds,
    [](std::string_view text, const std::filesystem::path&) { runDefinition(text); }};
const Target queryTarget{
    "query", [](const std::filesystem::path&) { return linesOf("fuzz/seeds/query.jsonl"); }, feedQuery};
const Target rowsTarget{"rows", rowSeeds, feedRow};

}  // namespace framemill::fuzz
