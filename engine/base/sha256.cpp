#include "engine/base/sha256.h"

#include <array>
#include <fstream>
#include <memory>

#include <openssl/evp.h>

#include "engine/base/errors.h"

namespace framemill::inline base {
namespace {

class Digest {
public:
    Digest() { require(m_context && EVP_DigestInit_ex(m_context.get(), EVP_sha256(), nullptr) == 1); }

    void add(std::string_view bytes) {
        require(EVP_DigestUpdate(m_context.get(), bytes.data(), bytes.size()) == 1);
    }

    std::string finish() {
        std::array<unsigned char, 32> bytes{};
        require(EVP_DigestFinal_ex(m_context.get(), bytes.data(), nullptr) == 1);
        constexpr std::string_view digits = "0123456789abcdef";
        std::string text;
        for (const unsigned char byte : bytes) text += {digits[byte >> 4], digits[byte & 15]};
        return text;
    }

private:
    static void require(bool succeeded) {
        if (!succeeded)
            throw Error(Cause::Internal, "OpenSSL cannot compute SHA-256. Check its configuration.");
    }

    std::unique_ptr<EVP_MD_CTX, void (*)(EVP_MD_CTX*)> m_context{EVP_MD_CTX_new(), EVP_MD_CTX_free};
};

}  // namespace

std::string sha256(std::string_view bytes) {
    Digest digest;
    digest.add(bytes);
    return digest.finish();
}

std::string sha256OfFile(const std::filesystem::path& path) {
    std::ifstream file(path, std::ios::binary);
    Digest digest;
    std::string piece(1 << 18, '\0');
    while (file.read(piece.data(), std::ssize(piece)) || file.gcount() > 0)
        digest.add({piece.data(), size_t(file.gcount())});
    if (!file.eof())
        throw InputError(Cause::Unreadable,
                         "Cannot read " + path.string() + ". Check the path and its permissions.");
    return digest.finish();
}

}  // namespace framemill::inline base
