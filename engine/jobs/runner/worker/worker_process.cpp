#include "engine/jobs/runner/worker/worker_process.h"

#include "engine/base/units.h"
#include "engine/jobs/patience.h"
#include "engine/jobs/runner/worker/worker_protocol.h"

namespace framemill::jobs {
namespace {

/// The driver may have to compile for a card that it sees for the first time.
std::chrono::seconds gpuPatience() {
    return 5 * inputPatience();
}

}  // namespace

WorkerProcess::WorkerProcess(const std::filesystem::path& dataFolder, MachineType machineType,
                             const std::string& gpu)
    : m_process(
          {framemillProgram(), protocol::workerArgument, dataFolder, std::to_string(int(machineType)), gpu}),
      m_machineType(machineType) {}

void WorkerProcess::waitUntilReady(const std::function<bool()>& isInterrupted) {
    while (!m_isReady && !poll(std::chrono::milliseconds(100)))
        if (isInterrupted && isInterrupted() && m_waitForGpu >= std::chrono::seconds(1)) throw Stopped();
    if (m_ending && m_ending->cause == Cause::Refused) throw Refusal(m_ending->message);
}

void WorkerProcess::start(const std::string& work, int halvings, const Activity& before,
                          const std::string& whyNoGpu) {
    m_activity = {before.inputsAhead, before.framesAhead};
    m_process.channel().send({protocol::start, work, std::to_string(halvings),
                              std::to_string(before.inputsAhead), std::to_string(before.framesAhead),
                              whyNoGpu});
}

const std::optional<WorkerProcess::Ending>& WorkerProcess::poll(std::chrono::milliseconds timeout) {
    for (; !m_ending && m_process.channel().wait(timeout); timeout = {}) receive();
    if (!m_isReady && !m_ending && m_machineType != MachineType::Cpu) waitForGpu(timeout);
    return m_ending;
}

bool WorkerProcess::isStuck() const {
    return m_waitForGpu >= gpuPatience();
}

void WorkerProcess::waitForGpu(std::chrono::milliseconds waited) {
    const bool wasAnnounced = m_waitForGpu >= noticeableWait;
    m_waitForGpu += waited;
    if (!wasAnnounced && m_waitForGpu >= noticeableWait)
        announceWait("Waiting for the GPU to start. To run without it, pass --machine-type cpu.");
    if (!isStuck()) return;
    const std::string fact =
        "The GPU has not started in " + formatDuration(double(gpuPatience().count())) + ".";
    if (m_machineType == MachineType::Automatic)
        m_ending = {Cause::Crashed, fact};
    else
        m_ending = {Cause::Refused, fact + " Check its driver, or pass --machine-type cpu."};
}

void WorkerProcess::receive() {
    std::optional<Channel::Message> received = m_process.channel().receive();
    if (!received) {
        m_ending = {Cause::Crashed, m_process.kill()};
        return;
    }
    Channel::Message& message = *received;
    message.resize(3);
    if (message[0] == protocol::ready) {
        m_isReady = true;
        m_hasGpu = message[1] == "gpu";
    }
    if (message[0] == protocol::reaching) m_activity = {std::stoll(message[1]), std::stoll(message[2])};
    if (message[0] == protocol::alone) {
        m_activity.aloneOn.reset();
        if (!message[1].empty()) m_activity.aloneOn.emplace(message[1], std::stoll(message[2]));
    }
    if (message[0] == protocol::silent) m_activity.silentInput = message[1];
    if (message[0] == protocol::end) m_ending = {Cause::named(message[1]), message[2]};
}

}  // namespace framemill::jobs
