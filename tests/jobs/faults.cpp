// Preloaded into `framemill` by the tests, to play a slow, failing or crashing machine. It obeys:
//
// - FAULT_DELAY_MS: how long opening an image or decoding a packet takes.
// - FAULT_CRASH: opening a file whose path holds this text kills the process.
// - FAULT_NO_MEMORY: opening a file whose path holds this text runs out of memory, FAULT_TIMES times at most.
// - FAULT_CRASH_PACKET: a video packet of this many bytes kills the process.
// - FAULT_FOLDER: writes, syncs and renames below it are counted, and listed in its file `trace`.
// - FAULT_AT: the number of the one that fails, in the way that FAULT_MODE says: once, full or power.

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <new>
#include <string>

#include <dlfcn.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

extern "C" {
#include <libavcodec/packet.h>
}

#define REAL(function) reinterpret_cast<decltype(&(function))>(dlsym(RTLD_NEXT, #function))

namespace {

std::string setting(const char* name) {
    const char* value = std::getenv(name);
    return value ? value : "";
}

int64_t number(const char* name) {
    return std::stoll("0" + setting(name));
}

bool mentions(const std::string& path, const char* name) {
    return !setting(name).empty() && path.find(setting(name)) != std::string::npos;
}

std::string pathOf(int descriptor) {
    std::error_code error;
    return std::filesystem::read_symlink("/proc/self/fd/" + std::to_string(descriptor), error);
}

int openInFolder(const char* name, int flags) {
    return openat(AT_FDCWD, (setting("FAULT_FOLDER") + "/" + name).c_str(), flags | O_CREAT | O_CLOEXEC,
                  0666);
}

/// Shared by the supervisor and its worker.
std::atomic<int64_t>& operations() {
    static void* const shared = [] {
        const int file = openInFolder("counter", O_RDWR);
        posix_fallocate(file, 0, sizeof(int64_t));
        return mmap(nullptr, sizeof(int64_t), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    }();
    return *static_cast<std::atomic<int64_t>*>(shared);
}

void trace(const std::string& operation, const std::string& path, const std::string& detail = "") {
    static const int file = openInFolder("trace", O_WRONLY | O_APPEND);
    const std::string line = operation + '\t' + path + '\t' + detail + '\n';
    if (write(file, line.data(), line.size()) < 0) std::abort();
}

/// Whether the operation must fail. A run of writes to one file counts once.
bool fails(const std::string& operation, const std::string& path) {
    thread_local std::string previous;
    const bool isRepeat = operation == "write" && previous == path;
    previous = operation == "write" ? path : "";
    const int64_t count = isRepeat ? operations().load() : ++operations(), chosen = number("FAULT_AT");
    const std::string mode = setting("FAULT_MODE");
    if (chosen == 0 || count < chosen || (mode == "once" && (count > chosen || isRepeat))) return false;
    trace("fault", path, operation);
    if (mode == "power") kill(0, SIGKILL);
    errno = mode == "full" ? ENOSPC : EIO;
    return true;
}

template <class Call>
auto intercept(const char* operation, const std::string& path, const std::string& detail, Call call) {
    if (!mentions(path, "FAULT_FOLDER")) return call();
    if (fails(operation, path)) return decltype(call())(-1);
    const auto result = call();
    if (result >= 0) trace(operation, path, detail);
    return result;
}

std::string sizeOf(int descriptor) {
    struct stat status{};
    fstat(descriptor, &status);
    return std::to_string(status.st_size);
}

void delay() {
    usleep(1000 * number("FAULT_DELAY_MS"));
}

void opening(const std::string& path) {
    static std::atomic<int64_t> shortages = 0;
    if (path.find("/in/") == std::string::npos) return;
    if (mentions(path, "FAULT_CRASH")) raise(SIGKILL);
    if (mentions(path, "FAULT_NO_MEMORY") &&
        (number("FAULT_TIMES") == 0 || ++shortages <= number("FAULT_TIMES")))
        throw std::bad_alloc();
    delay();
}

}  // namespace

extern "C" {

ssize_t pwrite(int file, const void* bytes, size_t count, off_t offset) {
    return intercept("write", pathOf(file), "", [&] { return REAL(pwrite)(file, bytes, count, offset); });
}

ssize_t pwrite64(int file, const void* bytes, size_t count, off64_t offset) {
    return pwrite(file, bytes, count, offset);
}

ssize_t copy_file_range(int from, off64_t* fromOffset, int to, off64_t* toOffset, size_t count,
                        unsigned flags) {
    return intercept("write", pathOf(to), "",
                     [&] { return REAL(copy_file_range)(from, fromOffset, to, toOffset, count, flags); });
}

// The trace says what a power cut would keep, so the disk itself need not be troubled.
int fsync(int file) {
    return intercept("sync", pathOf(file), sizeOf(file), [] { return 0; });
}

int fdatasync(int file) {
    return fsync(file);
}

int rename(const char* from, const char* to) noexcept {
    return intercept("rename", from, to, [&] { return REAL(rename)(from, to); });
}

FILE* fopen(const char* path, const char* mode) {
    opening(path);
    return REAL(fopen)(path, mode);
}

int avcodec_send_packet(struct AVCodecContext* decoder, const AVPacket* packet) {
    if (packet && packet->size > 0 && packet->size == number("FAULT_CRASH_PACKET")) raise(SIGKILL);
    delay();
    return REAL(avcodec_send_packet)(decoder, packet);
}
}
