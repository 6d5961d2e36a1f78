#pragma once

// The one client of all language-model blocks: OpenAI's chat completions, which every provider also takes.

#include <atomic>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/base/parallel.h"
#include "engine/workflow/block.h"

namespace framemill::blocks {

/// The server refused this very request, or its answer is of no use. The message never holds the key.
class RequestFailure : public StepError {
public:
    using StepError::StepError;
};

struct ChatAnswer {
    std::string text;
    std::string thinking;
    std::optional<int64_t> inputTokens;
    std::optional<int64_t> outputTokens;
    bool isCutOff = false;
};

/// The fields that say whom a block asks.
struct ChatServer {
    /// A provider's block has its address as the default.
    std::string address;
    std::optional<std::string> key;
    int mostRequests = 8;
    double timeoutSeconds = 600;
    /// The provider's own, which takes no request without a key; empty for other blocks.
    std::string_view usualAddress;
    const char* keyField = "api_key";
    bool takesCutOffAnswers = true;

    void declare(Fields& f);
    /// Throws StepError without the user's consent, and FieldError.
    void check(const Services& services) const;

    /// Waits for a place among the requests in flight, and out any rate limit. `makeBody` runs only then, so
    /// that few encoded pictures exist at once. An answer that the job has kept is not asked for again.
    /// Throws RequestFailure, StepError if the server or the key is at fault, ServiceUnusable and Stopped.
    /// Thread-safe.
    ChatAnswer ask(const std::function<Value::Object()>& makeBody, Call& call) const;
    /// The answer in a chat completion that `host` has sent. Throws RequestFailure.
    ChatAnswer read(const std::string& body, const std::string& host) const;
};

// The parts of a message's content.
Value textPart(std::string text);
/// `detail` may be empty.
Value jpegPart(std::string_view jpeg, std::string_view detail = {});
Value chatMessage(const char* role, Value content);
/// Throws StepError for a picture that no server would take.
std::string jpegToSend(const Image& image);

/// The runBatch() of a block that has a ChatServer `server`: calls its ask() side by side, until one throws,
/// and then its finish() in order. Only that one may leave notes, which an item's calls share.
template <class T>
auto askSideBySide(std::span<T* const> blocks, std::span<Call> calls) {
    std::vector<decltype(blocks[0]->ask(calls[0]))> answers(blocks.size());
    std::atomic<bool> hasFailed = false;
    forEachInParallel(blocks.size(), blocks.front()->server.mostRequests, [&](size_t index) {
        try {
            if (!hasFailed) answers[index] = blocks[index]->ask(calls[index]);
        } catch (...) {
            hasFailed = true;
            throw;
        }
    });
    std::vector<decltype(blocks[0]->finish(answers[0], calls[0]))> outputs;
    outputs.reserve(blocks.size());
    for (size_t index = 0; index < blocks.size(); ++index)
        outputs.push_back(blocks[index]->finish(answers[index], calls[index]));
    return outputs;
}

/// Tells the user of an answer that ends early.
void noteIfCutOff(const ChatAnswer& answer, const Call& call);

}  // namespace framemill::blocks
