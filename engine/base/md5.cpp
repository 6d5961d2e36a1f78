#include "engine/base/md5.h"

#include <array>

#include <fmt/ranges.h>
#include <openssl/evp.h>

#include "engine/base/errors.h"

namespace framemill::inline base {

std::string md5(std::string_view bytes) {
    std::array<unsigned char, 16> digest{};
    if (EVP_Digest(bytes.data(), bytes.size(), digest.data(), nullptr, EVP_md5(), nullptr) != 1)
        throw Error(Cause::Internal, "OpenSSL is set up without MD5.");
    return fmt::format("{:02x}", fmt::join(digest, ""));
}

}  // namespace framemill::inline base
