#include "engine/base/os/process.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <mutex>
#include <system_error>

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "engine/base/serialiser.h"
#include "engine/base/text.h"

namespace framemill::inline base {
namespace {

constexpr size_t packetBytes = 1 << 15;
bool isFramemill = false;

struct MessageFormat : BinarySerialiser<MessageFormat> {
    [[noreturn]] static void throwDamaged() {
        throw Error(Cause::Crashed, "Another process sent a damaged message.");
    }
};

[[noreturn]] void throwNotStarted(const std::string& program, int code) {
    throw Error(Cause::NoProcess, "Cannot start " + program + ": " + std::generic_category().message(code) +
                                      ". Check the installation and the machine's free memory.");
}

std::vector<char*> argumentsOf(const std::vector<std::string>& command) {
    std::vector<char*> arguments(command.size() + 1);
    for (size_t i = 0; i < command.size(); ++i) arguments[i] = const_cast<char*>(command[i].c_str());
    return arguments;
}

int waitFor(pid_t child) {
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    return status;
}

pid_t startWritingTo(const std::vector<std::string>& command, const Descriptor& output) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (const int stream : {STDOUT_FILENO, STDERR_FILENO})
        posix_spawn_file_actions_adddup2(&actions, output.number(), stream);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    pid_t child = 0;
    const int error =
        posix_spawnp(&child, command[0].c_str(), &actions, nullptr, argumentsOf(command).data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) throwNotStarted(command[0], error);
    return child;
}

}  // namespace

/// A long message goes in several packets. One that is over the size by a byte of padding has a sequel.
void Channel::send(const Message& message) const {
    const std::string text = MessageFormat::encode(message);
    static std::mutex mutex;
    const std::scoped_lock lock(mutex);
    for (size_t start = 0; start < text.size(); start += packetBytes) {
        const size_t bytes = std::min(text.size() - start, packetBytes + 1);
        while (::send(m_socket.number(), text.data() + start, bytes, MSG_NOSIGNAL) < 0 && errno == EINTR) {
        }
    }
}

bool Channel::wait(std::chrono::milliseconds timeout) const {
    pollfd watched{.fd = m_socket.number(), .events = POLLIN};
    return poll(&watched, 1, int(timeout.count())) > 0;
}

std::optional<Channel::Message> Channel::receive() const {
    std::string text, packet(packetBytes + 1, '\0');
    while (true) {
        const ssize_t size = recv(m_socket.number(), packet.data(), packet.size(), 0);
        // A peer that dies with mail unread is reported as a reset, ahead of its own last words.
        if (size < 0 && (errno == EINTR || errno == ECONNRESET)) continue;
        if (size <= 0) return std::nullopt;
        text.append(packet, 0, std::min(size_t(size), packetBytes));
        if (size_t(size) <= packetBytes) return MessageFormat::decode<Message>(text);
    }
}

void Channel::hangUp() const {
    shutdown(m_socket.number(), SHUT_WR);
}

ChildProcess::ChildProcess(const std::vector<std::string>& command, bool silenced, const Descriptor* shared) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0) throwNotStarted(command[0], errno);
    m_channel = Channel(Descriptor(ends[0]));
    const Descriptor theirs(ends[1]);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, theirs.number(), STDIN_FILENO);
    if (shared) posix_spawn_file_actions_adddup2(&actions, shared->number(), STDERR_FILENO + 1);
    if (silenced)
        for (const int stream : {STDOUT_FILENO, STDERR_FILENO})
            posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_WRONLY, 0);
    const int error =
        posix_spawnp(&m_id, command[0].c_str(), &actions, nullptr, argumentsOf(command).data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) throwNotStarted(command[0], error);
}

void ChildProcess::abort() const {
    if (m_id != 0) ::kill(m_id, SIGABRT);
}

std::string ChildProcess::kill() {
    if (m_id == 0) return "";
    ::kill(m_id, SIGKILL);
    // One that hangs inside a driver cannot end, and is left behind.
    constexpr int mostMilliseconds = 10'000;
    const pid_t child = std::exchange(m_id, 0);
    int status = 0;
    for (int waited = 0; waitpid(child, &status, WNOHANG) == 0; ++waited) {
        if (waited == mostMilliseconds) return "it does not answer";
        poll(nullptr, 0, 1);
    }
    if (WIFSIGNALED(status)) return strsignal(WTERMSIG(status));
    return "exit status " + std::to_string(WEXITSTATUS(status));
}

ProgramResult runProgram(const std::vector<std::string>& command, std::chrono::seconds limit,
                         const std::stop_token& stop) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) throwNotStarted(command[0], errno);
    const Descriptor ours(ends[0]);
    const pid_t child = startWritingTo(command, Descriptor(ends[1]));

    ProgramResult result;
    const auto deadline = std::chrono::steady_clock::now() + limit;
    for (std::array<char, 4096> buffer{};;) {
        if (stop.stop_requested() || std::chrono::steady_clock::now() > deadline) {
            kill(child, SIGKILL);
            result.output += "It did not answer in time.";
            break;
        }
        pollfd watched{.fd = ours.number(), .events = POLLIN};
        if (poll(&watched, 1, 50) <= 0) continue;
        const ssize_t count = read(ours.number(), buffer.data(), buffer.size());
        if (count <= 0) break;
        result.output.append(buffer.data(), count);
    }
    result.hasSucceeded = waitFor(child) == 0;
    return result;
}

std::optional<std::filesystem::path> findInPath(const std::string& program) {
    const char* folders = std::getenv("PATH");
    for (const std::string& folder : split(folders ? folders : "", ':')) {
        std::filesystem::path file = std::filesystem::path(folder) / program;
        if (std::error_code error; is_regular_file(file, error) && access(file.c_str(), X_OK) == 0)
            return file;
    }
    return std::nullopt;
}

void startDetached(const std::vector<std::string>& command) {
    if (access(command[0].c_str(), X_OK) != 0) throwNotStarted(command[0], errno);
    const std::vector<char*> arguments = argumentsOf(command);
    const pid_t middle = fork();
    if (middle < 0) throwNotStarted(command[0], errno);
    if (middle == 0) {
        // The second fork leaves a process that nobody has to wait for.
        setsid();
        const pid_t last = fork();
        if (last != 0) _exit(last < 0 ? EAGAIN : 0);
        const int nowhere = open("/dev/null", O_RDWR);
        for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) dup2(nowhere, stream);
        // Whoever waits for an inherited pipe or lock to close must not wait for a whole queue.
        for (int inherited = STDERR_FILENO + 1; inherited < 1024; ++inherited) close(inherited);
        if (chdir("/") == 0) execv(arguments[0], arguments.data());
        _exit(1);
    }
    if (const int status = waitFor(middle); status != 0) throwNotStarted(command[0], WEXITSTATUS(status));
}

Channel attachToParent() {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGUSR1, SIGXFSZ}) std::signal(signal, SIG_IGN);
    return Channel(Descriptor(STDIN_FILENO));
}

std::filesystem::path framemillProgram() {
    const std::filesystem::path self = std::filesystem::read_symlink("/proc/self/exe");
    return isFramemill && pathExists(self) ? self : self.parent_path() / "framemill";
}

void thisIsFramemill() {
    isFramemill = true;
}

SleepInhibitor::SleepInhibitor(const std::string& reason) {
    const char* chosen = std::getenv("FRAMEMILL_SLEEP_INHIBITOR");
    const std::string program = chosen ? chosen : pathExists("/run/systemd/system") ? "systemd-inhibit" : "";
    if (program.empty()) return;
    try {
        // `cat` ends when its input does, so the machine may sleep again even if this process is killed.
        m_holder.emplace(std::vector<std::string>{program, "--what=sleep:idle", "--who=Framemill",
                                                  "--why=" + reason, "cat"},
                         true);
    } catch (const Error&) {
        m_holder.reset();  // The job runs all the same.
    }
}

}  // namespace framemill::inline base
