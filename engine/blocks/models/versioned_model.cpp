#include "engine/blocks/models/versioned_model.h"

#include <algorithm>

#include <fmt/format.h>

#include "engine/base/text.h"
#include "engine/blocks/python/python_process.h"

namespace framemill::blocks {

void VersionedModel::declareImage(Fields& f) {
    f("images", image, {.help = FM_TR("block", "The image, slice or crop to look at."), .alias = "image"});
}

void VersionedModel::declareVersion(Fields& f, const char* name) {
    f(name, version,
      {.help = FM_TR("block", "Which size of the model. A larger one is slower, and usually better."),
       .choices = versions,
       .role = FieldRole::ModelId,
       .modelPrefix = prefix});
}

TextList TextList::Conversion::decode(const Value& value) {
    constexpr size_t mostTexts = 1000;
    TextList list;
    if (value.is(Value::Type::String)) {
        for (const std::string& part : split(value.asString(), ','))
            if (!trimmed(part).empty()) list.texts.emplace_back(trimmed(part));
    } else if (!value.isNull()) {
        list.texts = Codec<std::vector<std::string>>::decode(value);
    }
    if (list.texts.empty()) throw StepError(R"(it is empty. Say what to look for, as in ["seal", "boat"].)");
    if (list.texts.size() > mostTexts)
        throw StepError(fmt::format("it has {} texts, and the limit is {}.", list.texts.size(), mostTexts));
    if (std::ranges::any_of(list.texts, [](const std::string& text) { return trimmed(text).empty(); }))
        throw StepError("one of its texts is blank. Remove it.");
    return list;
}

models::Texts textsFor(Call& call, std::vector<std::string> texts) {
    const auto tokenize = [&call](const std::filesystem::path& tokenizer,
                                  const std::vector<std::string>& unknown) {
        const Value request = Value::List{tokenizer.string(), Value::List(unknown.begin(), unknown.end())};
        const Value answer = leasePython(call)->ask("tokenize", request, call);
        std::vector<models::Texts::Tokens> all;
        for (const Value& tokens : answer.asList()) {
            all.emplace_back();
            for (const Value& token : tokens.asList()) all.back().push_back(float(token.asNumber()));
        }
        return all;
    };
    return {std::move(texts), tokenize};
}

void prepareTokenizer(const Preparation& preparation) {
    PythonProcess python(preparation.isStopped);
    for (const char* module : {"ftfy", "tokenizers"})
        python.tell("require_module", module, preparation.isStopped);
}

}  // namespace framemill::blocks
