#include "engine/jobs/runner/worker/worker_process.h"

#include "engine/jobs/runner/worker/worker_protocol.h"

namespace framemill::jobs {

WorkerProcess::WorkerProcess(const std::filesystem::path& dataFolder, MachineType machineType,
                             const std::string& gpu)
    : m_process({framemillProgram(), protocol::workerArgument, dataFolder, std::to_string(int(machineType)),
                 gpu}) {}

void WorkerProcess::waitUntilReady() {
    while (!m_isReady && !m_ending) receive();
    if (m_ending && m_ending->cause == Cause::Refused) throw Refusal(m_ending->message);
}

void WorkerProcess::start(const std::string& work, int halvings, const Activity& before) {
    m_activity = {before.inputsAhead, before.framesAhead};
    m_process.channel().send({protocol::start, work, std::to_string(halvings),
                              std::to_string(before.inputsAhead), std::to_string(before.framesAhead)});
}

const std::optional<WorkerProcess::Ending>& WorkerProcess::poll(std::chrono::milliseconds timeout) {
    for (; !m_ending && m_process.channel().wait(timeout); timeout = {}) receive();
    return m_ending;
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
