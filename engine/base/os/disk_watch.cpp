#include "engine/base/os/disk_watch.h"

#include <algorithm>
#include <array>

#include <sys/stat.h>
#include <sys/vfs.h>

namespace framemill::inline base {
namespace {

/// An unmounted disk leaves its mount point behind, on another device.
std::optional<uint64_t> deviceOf(const std::filesystem::path& folder) {
    struct stat status{};
    if (stat(folder.c_str(), &status) != 0) return std::nullopt;
    return status.st_dev;
}

}  // namespace

DiskGone::DiskGone(const std::filesystem::path& folder)
    : Error(Cause::DiskGone, folder.string() +
                                 " is gone. Plug its disk in again, then resume the job or run the same "
                                 "command, with the new path if that has changed.") {}

DiskWatch::DiskWatch(std::filesystem::path folder)
    : m_folder(std::move(folder)), m_device(deviceOf(m_folder)) {}

void DiskWatch::check() const {
    if (!m_device || deviceOf(m_folder) != m_device) throw DiskGone(m_folder);
}

bool isGone(const std::filesystem::path& path) {
    std::error_code error;
    return is_empty(path, error) || error;
}

bool isOnNetworkFileSystem(const std::filesystem::path& folder) {
    constexpr uint32_t nfs = 0x6969, smb = 0x517B, smb2 = 0xFE534D42, cifs = 0xFF534D42, ceph = 0x00C36400,
                       afs = 0x5346414F, lustre = 0x0BD00BD0, gpfs = 0x47504653, beegfs = 0x19830326,
                       kernelAfs = 0x6B414653, panfs = 0xAAD7AAEA, gfs2 = 0x01161970, ocfs2 = 0x7461636F;
    constexpr std::array network{nfs,  smb,    smb2,      cifs,  ceph, afs,  lustre,
                                 gpfs, beegfs, kernelAfs, panfs, gfs2, ocfs2};
    struct statfs status{};
    return statfs(folder.c_str(), &status) == 0 && std::ranges::count(network, uint32_t(status.f_type)) > 0;
}

}  // namespace framemill::inline base
