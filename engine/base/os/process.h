#pragma once

#include <chrono>
#include <filesystem>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "engine/base/os/file.h"

namespace framemill::inline base {

/// One end of a two-way connection between processes, which carries lists of strings of any bytes.
class Channel {
public:
    using Message = std::vector<std::string>;

    explicit Channel(Descriptor socket) : m_socket(std::move(socket)) {}

    /// Thread-safe. A message to a process that has ended is lost in silence.
    void send(const Message& message) const;
    /// Whether receive() would return at once. A signal ends the wait early.
    bool wait(std::chrono::milliseconds timeout) const;
    /// Nothing once the other side has hung up or ended.
    std::optional<Message> receive() const;
    /// Ends this direction only.
    void hangUp() const;

private:
    Descriptor m_socket;
};

/// A program that runs no longer than this object. Its standard input is the other end of channel().
class ChildProcess {
public:
    /// `command[0]` is looked for in PATH. `shared` becomes its descriptor 3. Throws Error (NoProcess).
    explicit ChildProcess(const std::vector<std::string>& command, bool silenced = false,
                          const Descriptor* shared = nullptr);
    ChildProcess(const ChildProcess&) = delete;
    ~ChildProcess() { kill(); }

    const Channel& channel() const { return m_channel; }
    /// Ends it if it still runs, and says how it ended: "Segmentation fault", "exit status 1".
    std::string kill();
    /// Sends it SIGABRT.
    void abort() const;

private:
    Channel m_channel{Descriptor()};
    int m_id = 0;
};

struct ProgramResult {
    bool hasSucceeded = false;
    /// Standard output and standard error together.
    std::string output;
};

/// Runs a program from PATH, without a shell. It is killed on `stop`, or once it has taken `limit`. Throws
/// Error (NoProcess).
ProgramResult runProgram(const std::vector<std::string>& command, std::chrono::seconds limit,
                         const std::stop_token& stop = {});
/// The file that a shell would run by this name.
std::optional<std::filesystem::path> findInPath(const std::string& program);

/// Starts a program that outlives this process and its terminal. Throws Error (NoProcess).
void startDetached(const std::vector<std::string>& command);

/// In a ChildProcess: die with the parent, and leave the terminal's signals to it. Gives the channel.
Channel attachToParent();

/// The `framemill` program: this one after thisIsFramemill(), otherwise the one beside it.
std::filesystem::path framemillProgram();
void thisIsFramemill();

/// Keeps the machine awake while it lives, if systemd runs the machine. $FRAMEMILL_SLEEP_INHIBITOR names
/// another program with the options of `systemd-inhibit`, or none if it is empty.
class SleepInhibitor {
public:
    explicit SleepInhibitor(const std::string& reason);

private:
    std::optional<ChildProcess> m_holder;
};

}  // namespace framemill::inline base
