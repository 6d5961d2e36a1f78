#include "engine/models/library/hub.h"

#include <algorithm>
#include <cstdlib>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/base/downloads.h"
#include "engine/base/json.h"
#include "engine/base/text.h"
#include "engine/base/text_file.h"

namespace fs = std::filesystem;

namespace framemill::models {
namespace {

std::string variable(const char* name) {
    const char* value = std::getenv(name);
    return std::string(trimmed(value ? value : ""));
}

bool isSwitchedOn(const char* name) {
    const std::string value = toLowerAscii(variable(name));
    return value == "1" || value == "true" || value == "yes" || value == "on";
}

fs::path pathVariable(const char* name, const fs::path& otherwise) {
    const std::string value = variable(name);
    if (value.starts_with("~/")) return fs::path(variable("HOME")) / value.substr(2);
    return value.empty() ? otherwise : fs::path(value);
}

/// Where `hf auth login` leaves it.
std::string savedToken() try {
    const fs::path cache = pathVariable("XDG_CACHE_HOME", variable("HOME") + "/.cache");
    const fs::path file =
        pathVariable("HF_TOKEN_PATH", pathVariable("HF_HOME", cache / "huggingface") / "token");
    return std::string(trimmed(readTextFile(file, 1)));
} catch (const InputError&) {
    return "";  // Most people have never logged in.
}

/// Whether nobody on the way can read what is sent there.
bool isConfidential(const std::string& address) {
    constexpr std::string_view loopback = "http://127.0.0.1:";
    return isSecureWebAddress(address) ||
           (address.starts_with(loopback) &&
            address.find_first_not_of("0123456789", loopback.size()) == std::string::npos);
}

std::string endpoint() {
    std::string address = variable("HF_ENDPOINT");
    while (address.ends_with('/')) address.pop_back();
    if (address.empty()) return std::string(defaultHub);
    if (!isWebAddress(address))
        throw Refusal("HF_ENDPOINT must start with https:// or http://. Correct it, or unset it.");
    return address;
}

/// The server's word decides where a file is written, so it must stay in sight and inside its folder.
bool isSafePath(const std::string& path) {
    const auto isOdd = [](const std::string& part) { return part.empty() || part.starts_with('.'); };
    return !path.empty() && path.find('\0') == std::string::npos &&
           std::ranges::none_of(split(path, '/'), isOdd);
}

class Repository {
public:
    Repository(std::string name, std::stop_token stop) : m_name(std::move(name)), m_stop(std::move(stop)) {}

    RemoteModel describe(const RepositoryChoice& choice) {
        const JsonDocument info = ask("revision/" + percentEncoded(choice.revision));
        const std::string commit = percentEncoded(info.root().required("sha", Json::Type::String).string());
        listFiles(commit);

        const std::string network = chooseNetwork(choice.file);
        RemoteModel model{.id = m_name,
                          .licence = licenceIn(info["cardData"]),
                          .source = fmt::format("{}/{}", defaultHub, m_name),
                          .files = {m_files.at(network)}};
        for (const auto& [path, file] : m_files)
            if (path != network) (belongsTo(network, path) ? model.files : model.otherFiles).push_back(file);
        return model;
    }

private:
    /// The hub gives a thousand at a time. Only the cursor is taken from its link, so the token stays with
    /// it.
    void listFiles(const std::string& commit) {
        constexpr int mostPages = 100;
        std::string cursor;
        for (int page = 0; page < mostPages; ++page) {
            const JsonDocument tree = ask("tree/" + commit + "?recursive=true" + cursor);
            for (const Json entry : tree.root()) addFile(entry, commit);
            const size_t start = m_link.find("cursor=");
            if (start == std::string::npos || m_link.find("rel=\"next\"") == std::string::npos) return;
            cursor = "&" + m_link.substr(start, m_link.find_first_of("&>", start) - start);
        }
        throw Refusal(
            "The repository " + m_name +
            " has too many files to look through. Download the model, and use `framemill models add`.");
    }

    JsonDocument ask(const std::string& question) {
        constexpr size_t mostBytes = 32 << 20;
        std::string body;
        const auto take = [&](std::string_view bytes) {
            body += bytes;
            if (body.size() > mostBytes)
                throw DownloadError("The hub's answer about " + m_name + " does not end. Check HF_ENDPOINT.");
        };
        const Addressed request = addressed(fmt::format("{}/api/models/{}/{}", defaultHub, m_name, question));
        const auto begin = [this](const HttpAnswer& answer) { m_link = answer.link; };
        const auto get = [&](const HttpFields& headers) {
            constexpr int attempts = 3;
            return persist(attempts, m_stop, [&] {
                body.clear();
                return m_client.get(request.url, headers, {begin, take}, m_stop);
            });
        };
        if (const auto failure = askWithOrWithoutToken(request.headers, get)) {
            const std::string message = fmt::format("Cannot look up the repository {}: {}. {}", m_name,
                                                    failure->reason, remedyFor(failure->status));
            if (failure->status >= 400 && !failure->isTemporary) throw Refusal(message);
            throw DownloadError(message);
        }
        return JsonDocument(body);
    }

    void addFile(Json entry, const std::string& commit) {
        const std::string path(entry.required("path", Json::Type::String).string());
        if (entry["type"].string() != "file" || !isSafePath(path)) return;
        m_files[path] = {
            path,
            {fmt::format("{}/{}/resolve/{}/{}", defaultHub, m_name, commit, percentEncodedPath(path))},
            entry.required("size", Json::Type::Number).integer().value_or(0),
            std::string(entry["lfs"].isNull() ? ""
                                              : entry["lfs"].required("oid", Json::Type::String).string())};
    }

    std::string chooseNetwork(const std::string& wanted) const {
        std::vector<std::string> networks;
        for (const auto& [path, file] : m_files)
            if (path.ends_with(".onnx")) networks.push_back(path);
        if (networks.empty())
            throw Refusal(fmt::format(
                "The repository {0} holds no ONNX file. If it is a transformers or timm model, run "
                "`optimum-cli export onnx --model {0} FOLDER`, then `framemill models add FOLDER`.",
                m_name));
        for (const std::string& path :
             wanted.empty() ? std::vector<std::string>{"model.onnx", "onnx/model.onnx"} : std::vector{wanted})
            if (std::ranges::count(networks, path) > 0) return path;
        if (wanted.empty() && networks.size() == 1) return networks.front();
        throw Refusal(fmt::format("The repository {} holds {}. Choose one with --file: {}.", m_name,
                                  wanted.empty() ? "several ONNX files" : "no ONNX file " + wanted,
                                  fmt::join(networks, ", ")));
    }

    /// What is named like external weights, such as model.onnx_data, and every file that may state settings.
    static bool belongsTo(const fs::path& network, const fs::path& other) {
        if (other.string().starts_with(network.string())) return true;
        if (other == fs::path(network).replace_extension(".json") ||
            other == fs::path(network).replace_extension(".data"))
            return true;
        const fs::path folder = network.parent_path();
        const bool isNear = other.parent_path() == folder ||
                            (folder.filename() == "onnx" && other.parent_path() == folder.parent_path());
        constexpr const char* names[] = {"config.json", "preprocessor_config.json", "inference_config.json",
                                         "environment.json", "class_names.txt"};
        return isNear && std::ranges::count(names, other.filename().string()) > 0;
    }

    static std::string licenceIn(Json card) {
        for (const Json name : {card["license_name"], card["license"], card["license"].element(0)})
            if (name.isString()) return std::string(name.string());
        return "";
    }

    std::string m_name;
    std::stop_token m_stop;
    HttpClient m_client;
    std::string m_link;  ///< The header of the last answer.
    std::map<std::string, RemoteFile> m_files;
};

}  // namespace

void requireOnline() {
    if (isSwitchedOn("HF_HUB_OFFLINE"))
        throw DownloadError("HF_HUB_OFFLINE is set, so nothing is downloaded. Unset it.");
}

Addressed addressed(const std::string& url) {
    if (!url.starts_with(std::string(defaultHub) + "/")) return {url};
    Addressed request{endpoint() + url.substr(defaultHub.size())};
    std::string token = variable("HF_TOKEN");
    if (token.empty() && isConfidential(endpoint()) && !isSwitchedOn("HF_HUB_DISABLE_IMPLICIT_TOKEN"))
        token = savedToken();
    if (!token.empty()) request.headers = {{"Authorization", "Bearer " + token}};
    return request;
}

std::string remedyFor(int status) {
    // The hub answers 401 for a repository that does not exist, so as not to give private ones away.
    if (status == 401 || status == 403)
        return "Check the name. If the repository is private or gated, run `hf auth login`, or set HF_TOKEN "
               "to a token that may read it.";
    if (status == 429) return "Try again later. After `hf auth login`, the hub allows more requests.";
    if (status == 404) return "Check the name and the revision.";
    return "Check the connection and any HF_ENDPOINT, and try again.";
}

std::optional<std::string> repositoryNamedBy(std::string_view name) {
    if (name.starts_with(std::string(defaultHub) + "/")) name.remove_prefix(defaultHub.size() + 1);
    if (name.ends_with('/')) name.remove_suffix(1);
    const std::string repository(name);
    const bool isValid =
        std::ranges::count(name, '/') == 1 && isSafePath(repository) && percentEncodedPath(name) == name;
    return isValid ? std::optional(repository) : std::nullopt;
}

RemoteModel lookUpRepository(const std::string& repository, const RepositoryChoice& choice,
                             const std::stop_token& stop) try {
    requireOnline();
    return Repository(repository, stop).describe(choice);
} catch (const InputError&) {
    throw DownloadError("The answer about " + repository +
                        " is not that of a Hugging Face hub. Check HF_ENDPOINT, and whether the network "
                        "wants you to sign in.");
}

}  // namespace framemill::models
