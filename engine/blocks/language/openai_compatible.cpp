#include <algorithm>

#include <re2/re2.h>

#include "engine/base/text.h"
#include "engine/blocks/language/chat.h"
#include "engine/workflow/editing/json_values.h"
#include "engine/workflow/query/python_text.h"
#include "engine/workflow/query/query.h"

namespace framemill::blocks {
namespace {

/// The images and bytes that a parameter is, or has in its list.
Value::List picturesIn(const Value& parameter) {
    Value::List pictures = parameter.is(Value::Type::List) ? parameter.asList() : Value::List(1, parameter);
    std::erase_if(pictures, [](const Value& value) {
        return !value.is(Value::Type::Image) && !value.is(Value::Type::Bytes);
    });
    return pictures;
}

/// The text, and then the pictures: first those that the prompt names, in its order. What is filled in is not
/// searched for placeholders.
Value::List contentFrom(std::string_view prompt, Value::Object parameters) {
    static const re2::RE2 placeholder(R"((\{\{\s*\$parameters\.([\pL\pN_]+)\s*\}\}))");
    std::string text;
    auto unnamed = parameters.begin();
    for (std::string_view rest = prompt, whole, name;
         re2::RE2::FindAndConsume(&rest, placeholder, &whole, &name); prompt = rest) {
        text += prompt.substr(0, whole.data() - prompt.data());
        const auto found = std::ranges::find(parameters, name, &Value::Object::value_type::first);
        if (found == parameters.end()) {
            text += whole;
            continue;
        }
        if (picturesIn(found->second).empty()) text += query::toText(found->second);
        if (found >= unnamed) std::rotate(unnamed++, found, found + 1);
    }
    text += prompt;

    Value::List content;
    if (!trimmed(text).empty()) content.push_back(textPart(std::string(trimmed(text))));
    for (const auto& [name, parameter] : parameters)
        for (const Value& picture : picturesIn(parameter))
            content.push_back(jpegPart(picture.is(Value::Type::Image) ? jpegToSend(picture.asImage())
                                                                      : picture.asBytes().data));
    return content;
}

struct OpenAiCompatible {
    ChatServer server{.mostRequests = 4, .timeoutSeconds = 120};
    std::string model;
    std::string prompt;
    std::optional<std::string> systemPrompt;
    Value::Object parameters;
    query::NamedChains operations;
    int maxTokens = 500;
    std::optional<double> temperature;
    std::optional<Value::Object> extraBody;

    void fields(Fields& f) {
        f("model_name", model, {.help = FM_TR("block", "The model's name."), .required = true});
        f("prompt", prompt,
          {.help = FM_TR("block", "What to ask. `{{ $parameters.NAME }}` stands for a parameter."),
           .required = true});
        f("prompt_parameters", parameters,
          {.help = FM_TR("block", "Values for the prompt. Images among them are sent along.")});
        f("prompt_parameters_operations", operations,
          {.help = FM_TR("block", "Operations to apply to them first.")});
        f("system_prompt", systemPrompt, {.help = FM_TR("block", "Instructions that precede the prompt.")});
        server.declare(f);
        f("max_tokens", maxTokens, {.help = FM_TR("block", "The longest answer, in tokens."), .min = 1});
        f("temperature", temperature,
          {.help = FM_TR("block", "The higher, the more the answers vary."), .min = 0, .max = 2});
        f("extra_body", extraBody, {.help = FM_TR("block", "More members for the request's JSON.")});
    }

    void check(const Services& services) const { server.check(services); }

    struct Output {
        std::string text;
        std::string failure;
        void fields(Fields& f) {
            f("output", text, {.help = FM_TR("block", "The model's answer.")});
            f("error_status", failure,
              {.help = FM_TR("block", "Why the request failed; empty if it did not.")});
        }
    };

    Value::Object body(Call& call) const {
        Value::List messages;
        if (systemPrompt && !systemPrompt->empty()) messages.push_back(chatMessage("system", *systemPrompt));
        messages.push_back(chatMessage("user", contentFrom(prompt, operations.apply(parameters, call))));
        Value made =
            Value::Object{{"model", model}, {"messages", std::move(messages)}, {"max_tokens", maxTokens}};
        if (temperature) made = withMember(made, "temperature", *temperature);
        for (const auto& [name, member] : extraBody.value_or(Value::Object()))
            made = withMember(made, name, member);
        return made.asObject();
    }

    struct Outcome {
        ChatAnswer answer;
        std::string failure;
    };

    Outcome ask(Call& call) const try {
        return {server.ask([&] { return body(call); }, call)};
    } catch (const RequestFailure& failure) {
        return {.failure = failure.what()};
    }

    static Output finish(const Outcome& outcome, const Call& call) {
        if (!outcome.failure.empty())
            call.note("some rows have no answer. Only --overwrite asks for them again. " + outcome.failure);
        noteIfCutOff(outcome.answer, call);
        return {outcome.answer.text, outcome.failure};
    }

    static std::vector<Output> runBatch(std::span<OpenAiCompatible* const> blocks, std::span<Call> calls) {
        return askSideBySide(blocks, calls);
    }
};

}  // namespace

void addOpenaiCompatible(BlockRegistry& registry) {
    addBlock<OpenAiCompatible>(
        registry, {.type = "roboflow_core/openai_compatible",
                   .title = FM_TR("block", "OpenAI-Compatible LLM"),
                   .help = FM_TR("block",
                                 "Asks a language model on any server that speaks OpenAI's protocol, such as "
                                 "llama.cpp, Ollama or vLLM, if the job allows the network."),
                   .usesNetwork = true});
}

}  // namespace framemill::blocks
