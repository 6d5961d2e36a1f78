#include <chrono>
#include <map>
#include <mutex>

#include "engine/base/http.h"
#include "engine/base/text.h"
#include "engine/blocks/flow/cooldown.h"
#include "engine/workflow/block.h"
#include "engine/workflow/query/python_text.h"
#include "engine/workflow/query/query.h"

namespace framemill::blocks {
namespace {

std::string contentOf(const Value& value) {
    if (value.is(Value::Type::Image))
        throw StepError(
            "an image cannot be sent as it is. Apply ConvertImageToJPEG or ConvertImageToBase64.");
    return value.is(Value::Type::Bytes) ? value.asBytes().data : query::toText(value);
}

/// Values by name, with the operations that prepare them.
struct Payload {
    Value::Object values;
    query::NamedChains operations;

    Value::Object prepared(Call& call) const { return operations.apply(values, call); }

    /// As Python's `requests` sends them: a list repeats its name, and null is left out.
    Named<std::string> toFields(Call& call) const {
        Named<std::string> fields;
        for (const auto& [name, value] : prepared(call))
            for (const Value& element : value.is(Value::Type::List) ? value.asList() : Value::List(1, value))
                if (!element.isNull()) fields.emplace_back(name, contentOf(element));
        return fields;
    }
};

/// Stills have no order and share no state, so their cooldown goes by the clock, as all of Roboflow's do.
/// There is one for each step and address, among all threads of the process.
class StillCooldowns {
public:
    using Key = std::pair<std::string, std::string>;

    static StillCooldowns& instance() {
        static StillCooldowns cooldowns;
        return cooldowns;
    }

    bool tryStart(const Key& key, double seconds) {
        const std::scoped_lock lock(m_mutex);
        const auto now = std::chrono::steady_clock::now().time_since_epoch();
        return m_cooldowns[key].tryStart(std::chrono::duration_cast<std::chrono::microseconds>(now).count(),
                                         seconds);
    }

    /// For a request that could not be made.
    void takeBack(const Key& key) {
        const std::scoped_lock lock(m_mutex);
        m_cooldowns.erase(key);
    }

private:
    std::mutex m_mutex;
    std::map<Key, Cooldown> m_cooldowns;
};

struct WebhookSink {
    std::string url;
    std::string method;
    Payload parameters;
    Payload headers;
    Payload json;
    Payload form;
    Payload files;
    double timeoutSeconds = 2;
    bool ignoresOutcome = true;
    bool isDisabled = false;
    double cooldownSeconds = 5;

    void fields(Fields& f) {
        constexpr Supply constant = Supply::Constant;
        const FieldOptions operations{.help = FM_TR("block", "Operations to apply to them first.")};
        f("url", url,
          {.help = FM_TR("block", "An http or https address."), .required = true, .supply = constant});
        f("method", method,
          {.help = FM_TR("block", "The HTTP method."),
           .required = true,
           .supply = constant,
           .choices = "GET|POST|PUT"});
        f("query_parameters", parameters.values, {.help = FM_TR("block", "Values to add to the address.")});
        f("headers", headers.values, {.help = FM_TR("block", "HTTP headers.")});
        f("json_payload", json.values, {.help = FM_TR("block", "Values to send as JSON.")});
        f("json_payload_operations", json.operations, operations);
        f("form_data", form.values, {.help = FM_TR("block", "Values to send as a form, instead of JSON.")});
        f("form_data_operations", form.operations, operations);
        f("multi_part_encoded_files", files.values,
          {.help = FM_TR("block", "Values to send as the form's files.")});
        f("multi_part_encoded_files_operations", files.operations, operations);
        f("request_timeout", timeoutSeconds,
          {.help = FM_TR("block", "Seconds to wait for the answer."),
           .supply = constant,
           .above = 0,
           .max = 600});
        f("fire_and_forget", ignoresOutcome,
          {.help = FM_TR("block", "Keep a failure out of the outputs; the job's log still tells of it."),
           .supply = constant});
        f("disable_sink", isDisabled, {.help = FM_TR("block", "Send nothing.")});
        f("cooldown_seconds", cooldownSeconds,
          {.help = FM_TR(
               "block",
               "Seconds from one request to the next, at least: of video, or by the clock between stills."),
           .supply = constant,
           .min = 0});
    }

    void check(const Services& services) const {
        if (isDisabled) return;
        if (!services.allowNetwork)
            throw StepError(
                "Webhook Sink uses the network. Run with --allow-network, or set 'disable_sink'.");
        const std::string lower = toLowerAscii(url);
        if (!lower.starts_with("http://") && !lower.starts_with("https://"))
            throw FieldError("url", "it must start with http:// or https://.");
    }

    struct Output {
        bool failed = false;
        bool isThrottled = false;
        std::string message;
        void fields(Fields& f) {
            f("error_status", failed, {.help = FM_TR("block", "Whether the request failed.")});
            f("throttling_status", isThrottled,
              {.help = FM_TR("block", "Whether the cooldown held it back.")});
            f("message", message, {.help = FM_TR("block", "What happened.")});
        }
    };

    using State = Cooldown;
    bool keepsState() const { return cooldownSeconds > 0; }

    HttpRequest request(Call& call) const {
        HttpRequest made{method,
                         url,
                         parameters.toFields(call),
                         headers.toFields(call),
                         files.toFields(call),
                         form.toFields(call)};
        if (method != "GET" || !json.values.empty()) made.json = query::toSpacedJson(json.prepared(call));
        made.timeoutSeconds = timeoutSeconds;
        return made;
    }

    std::optional<std::string> failureOfRequest(Call& call) const try {
        const std::optional<HttpFailure> failure = send(request(call), call.stop());
        return failure ? std::optional(failure->reason) : std::nullopt;
    } catch (const BadRequest& error) {
        StillCooldowns::instance().takeBack({call.stepName(), url});
        throw StepError(error.what());
    }

    Output run(State& cooldown, Call& call) const {
        if (isDisabled) return {.message = "The sink is disabled."};
        const VideoMetadata& video = call.input().video();
        const bool isDue = video.fromVideoFile
                               ? cooldown.tryStart(video.timestamp, cooldownSeconds)
                               : StillCooldowns::instance().tryStart({call.stepName(), url}, cooldownSeconds);
        if (!isDue) return {.isThrottled = true, .message = "The cooldown has not passed."};
        // Even with fire_and_forget: a job outruns any server, and a queue would be lost when it stops.
        const std::optional<std::string> failure = failureOfRequest(call);
        if (failure) call.note("a request failed. " + *failure + ".");
        if (ignoresOutcome) return {.message = "The request was made."};
        return {.failed = failure.has_value(), .message = failure.value_or("The request succeeded") + "."};
    }
};

}  // namespace

void addWebhookSink(BlockRegistry& registry) {
    addBlock<WebhookSink>(
        registry, {.type = "roboflow_core/webhook_sink",
                   .title = FM_TR("block", "Webhook Sink"),
                   .help = FM_TR("block",
                                 "Sends values to a web address, if the job allows the network. A job that "
                                 "resumes may repeat its last requests."),
                   .usesNetwork = true});
}

}  // namespace framemill::blocks
