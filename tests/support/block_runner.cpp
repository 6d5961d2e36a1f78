#include "tests/support/block_runner.h"

#include <algorithm>

#include <opencv2/core/mat.hpp>

#include "engine/blocks/blocks.h"
#include "engine/vision/pixels.h"
#include "engine/workflow/snapshot.h"

namespace framemill {
namespace {

Image firstImageIn(const Value::Object& data) {
    for (const auto& [name, value] : data)
        if (value.is(Value::Type::Image)) return value.asImage();
    return blankImage({1, 1});
}

Value shaped(const BlockType& type, const Block& block, const Value::List& results) {
    if (type.shape == BlockShape::Gate) return results;
    std::vector<std::string> names = block.outputNames();
    for (const FieldInfo& output : type.outputs) names.push_back(output.name);
    Value::List children;
    for (size_t start = 0; start < results.size(); start += names.size()) {
        Value::Object outputs;
        for (size_t i = 0; i < names.size(); ++i) outputs.emplace_back(names[i], results.at(start + i));
        children.emplace_back(std::move(outputs));
    }
    return type.shape == BlockShape::FanOut ? Value(children) : children.at(0);
}

std::string withFamily(const std::string& type) {
    return type.find('/') == std::string::npos ? "roboflow_core/" + type : type;
}

}  // namespace

Value json(std::string text) {
    std::ranges::replace(text, '\'', '"');
    std::ranges::replace(text, '`', '\'');
    return parseJson(text);
}

std::string show(const Value& value) {
    std::string text = toJson(value);
    std::ranges::replace(text, '\'', '`');
    std::ranges::replace(text, '"', '\'');
    return text;
}

Image imageOf(const cv::Mat& pixels) {
    return {hostPixels(pixels), "image"};
}

Image blankImage(Size size) {
    const auto black = [size] { return cv::Mat(size.height, size.width, CV_8UC3, cv::Scalar()); };
    return {deferredPixels(size, 3, black), "image"};
}

Image asFrame(const Image& image, int frameNumber, double fps) {
    return image.withVideo({"video", frameNumber, fps, int64_t((frameNumber - 1) * 1e6 / fps), true});
}

Detections foundOn(const Image& image, Detections rows) {
    for (size_t i = 0; i < rows.size(); ++i) {
        if (rows[i].id.empty()) rows[i].id = "row" + std::to_string(i);
        rows[i].provenance = image.provenance();
    }
    return rows;
}

BlockRunner::BlockRunner(const std::string& type, const std::string& settings, const Services& services)
    : m_type(blocks::builtInBlocks().find(withFamily(type))), m_services(services) {
    if (!m_type) throw std::logic_error(blocks::builtInBlocks().explainAbsence(withFamily(type)));
    m_block = m_type->prototype->clone();
    assign(json(settings).asObject(), *m_block);
}

Value BlockRunner::run(const Value::Object& data) {
    return run(data, firstImageIn(data));
}

Value BlockRunner::run(const Value::Object& data, const Image& input) {
    const std::unique_ptr<Block> block = m_block->clone();
    assign(data, *block);
    block->check(m_services);
    const std::unique_ptr<BlockState> state = m_block->newState();
    if (!m_savedState.empty()) state->restore(restoreSnapshot(m_savedState));

    const std::stop_token stop;
    const std::string stepName = "step";
    Call call({&m_services, &stop, &stepName, m_type->version, &input, &m_notes}, Seed().with(m_calls++));
    const Value::List results = block->run(call, state.get(), m_type->outputs);
    if (state) m_savedState = takeSnapshot(state->save());
    return shaped(*m_type, *block, results);
}

Value BlockRunner::run(const Value::Object& data, const std::string& output) {
    const Value outputs = run(data);
    if (!outputs.find(output)) throw std::logic_error("There is no output " + output);
    return *outputs.find(output);
}

void BlockRunner::assign(const Value::Object& values, Block& block) const {
    for (const auto& [name, value] : values) {
        const auto field = std::ranges::find(m_type->fields, name, &FieldInfo::name);
        if (field == m_type->fields.end()) throw std::logic_error("There is no field " + name);
        field->assign(value, block.fields());
    }
}

}  // namespace framemill
