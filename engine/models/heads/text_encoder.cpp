#include "engine/models/heads/text_encoder.h"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "engine/base/os/file.h"
#include "engine/models/heads/embedding.h"

namespace framemill::models {
namespace {

constexpr const char* tokenizerName = "tokenizer.json";
/// Texts that differ from image to image would otherwise fill the memory.
constexpr size_t mostKnownTexts = 10'000;

}  // namespace

NetworkSpec TextEncoder::specIn(const NetworkSet& set) {
    NetworkSpec spec = set.specOf("text", {{.name = "tokens"}}, {"embedding"});
    requireFit(spec.inputs.size() == 1 && spec.inputs[0].shape.size() == 2 &&
                   std::ranges::count(set.files, tokenizerName) > 0,
               spec);
    if (sizeOfFile(set.manifest.parent_path() / tokenizerName) > 64 << 20)
        throw UnsupportedModel(fmt::format(
            "The {} of model '{}' is over 64 MiB. Check that it is the right file.", tokenizerName, set.id));
    return spec;
}

TextEncoder::TextEncoder(const NetworkSet& set, const SetLoader& loader)
    : m_tokenizer(std::filesystem::absolute(set.manifest.parent_path() / tokenizerName)),
      m_network(loader.load(specIn(set))) {}

Vectors TextEncoder::embed(const Texts& texts, const std::stop_token& stop) const {
    const std::lock_guard lock(m_mutex);
    if (m_known.size() > std::max(mostKnownTexts, texts.texts.size())) m_known.clear();
    std::set<std::string> unknown;
    for (const std::string& text : texts.texts)
        if (!m_known.contains(text)) unknown.insert(text);
    if (!unknown.empty()) learn(texts, {unknown.begin(), unknown.end()}, stop);
    Vectors vectors;
    for (const std::string& text : texts.texts) vectors.push_back(m_known.at(text));
    return vectors;
}

void TextEncoder::learn(const Texts& texts, const std::vector<std::string>& unknown,
                        const std::stop_token& stop) const {
    const Shape& shape = m_network->spec().inputs[0].shape;
    std::vector<NetworkInputs> items;
    for (Texts::Tokens& tokens : texts.tokenize(m_tokenizer, unknown)) {
        if (tokens.size() > elementsIn(shape))
            throw StepError(fmt::format(
                "The text that begins '{:.40}' has {} tokens, and the model takes {}. Shorten it.",
                unknown.at(items.size()), tokens.size(), elementsIn(shape)));
        tokens.resize(elementsIn(shape));
        items.push_back({{"tokens", Tensor(shape, std::move(tokens))}});
    }
    Vectors vectors = vectorsFrom(*m_network, items, stop);
    for (size_t i = 0; i < unknown.size(); ++i) m_known[unknown[i]] = std::move(vectors.at(i));
}

}  // namespace framemill::models
