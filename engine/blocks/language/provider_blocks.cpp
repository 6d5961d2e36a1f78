#include <algorithm>
#include <array>
#include <utility>

#include "engine/blocks/language/answer_json.h"
#include "engine/blocks/language/chat.h"
#include "engine/blocks/language/prompts.h"
#include "engine/blocks/language/providers.h"

namespace framemill::blocks {
namespace {

constexpr std::string_view providerHelp =
    FM_TR("block",
          "Asks a hosted language model about an image, with your own key, if the job allows the network.");
constexpr std::string_view askedImageHelp = FM_TR("block", "The image to ask about.");
constexpr std::string_view modelNameHelp = FM_TR("block", "The model's name.");
constexpr std::string_view maxTokensHelp = FM_TR("block", "The longest answer, in tokens.");
constexpr std::string_view answerHelp = FM_TR("block", "The model's answer.");
constexpr FieldOptions detailOptions{.help = FM_TR("block", "How closely the model looks at the image."),
                                     .choices = "auto|high|low"};

ChatServer serverOf(Service service) {
    return {.address = std::string(addressOf(service)),
            .usualAddress = addressOf(service),
            .takesCutOffAnswers = service == Service::OpenRouter};
}

Image shownAt(const Image& image, Size size) {
    return size == image.size() ? image : image.resized(size);
}

/// The settings that each service spells its own way.
struct Tuning {
    Service service = Service::OpenRouter;
    std::optional<int> maxTokens;
    std::optional<double> temperature;
    std::optional<std::string> reasoningEffort;
    std::optional<std::string> serviceTier;
    bool runsCode = false;
    bool thinks = false;
    std::optional<int> thinkingTokens;
    std::string privacy = "deny";

    void declare(Fields& f) {
        f("max_tokens", maxTokens, {.help = maxTokensHelp, .min = 1, .max = 10'000'000});
        f("temperature", temperature,
          {.help = FM_TR("block", "The higher, the more the answers vary."), .min = 0, .max = 2});
        if (service == Service::Anthropic) {
            f("extended_thinking", thinks,
              {.help = FM_TR("block", "Let the model think before it answers."), .takesNull = true});
            f("thinking_budget_tokens", thinkingTokens,
              {.help = FM_TR("block", "The most tokens to think with."), .min = 1024, .max = 10'000'000});
            return;
        }
        f(service == Service::Google ? "thinking_level" : "reasoning_effort", reasoningEffort,
          {.help = FM_TR("block", "How much the model thinks before it answers."),
           .choices = "none|minimal|low|medium|high|xhigh|max"});
        if (service == Service::OpenAi)
            f("service_tier", serviceTier,
              {.help = FM_TR("block", "The provider's class of speed and price.")});
        if (service == Service::Google)
            f("google_code_execution", runsCode,
              {.help = FM_TR("block", "Must be off: the model cannot run code here."), .takesNull = true});
        if (service == Service::OpenRouter)
            f("privacy_level", privacy,
              {.help = FM_TR("block",
                             "Whether the model's host may train on your data (`allow`), may not "
                             "(`deny`), or may not even keep it (`zdr`)."),
               .choices = "allow|deny|zdr"});
    }

    void check() const {
        if (runsCode) throw FieldError("google_code_execution", "it is not available here. Turn it off.");
        if (thinks && thinkingTokens && maxTokens && *thinkingTokens >= *maxTokens)
            throw FieldError("thinking_budget_tokens", "it must be less than 'max_tokens'.");
    }

    void addTo(Value::Object& body, const std::string& model) const {
        if (service == Service::Anthropic) return addForClaude(body, model);
        if (maxTokens)
            body.emplace_back(service == Service::OpenAi ? "max_completion_tokens" : "max_tokens",
                              *maxTokens);
        if (temperature) body.emplace_back("temperature", *temperature);
        if (service == Service::OpenRouter) return addForOpenRouter(body, model);
        if (reasoningEffort) body.emplace_back("reasoning_effort", *reasoningEffort);
        if (serviceTier) body.emplace_back("service_tier", *serviceTier);
    }

private:
    /// Anthropic wants a limit in any case, and thinking counts towards it.
    void addForClaude(Value::Object& body, const std::string& model) const {
        constexpr int usualTokens = 8192, leastBudget = 1024;
        const int budget = thinks ? thinkingTokens.value_or(maxTokens ? *maxTokens / 2 : usualTokens) : 0;
        body.emplace_back("max_tokens", maxTokens.value_or(usualTokens + budget));
        if (temperature && !thinks && isEarlyClaude(model)) body.emplace_back("temperature", *temperature);
        if (!thinks) return;
        body.emplace_back("thinking", isEarlyClaude(model)
                                          ? Value::Object{{"type", "enabled"},
                                                          {"budget_tokens", std::max(budget, leastBudget)}}
                                          : Value::Object{{"type", "adaptive"}});
    }

    void addForOpenRouter(Value::Object& body, const std::string& model) const {
        if (reasoningEffort == "none" && !mustReason(model))
            body.emplace_back("reasoning", Value::Object{{"enabled", false}});
        else if (reasoningEffort)
            body.emplace_back(
                "reasoning", Value::Object{{"effort", reasoningEffort == "none" ? "low" : *reasoningEffort}});
        Value::Object hosts{{"data_collection", "deny"}};
        if (privacy == "zdr") hosts.emplace_back("zdr", true);
        if (privacy != "allow") body.emplace_back("provider", std::move(hosts));
    }
};

struct ProviderOutput {
    ChatAnswer answer;
    std::optional<std::vector<std::string>> classes;
    ReadAnswer read;

    void declare(Fields& f, unsigned extras) {
        f("output", answer.text, {.help = answerHelp});
        f("classes", classes, {.help = FM_TR("block", "The classes that it was given.")});
        if ((extras & extra::thinking) != 0)
            f("thinking", answer.thinking, {.help = FM_TR("block", "What the model thought, if it tells.")});
        if ((extras & extra::tokens) != 0) {
            f("input_tokens", answer.inputTokens, {.help = FM_TR("block", "The tokens of the request.")});
            f("output_tokens", answer.outputTokens, {.help = FM_TR("block", "The tokens of the answer.")});
        }
        if ((extras & extra::predictions) != 0)
            read.declare(f, kind::boxes | kind::masks | kind::classification);
    }
};

/// Any block of the table.
struct ProviderStep {
    /// Providers shrink a larger picture themselves, or refuse it.
    static constexpr int usualLongSide = 3072;

    ProviderStep(const Provider& provider, const Edition& edition)
        : provider(&provider),
          readsAnswers((edition.extras & extra::predictions) != 0),
          server(serverOf(provider.service)),
          model(edition.model),
          tuning{provider.service, edition.maxTokens, edition.temperature},
          boxes(edition.boxes),
          longSide(provider.service == Service::Anthropic ? 1024 : usualLongSide) {
        if (!edition.reasoningEffort.empty()) tuning.reasoningEffort = edition.reasoningEffort;
    }

    const Provider* provider;
    bool readsAnswers;
    Image image;
    Question question;
    ChatServer server;
    std::string model;
    Tuning tuning;
    BoxFormat boxes;
    int longSide;
    std::string detail = "auto";
    std::string backend = "native";

    void fields(Fields& f) {
        const Service service = provider->service;
        f("images", image, {.help = askedImageHelp, .alias = "image"});
        question.declare(f, readsAnswers && (service == Service::OpenAi || service == Service::Google));
        if (provider->hasBackends) {
            f("backend", backend,
              {.help = FM_TR("block", "Must be `openrouter`: Framemill does not load the model itself."),
               .choices = "native|openrouter"});
            for (const char* ofNative : {"model_version", "fine_tuned_model_id", "enable_thinking"})
                f.ignore(ofNative);
        }
        const bool isAnyModel = model.empty();
        f(provider->modelField, model, {.help = modelNameHelp, .required = isAnyModel});
        server.declare(f);
        tuning.declare(f);
        f("max_image_size", longSide,
          {.help = FM_TR("block", "A longer side is shrunk to this many pixels before the image is sent."),
           .min = 1});
        if (service == Service::OpenAi) f("image_detail", detail, detailOptions);
        if (isAnyModel && readsAnswers)
            f("detection_format", boxes,
              {.help = FM_TR("block", "How the model is asked to give boxes."), .choices = boxFormatChoices});
    }

    void check(const Services& services) const {
        if (provider->hasBackends && backend == "native")
            throw FieldError(
                "backend",
                "Framemill does not load this model itself. Choose 'openrouter', with your own key "
                "or with a server of your own as 'base_url'.");
        server.check(services);
        tuning.check();
        question.check();
    }

    BoxFormat boxFormat() const {
        return provider->service == Service::OpenAi && isEarlyGpt5(model) ? BoxFormat::NamedShares : boxes;
    }

    bool asksForPixels() const {
        return question.task == Question::Task::Segment ||
               (question.task == Question::Task::Detect && boxFormat() == BoxFormat::Pixels);
    }

    /// VLM as Detector counts on the sizes for pixels.
    Size shownSize() const {
        if (asksForPixels() && provider->service == Service::Anthropic)
            return sizeShownToClaude(image.size());
        if (asksForPixels() && provider->service == Service::OpenAi) return sizeShownToOpenAi(image.size());
        return withLongSideUpTo(image.size(), longSide);
    }

    Value::Object body() const {
        const bool hasDetail = provider->service == Service::OpenAi && !asksForPixels();
        const Size shown = shownSize();
        Value::List content{textPart(question.text(boxFormat(), shown)),
                            jpegPart(jpegToSend(shownAt(image, shown)), hasDetail ? detail : "")};
        if (provider->service == Service::Google || provider->service == Service::Anthropic)
            std::ranges::reverse(content);  // as they advise
        const std::string id = provider->idOf(model);
        Value::Object made{{"model", id}, {"messages", Value::List{chatMessage("user", std::move(content))}}};
        tuning.addTo(made, id);
        return made;
    }

    ChatAnswer ask(Call& call) const {
        return server.ask([this] { return body(); }, call);
    }

    ProviderOutput outputFor(const ChatAnswer& answer, Call& call) const {
        using enum Question::Task;
        noteIfCutOff(answer, call);
        ReadAnswer read{.inferenceId = call.newId()};
        const std::vector<std::string> classes = question.classNames();
        const Subject subject{image, classes, shownSize()};
        switch (readsAnswers ? question.task : Unconstrained) {
        case Classify:
        case ClassifyMany: read.take(classesInAnswer(answer.text, subject, read.inferenceId), call); break;
        case Detect:
            read.take(boxesInAnswer(answer.text, subject, boxFormat(), BadEntries::SpoilIfAll, call), call);
            break;
        case Segment: read.take(masksInAnswer(answer.text, subject, call), call); break;
        default: break;
        }
        return {answer, question.labels ? question.labels : question.classes, std::move(read)};
    }
};

/// A block's outputs belong to its type, so each set of them has one.
template <unsigned extras>
struct ProviderBlock : ProviderStep {
    struct Output {
        ProviderOutput all;
        void fields(Fields& f) { all.declare(f, extras); }
    };

    Output finish(const ChatAnswer& answer, Call& call) const { return {outputFor(answer, call)}; }

    static std::vector<Output> runBatch(std::span<ProviderBlock* const> blocks, std::span<Call> calls) {
        return askSideBySide(blocks, calls);
    }
};

template <unsigned extras = extra::all>
void addEdition(BlockRegistry& registry, const Provider& provider, const Edition& edition) {
    if constexpr (extras > 0)
        if (edition.extras != extras) return addEdition<extras - 1>(registry, provider, edition);
    addBlock(registry,
             {.type = provider.type,
              .firstVersion = edition.firstVersion,
              .lastVersion = edition.lastVersion,
              .title = provider.title,
              .help = providerHelp,
              .usesNetwork = true},
             ProviderBlock<extras>{{provider, edition}});
}

/// The first version has other fields, and the members of its answer as outputs.
struct FirstOpenAi {
    static constexpr std::array ownOutputs{"parent_id", "root_parent_id", "image", "structured_output",
                                           "raw_output"};

    Image image;
    std::string prompt;
    ChatServer server = serverOf(Service::OpenAi);
    std::string model = "gpt-4o";
    Named<std::string> structure;
    std::string detail = "auto";
    int maxTokens = 450;

    FirstOpenAi() { server.keyField = "openai_api_key"; }

    void fields(Fields& f) {
        f("images", image, {.help = askedImageHelp, .alias = "image"});
        f("prompt", prompt, {.help = FM_TR("block", "What to ask."), .required = true});
        f("json_output_format", structure,
          {.help = FM_TR("block", "The members of a structured answer, each with a description."),
           .supply = Supply::Literal,
           .takesNull = true});
        f("openai_model", model, {.help = modelNameHelp});
        server.declare(f);
        f("max_tokens", maxTokens, {.help = maxTokensHelp, .min = 1});
        f("image_detail", detail, detailOptions);
    }

    void check(const Services& services) const {
        server.check(services);
        for (const auto& [name, description] : structure)
            if (std::ranges::count(ownOutputs, name) > 0)
                throw FieldError("json_output_format",
                                 "'" + name + "' is the block's own output. Rename it.");
    }

    std::vector<std::string> outputNames() const {
        std::vector<std::string> names(ownOutputs.begin(), ownOutputs.end());
        for (const auto& [name, description] : structure) names.push_back(name);
        return names;
    }

    Value::Object body() const {
        const Image shown = shownAt(image, withLongSideUpTo(image.size(), ProviderStep::usualLongSide));
        Value::List content{
            textPart(structure.empty() ? prompt : prompt + "\n\n" + structurePrompt(structure)),
            jpegPart(jpegToSend(shown), detail)};
        return {{"model", model},
                {"messages", Value::List{chatMessage("user", std::move(content))}},
                {"max_completion_tokens", maxTokens}};
    }

    ChatAnswer ask(Call& call) const {
        return server.ask([this] { return body(); }, call);
    }

    Value::List finish(const ChatAnswer& answer, const Call&) const {
        const Value json = jsonInAnswer(answer.text);
        Value::Object members;
        for (const auto& [name, description] : structure)
            members.emplace_back(name, json.find(name) ? *json.find(name) : Value("not_detected"));
        Value::List values{image.provenance()->parent.id, image.provenance()->root.id,
                           Value::Object{{"width", image.size().width}, {"height", image.size().height}},
                           members, answer.text};
        for (auto& [name, member] : members) values.push_back(std::move(member));
        return values;
    }

    static std::vector<Value::List> runBatch(std::span<FirstOpenAi* const> blocks, std::span<Call> calls) {
        return askSideBySide(blocks, calls);
    }
};

}  // namespace

void addProviderBlocks(BlockRegistry& registry) {
    addBlock<FirstOpenAi>(registry, {.type = "roboflow_core/open_ai",
                                     .title = FM_TR("block", "OpenAI"),
                                     .help = providerHelp,
                                     .aliases = "OpenAI",
                                     .usesNetwork = true});
    for (const Provider& provider : providers())
        for (const Edition& edition : provider.editions) addEdition(registry, provider, edition);
}

}  // namespace framemill::blocks
