#include "engine/blocks/python/python_process.h"

#include <algorithm>
#include <cstdlib>
#include <mutex>

#include <fmt/format.h>
#include <opencv2/core/mat.hpp>

#include "engine/base/os/python.h"
#include "engine/base/os/shared_library.h"
#include "engine/base/text.h"
#include "engine/blocks/python/exchange.h"
#include "engine/vision/pixels.h"
#include "engine/workflow/json.h"

using namespace std::chrono_literals;

namespace framemill::blocks {
namespace {

/// The shared memory begins with room for the traceback of a crash. As in link.py.
constexpr int64_t pixelsOffset = 1 << 16;
constexpr std::chrono::seconds startPatience = 1h;

std::chrono::seconds callPatience() {
    const char* given = std::getenv("FRAMEMILL_PYTHON_TIMEOUT");
    const double seconds = parseNumber(given ? given : "").value_or(0);
    return seconds >= 1 ? std::chrono::seconds(int64_t(std::min(seconds, 1e9))) : 5min;
}

std::string mainScript() {
    return libraryFolderOf(reinterpret_cast<void*>(&mainScript)) / "python" / "main.py";
}

IsStopped stopOf(const Call& call) {
    return [&call] { return call.stop().stop_requested(); };
}

std::span<char> bytesOf(const cv::Mat& matrix) {
    return {reinterpret_cast<char*>(matrix.data), matrix.total() * matrix.elemSize()};
}

class PythonPool {
public:
    /// Null if none is idle.
    std::unique_ptr<PythonProcess> take() {
        const std::scoped_lock lock(m_mutex);
        while (!m_idle.empty()) {
            std::unique_ptr<PythonProcess> process = std::move(m_idle.back());
            m_idle.pop_back();
            if (process->isAlive()) return process;
        }
        return nullptr;
    }
    void give(std::unique_ptr<PythonProcess> process) {
        if (!process->isAlive()) return;
        const std::scoped_lock lock(m_mutex);
        m_idle.push_back(std::move(process));
    }

private:
    std::mutex m_mutex;
    std::vector<std::unique_ptr<PythonProcess>> m_idle;
};

}  // namespace

PythonProcess::PythonProcess(const std::vector<std::string>& command, bool silenced)
    : m_child(command, silenced, &m_memory.descriptor()) {}

PythonProcess::PythonProcess(const IsStopped& isStopped) try : PythonProcess(serverCommand(isStopped), true) {
    receive(isStopped, startPatience);
} catch (const Stopped&) {
    throw;
} catch (const Error& error) {
    throw StepError(fmt::format(
        "Python could not be set up: {}\nThe first use needs Python 3.10 or later with its venv module, "
        "and the internet. Or let FRAMEMILL_PYTHON name a Python that has numpy, supervision and "
        "opencv-python-headless.",
        error.what()));
}

std::vector<std::string> PythonProcess::serverCommand(const IsStopped& isStopped) {
    if (const char* named = std::getenv("FRAMEMILL_PYTHON"); named && *named)
        return {named, "-B", mainScript(), "serve"};
    PythonProcess maker({basePython(), "-I", "-B", mainScript(), "environment"}, false);
    return {maker.receive(isStopped, startPatience).at(1), "-I", "-B", mainScript(), "serve"};
}

Value PythonProcess::ask(const std::string& service, const Value& request, Call& call) {
    Exchange exchange(&call);
    return converse(service, request, exchange, stopOf(call));
}

void PythonProcess::tell(const std::string& service, const Value& request, const IsStopped& isStopped) {
    Exchange exchange(nullptr);
    converse(service, request, exchange, isStopped);
}

Value PythonProcess::converse(const std::string& service, const Value& request, Exchange& exchange,
                              const IsStopped& isStopped) {
    Channel::Message message{service, toJson(exchange.pack(request))};
    std::ranges::move(exchange.takeBlobs(), std::back_inserter(message));
    while (true) {
        m_child.channel().send(message);
        message = receive(isStopped, callPatience());
        if (message.at(0) == "done") break;
        if (message.at(0) == "pixels") {
            const cv::Mat pixels = exchange.image(std::stoul(message.at(1))).read();
            const cv::Mat whole = pixels.isContinuous() ? pixels : pixels.clone();
            m_memory.write(pixelsOffset, bytesOf(whole));
        } else {
            const cv::Mat pixels(std::stoi(message.at(2)), std::stoi(message.at(1)),
                                 CV_8UC(std::stoi(message.at(3))));
            m_memory.read(pixelsOffset, bytesOf(pixels));
            exchange.addPicture(hostPixels(pixels));
        }
        message = {"next"};
    }
    const JsonDocument answer(message.at(1));
    exchange.setBlobs({std::make_move_iterator(message.begin() + 2), std::make_move_iterator(message.end())});
    return exchange.unpack(valueFromJson(answer.root()));
}

/// Counts short waits and not the clock, so that time in which the job was suspended is left out.
Channel::Message PythonProcess::receive(const IsStopped& isStopped, std::chrono::seconds patience) {
    constexpr std::chrono::milliseconds tick = 100ms;
    m_isInStep = false;
    for (auto waited = 0ms; !m_child.channel().wait(tick); waited += tick) {
        if (isStopped && isStopped()) throw Stopped();
        if (waited < patience) continue;
        m_child.abort();  // It says where it was, and ends.
        m_child.channel().wait(5s);
        m_child.kill();
        throw Error(
            Cause::TimedOut,
            fmt::format("Python gave no answer for {} s, and was ended. If the block needs longer, set "
                        "FRAMEMILL_PYTHON_TIMEOUT to more seconds.{}",
                        patience.count(), lastFrames()));
    }
    std::optional<Channel::Message> message = m_child.channel().receive();
    if (!message) {
        const std::string ending = m_child.kill();
        throw Error(Cause::Crashed, fmt::format("Python crashed ({}).{}", ending, lastFrames()));
    }
    m_isInStep = message->at(0) == "done" || message->at(0) == "failed";
    if (message->at(0) == "failed") throw StepError(message->at(1));
    return std::move(*message);
}

/// Those of a block's own code, outermost first, from what Python's fault handler wrote.
std::string PythonProcess::lastFrames() const {
    std::string written(pixelsOffset, '\0');
    m_memory.read(0, written);
    std::string frames;
    for (const std::string& line : split(written, '\n'))
        if (line.starts_with("  File \"<") && !line.starts_with("  File \"<frozen "))
            frames.insert(0, '\n' + line);
    return frames;
}

std::shared_ptr<PythonProcess> leasePython(const Call& call) {
    static const auto pool = std::make_shared<PythonPool>();
    std::unique_ptr<PythonProcess> process = pool->take();
    if (!process) process = std::make_unique<PythonProcess>(stopOf(call));
    return {process.release(),
            [owner = pool](PythonProcess* leased) { owner->give(std::unique_ptr<PythonProcess>(leased)); }};
}

}  // namespace framemill::blocks
