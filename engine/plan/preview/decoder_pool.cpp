#include "engine/plan/preview/decoder_pool.h"

#include <algorithm>
#include <chrono>
#include <memory>

#include "engine/base/errors.h"

namespace framemill::plan {
namespace {

/// Nothing if the process has died. One whose answer is no longer wanted gets a moment to finish, since
/// another would have to start and decode anew.
std::optional<Channel::Message> answerOf(std::optional<ChildProcess>& process, const std::stop_token& stop) {
    constexpr std::chrono::milliseconds glance(50), grace(500);
    while (!process->channel().wait(glance))
        if (stop.stop_requested() && !process->channel().wait(grace)) {
            process.reset();
            throw Stopped();
        }
    return process->channel().receive();
}

}  // namespace

Channel::Message DecoderPool::ask(const std::filesystem::path& file, const Channel::Message& question,
                                  const std::stop_token& stop) {
    const auto release = [this](Decoder* taken) { giveBack(*taken); };
    const std::unique_ptr<Decoder, decltype(release)> decoder(&take(file, stop), release);
    std::optional<ChildProcess>& process = decoder->process;
    while (true) {
        // An old one may have died of something else.
        const bool isNew = !process;
        if (isNew) process.emplace(std::vector<std::string>{framemillProgram(), decoderArgument}, true);
        process->channel().send(question);
        if (std::optional<Channel::Message> answer = answerOf(process, stop)) return std::move(*answer);
        const std::string death = process->kill();
        process.reset();
        if (isNew)
            throw InputError(Cause::Crashed, file.string() + " crashes the decoder (" + death +
                                                 "). It may be damaged or too large. Convert it.");
    }
}

DecoderPool::Decoder& DecoderPool::take(const std::filesystem::path& file, const std::stop_token& stop) {
    std::unique_lock lock(m_mutex);
    m_freed.wait(lock, stop, [&] { return freeDecoderFor(file) != nullptr; });
    if (stop.stop_requested()) throw Stopped();
    Decoder& decoder = *freeDecoderFor(file);
    decoder.file = file;
    decoder.isBusy = true;
    decoder.lastUse = ++m_uses;
    return decoder;
}

void DecoderPool::giveBack(Decoder& decoder) {
    const std::scoped_lock lock(m_mutex);
    decoder.isBusy = false;
    m_freed.notify_all();
}

DecoderPool::Decoder* DecoderPool::freeDecoderFor(const std::filesystem::path& file) {
    auto* best = std::ranges::find(m_decoders, file, &Decoder::file);
    if (best == m_decoders.end())
        best = std::ranges::min_element(
            m_decoders, {}, [](const Decoder& each) { return std::pair(each.isBusy, each.lastUse); });
    return best->isBusy ? nullptr : best;
}

}  // namespace framemill::plan
