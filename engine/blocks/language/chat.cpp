#include "engine/blocks/language/chat.h"

#include <algorithm>

#include <fmt/format.h>

#include "engine/base/http.h"
#include "engine/base/sha256.h"
#include "engine/base/text.h"
#include "engine/base/units.h"
#include "engine/blocks/language/answer_json.h"
#include "engine/blocks/language/asking.h"
#include "engine/blocks/language/server_gate.h"
#include "engine/media/image_encoder.h"
#include "engine/workflow/editing/json_values.h"
#include "engine/workflow/json.h"

using namespace std::chrono_literals;

namespace framemill::blocks {
namespace {

constexpr const char* addressField = "base_url";
constexpr const char* boundField = "max_concurrent_requests";
constexpr size_t mostAnswerBytes = 16 << 20;
constexpr int mostAttempts = 3;
constexpr int mostFailuresInARow = 20;
constexpr std::chrono::seconds longestRateLimit = 1h;

AskingHost& askingHost() {
    static AskingHost host;
    return host;
}

WebServer serverOrRefuse(const std::string& address) {
    const std::optional<WebServer> server = webServerOf(std::string(trimmed(address)));
    if (!server)
        throw FieldError(addressField,
                         "it must be an http or https address without a password or a query, such as "
                         "http://localhost:8080/v1.");
    return *server;
}

/// Also for the whole address, as servers' guides often show it.
std::string completionsAddress(std::string_view address) {
    constexpr std::string_view path = "/chat/completions";
    address = trimmed(address);
    while (address.ends_with('/')) address.remove_suffix(1);
    return std::string(address) + std::string(address.ends_with(path) ? "" : path);
}

/// Empty for `rf_key:account` and the like, which stand for a key that Roboflow holds.
std::string ownKeyOf(const ChatServer& server) {
    const std::string key(trimmed(server.key.value_or("")));
    return key.starts_with("rf_key:") ? "" : key;
}

/// What a server says of a failure, on one short line. Some repeat the key there, whole or its two ends.
std::string complaintIn(const std::string& body, const std::string& key) {
    constexpr size_t mostBytes = 300, telltale = 4;
    Value said = parseOrNull(body);
    if (said.is(Value::Type::List) && !said.asList().empty()) said = Value(said.asList().front());
    const Value& error = said.find("error") ? *said.find("error") : said;
    std::string text = error.is(Value::Type::String) ? error.asString() : textMember(error, "message");
    if (text.empty()) text = textMember(error, "detail");
    std::ranges::replace_if(text, [](unsigned char letter) { return letter < ' '; }, ' ');

    std::string line;
    for (const std::string& word : split(text, ' ')) {
        if (line.size() + word.size() > mostBytes) return line + " ...";
        const bool showsKey =
            !key.empty() && word.find(key.substr(key.size() - std::min(key.size(), telltale))) != word.npos;
        if (!word.empty()) line += " " + (showsKey ? "********" : word);
    }
    return line;
}

std::string textOfContent(const Value& content) {
    if (content.is(Value::Type::String)) return content.asString();
    std::string text;
    for (const Value& part : content.asList()) text += textMember(part, "text");
    return text;
}

std::optional<int64_t> tokensIn(const Value& completion, std::string_view name) {
    const Value* usage = completion.find("usage");
    const Value* count = usage ? usage->find(name) : nullptr;
    return count && count->is(Value::Type::Integer) ? std::optional(count->asInteger()) : std::nullopt;
}

/// One request, with its repetitions.
class Conversation {
public:
    /// A run begins with the requests that have failed before, so those say nothing about the server.
    Conversation(const ChatServer& server, std::string host, const Call& call, bool hasFailedBefore)
        : m_server(server),
          m_host(std::move(host)),
          m_key(ownKeyOf(server)),
          m_gate(ServerGate::of(m_host)),
          m_call(call),
          m_hasFailedBefore(hasFailedBefore) {}

    /// Gives the body of the server's answer.
    std::string hold(std::string body) {
        const HttpRequest request{
            .method = "POST",
            .url = completionsAddress(m_server.address),
            .headers = {{"Authorization", "Bearer " + (m_key.empty() ? "no-key" : m_key)}},
            .json = std::move(body),
            .timeoutSeconds = m_server.timeoutSeconds};
        std::chrono::seconds pause = 0s;
        for (int failures = 0;;) {
            m_gate.awaitOpening(std::exchange(pause, 0s), m_call.stop());
            HttpReply reply = sendAndRead(request, mostAnswerBytes, m_call.stop());
            if (!reply.failure) {
                m_gate.countAnswer();
                return std::move(reply.body);
            }
            if (isRateLimit(reply))
                respectRateLimit(reply);
            else if (reply.failure->isTemporary && reply.failure->status != 429 && ++failures < mostAttempts)
                pause = failures * 1s;
            else
                giveUp(reply);
        }
    }

private:
    /// OpenAI gives the same status for an account without credit, which no waiting mends.
    static bool isRateLimit(const HttpReply& reply) {
        if (reply.failure->status == 429) return reply.body.find("insufficient_quota") == std::string::npos;
        return reply.failure->isTemporary && reply.failure->retryAfterSeconds > 0;
    }

    void respectRateLimit(const HttpReply& reply) {
        const std::chrono::seconds asked(std::min<int64_t>(reply.failure->retryAfterSeconds, 1'000'000));
        const std::chrono::seconds wait =
            asked > 0s ? asked : std::clamp<std::chrono::seconds>(m_waited, 1s, 60s);
        m_waited += wait;
        if (m_waited > longestRateLimit)
            stopJob(fmt::format("the rate limit of {} lasts more than an hour.{}", m_host,
                                complaintIn(reply.body, m_key)));
        m_gate.closeFor(wait);
        if (askingHost().note)
            askingHost().note(
                fmt::format("Step '{}': {} limits the rate of requests, so the job waits for it.",
                            m_call.stepName(), m_host));
    }

    [[noreturn]] void giveUp(const HttpReply& reply) const {
        const int status = reply.failure->status;
        const char* remedy = status == 401 || status == 403 ? " Check the key."
                             : status == 404                ? " Check the address and the model's name."
                             : status == 0 ? " Check that the server runs and can be reached."
                                           : "";
        const std::string message =
            fmt::format("the request to {} failed. {}.{}{}", m_host, reply.failure->reason, remedy,
                        complaintIn(reply.body, m_key));
        if (blamesRequest(reply)) throw RequestFailure(message);
        if (!m_hasFailedBefore && m_gate.countFailure() >= mostFailuresInARow)
            stopJob(fmt::format("{} times in a row, {}", mostFailuresInARow, message));
        throw StepError(message);
    }

    /// It may be one picture's fault, and a job must get past a run of such pictures. Some providers give the
    /// same status for a wrong key or an empty account.
    static bool blamesRequest(const HttpReply& reply) {
        const int status = reply.failure->status;
        const std::string said = toLowerAscii(reply.body);
        return (status == 400 || status == 413 || status == 415 || status == 422) &&
               said.find("api key") == std::string::npos && said.find("credit balance") == std::string::npos;
    }

    [[noreturn]] void stopJob(const std::string& reason) const {
        throw ServiceUnusable(
            fmt::format("Step '{}': {}\nFix that, and then restart the job.", m_call.stepName(), reason));
    }

    const ChatServer& m_server;
    std::string m_host;
    std::string m_key;
    ServerGate& m_gate;
    const Call& m_call;
    bool m_hasFailedBefore;
    std::chrono::seconds m_waited = 0s;
};

}  // namespace

void ChatServer::declare(Fields& f) {
    f(addressField, address,
      {.help = FM_TR("block", "The server's address, such as http://localhost:8080/v1."),
       .required = usualAddress.empty(),
       .supply = Supply::Constant});
    f(keyField, key, {.help = FM_TR("block", "Your own key. Best pass it as a parameter of kind `secret`.")});
    f(boundField, mostRequests,
      {.help = FM_TR("block", "The most requests in flight at once."),
       .supply = Supply::Constant,
       .min = 1,
       .max = 256,
       .takesNull = true});
    f("request_timeout", timeoutSeconds,
      {.help = FM_TR("block", "Seconds to wait for the answer."),
       .supply = Supply::Constant,
       .above = 0,
       .max = 86'400});
}

void ChatServer::check(const Services& services) const {
    const WebServer server = serverOrRefuse(address);
    if (!services.allowNetwork)
        throw StepError(fmt::format("it sends its pictures and texts to {}{}. Run with --allow-network.",
                                    server.host, server.isThisComputer ? ", on this computer" : ""));
    const std::string ownKey = ownKeyOf(*this);
    if (ownKey.empty() && !usualAddress.empty() &&
        server.host == serverOrRefuse(std::string(usualAddress)).host)
        throw FieldError(keyField, fmt::format("it needs your own key for {}. One that Roboflow holds "
                                               "('rf_key:...') works only there.",
                                               server.host));
    if (!std::ranges::all_of(ownKey, [](unsigned char letter) { return letter >= ' ' && letter < 0x7f; }))
        throw FieldError(keyField, "it holds a line break or a character that no key has. Copy it again.");
}

ChatAnswer ChatServer::read(const std::string& body, const std::string& host) const {
    const Value completion = parseOrNull(body);
    const Value::List choices = listMember(completion, "choices");
    const Value* message = choices.empty() ? nullptr : choices.front().find("message");
    if (!message)
        throw RequestFailure(fmt::format("what {} sent is no chat completion. Check '{}'.{}", host,
                                         addressField, complaintIn(body, ownKeyOf(*this))));
    const std::string ending = textMember(choices.front(), "finish_reason");
    const Value* content = message->find("content");
    const bool hasText = content && (content->is(Value::Type::String) || content->is(Value::Type::List));
    if (ending == "length" && (!hasText || !takesCutOffAnswers))
        throw RequestFailure("the answer was cut off. Raise 'max_tokens'.");
    if (!hasText || ending == "content_filter" || ending == "error")
        throw RequestFailure(fmt::format("{} withheld the answer, for the reason '{}'.", host, ending));
    return {textOfContent(*content),
            textMember(*message, message->find("reasoning") ? "reasoning" : "reasoning_content"),
            tokensIn(completion, "prompt_tokens"), tokensIn(completion, "completion_tokens"),
            ending == "length"};
}

ChatAnswer ChatServer::ask(const std::function<Value::Object()>& makeBody, Call& call) const {
    check(call.services());  // Forecasts and previews run steps without consent.
    const std::string host = serverOrRefuse(address).host;
    const ServerGate::Place place(ServerGate::of(host), mostRequests, call.stop());
    std::string request = toJson(makeBody());
    const std::string name = sha256(call.newId() + address + sha256(request));
    const std::string failureMark = sha256(name + "failed");
    const AskingHost& job = askingHost();
    Conversation conversation(*this, host, call, job.recall && job.recall(failureMark));
    if (const std::optional<std::string> kept = job.recall ? job.recall(name) : std::nullopt)
        return read(*kept, host);
    try {
        const std::string body = conversation.hold(std::move(request));
        ChatAnswer answer = read(body, host);
        if (job.keep) job.keep(name, body);
        return answer;
    } catch (const StepError&) {
        if (job.keep) job.keep(failureMark, "failed");
        throw;
    }
}

Value textPart(std::string text) {
    return Value::Object{{"type", "text"}, {"text", std::move(text)}};
}

Value jpegPart(std::string_view jpeg, std::string_view detail) {
    Value::Object picture{{"url", "data:image/jpeg;base64," + toBase64(jpeg)}};
    if (!detail.empty()) picture.emplace_back("detail", std::string(detail));
    return Value::Object{{"type", "image_url"}, {"image_url", std::move(picture)}};
}

Value chatMessage(const char* role, Value content) {
    return Value::Object{{"role", role}, {"content", std::move(content)}};
}

std::string jpegToSend(const Image& image) {
    constexpr int64_t mostMegapixels = 120;
    if (image.size().area() > mostMegapixels * 1'000'000)
        throw StepError(fmt::format(
            "a picture of more than {} megapixels is not sent. Slice or shrink it first.", mostMegapixels));
    return media::encodeImage(image, media::ImageFormat::Jpeg);
}

void noteIfCutOff(const ChatAnswer& answer, const Call& call) {
    if (answer.isCutOff) call.note("an answer was cut off. Raise 'max_tokens'.");
}

std::optional<Destination> destinationOf(const Workflow::Step& step) {
    if (step.type->family != "language" || !step.type->info.usesNetwork) return std::nullopt;
    Destination destination;
    const std::unique_ptr<Block> block = step.block->clone();
    for (const FieldInfo& field : step.type->fields) {
        const Value value = field.take(block->fields());
        if (field.name == boundField) destination.mostRequests = int(value.asInteger());
        if (field.name.ends_with("api_key") && !value.isNull()) destination.key = value.asString();
        if (field.name != addressField) continue;
        const WebServer server = serverOrRefuse(value.asString());
        destination.host = server.host;
        destination.isThisComputer = server.isThisComputer;
    }
    return destination;
}

void setAskingHost(AskingHost host) {
    askingHost() = std::move(host);
}

}  // namespace framemill::blocks
